"""Reads, decodes and parses a TOML file, within limits on its size and nesting depth."""

import io
import json
import re
import tomllib
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from ..files import check_symlinks
from .error_messages import ConfigError

MAX_FILE_BYTES = 1024 * 1024
MAX_DEPTH = 16  # parts of a dotted key, and nested arrays or inline tables; a valid file needs 5

# A comment or a string of any of TOML's four kinds. The closing quote is optional, and every
# quantifier is possessive, so that the scan takes linear time on invalid input too.
_COMMENT_OR_STRING = re.compile(
    r"#.*+"
    r'|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MAX_DEPTH}}}")

# Common syntax errors: a pattern that matches the invalid line, and the hint to show.
_SYNTAX_HINTS = (
    (r"^\s*```", "remove the ``` lines, which belong to the page that this was copied from"),
    (
        r"[\xa0\u2000-\u200f\u202f\u3000\ufeff]",
        "retype the line, which holds an invisible character",
    ),
    (r"[\u2018\u2019\u201c\u201d]", 'use straight quotes, as in "Default"'),
    (r"^\s*(--|//|;)", "start a comment with #"),
    (r"math\.huge", "write infinity as inf"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*-?\d+,\d", "write a number with a decimal point and no commas, as in 0.5"),
    (r"=\s*-?(\.\d|\d+\.(?!\d))", "put a digit on both sides of the point, as in 0.5"),
    (r"^[^{\[]*[,;]\s*(#.*)?$", "leave out the comma or semicolon at the end of the line"),
    (r"=\s*(?!true|false|inf|nan)[A-Za-z]", 'put text in quotes, as in "Default"'),
)


@dataclass(frozen=True, slots=True)
class Source:
    """The text of a file, with the encoding and line ending that saving it must preserve."""

    text: str  # lines end in \n
    encoding: str = "utf-8"
    newline: str = "\n"

    def encode(self, text: str) -> bytes:
        """Return `text` in this file's encoding and line ending."""
        return text.replace("\n", self.newline).encode(self.encoding)


def read_source(path: Path) -> Source:
    """Read and decode the file at `path`, or raise `ConfigError`."""
    check_symlinks(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ConfigError([f"cannot be read: {error.strerror}"], path) from None
    return decode_source(data, path)


def decode_source(data: bytes, path: Path) -> Source:
    """Decode `data`, the content of `path`, as UTF-8, UTF-16 or UTF-32."""
    if len(data) > MAX_FILE_BYTES:
        raise ConfigError(["is over the limit of 1 MB"], path)

    reader = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data))
    try:
        text = reader.read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = f"line {line} is not {error.encoding.upper()} text; save the file as UTF-8"
        raise ConfigError([message], path) from None
    newlines = reader.newlines or "\n"  # a tuple if the file mixes line endings
    return Source(text, reader.encoding, newlines if isinstance(newlines, str) else newlines[-1])


def _check_depth(text: str, path: Path) -> None:
    """Raise ConfigError past `MAX_DEPTH`. tomllib needs memory quadratic in a key's depth."""
    syntax = _COMMENT_OR_STRING.sub(lambda match: "_" + "\n" * match[0].count("\n"), text)
    if deep_key := _DEEP_KEY.search(syntax):
        line = syntax.count("\n", 0, deep_key.start()) + 1
        raise ConfigError([f"line {line} has a key of over {MAX_DEPTH} parts, the limit"], path)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", syntax))
    if max(depths, default=0) > MAX_DEPTH:
        raise ConfigError([f"is nested too deeply: the limit is {MAX_DEPTH} levels"], path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Parse `text`, the content of `path`. The `ConfigError` for a syntax error quotes the line."""
    _check_depth(text, path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ConfigError([_format_syntax_error(str(error), text)], path) from None
    except ValueError:
        raise ConfigError(["holds a number with too many digits to read"], path) from None


def _format_syntax_error(message: str, text: str) -> str:
    position = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(position[1]) - 1] if position else text.rstrip().split("\n")[-1]
    line = line[:200]
    hint_suffix = next(
        (f"; {hint}" for pattern, hint in _SYNTAX_HINTS if re.search(pattern, line)), ""
    )
    escaped_line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line.strip(" \t"))
    return f"not valid TOML: {message}{hint_suffix}\n    {escaped_line}"
