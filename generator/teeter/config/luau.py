"""Serializes tunings as Luau source."""

import dataclasses
import re
from math import inf
from typing import Any

from .fields import diff_fields, get_fields
from .tuning_types import get_tuning_type

_KEYWORDS = (
    "and break do else elseif end false for function if in local nil not or repeat return then "
    "true until while"
)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def format_literal(value: Any, depth: int = 0) -> str:
    """Return `value` as an ASCII Luau expression, for a line indented by `depth` tabs.

    A dataclass becomes a table keyed by its fields' keys. Entries whose value is None are omitted.
    """
    match value:
        case bool():
            return "true" if value else "false"
        case int() | float():
            return "math.huge" if value == inf else repr(value).removesuffix(".0")
        case str():
            return '"' + re.sub(r'["\\]|[^ -~]', _escape_character, value) + '"'
        case list():
            return _format_table([format_literal(item, depth + 1) for item in value], depth)
        case dict():
            defined_items = ((name, item) for name, item in value.items() if item is not None)
            return _format_table(
                [
                    f"{format_key(name)} = {format_literal(v, depth + 1)}"
                    for name, v in defined_items
                ],
                depth,
            )
        case _ if dataclasses.is_dataclass(value):
            fields = get_fields(type(value))
            return format_literal(
                {field.key: getattr(value, field.name) for field in fields}, depth
            )
    raise TypeError(f"{value!r} has no Luau literal")


def format_key(name: str) -> str:
    """Return `name` as a key of a table or table type, in brackets unless it is an identifier."""
    is_identifier = name.isascii() and name.isidentifier() and name not in _KEYWORDS.split()
    return name if is_identifier else f"[{format_literal(name)}]"


def format_register_call(name: str, tuning: Any, base_name: str, *bases: Any) -> str:
    """Return the Luau call that registers `tuning` as `name`, as overrides of `base_name`.

    `bases` are the tunings that `base_name` might refer to. The call is correct for each of them.
    """
    changes = {key: value for base in bases for key, value in diff_fields(tuning, base).items()}
    arguments = [name, base_name, changes] if changes else [name, base_name]
    function = f"Register{get_tuning_type(tuning).record.__name__}"
    return f"Teeter.{function}({', '.join(map(format_literal, arguments))})"


def _escape_character(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0], f"\\u{{{ord(match[0]):X}}}")


def _format_table(entries: list[str], depth: int) -> str:
    line = f"{{ {', '.join(entries)} }}" if entries else "{}"
    if depth > 0 and "\n" not in line and len(line) + 4 * depth <= 88:
        return line
    indent = "\t" * depth
    return "{\n" + "".join(f"{indent}\t{entry},\n" for entry in entries) + indent + "}"
