"""Edits a tuning in teeter.toml, preserving the rest of the file.

tomlkit preserves comments and layout, but some versions reorder tables that are written out of
order. It therefore receives only the chunk that changes, and tomllib verifies the result.
"""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Table

from ..files import check_symlinks, write_atomically
from ..model.tuning.tunings import Tier
from ..negative_zero import normalize_zero
from .error_messages import ConfigError, join_key_path, normalize_key
from .fields import diff_fields, find_field
from .project import FILE_NAME, Config, parse_config
from .toml_source import Source, decode_source, read_source
from .tuning_types import TuningType


def set_fields(
    path: Path | None,
    tuning_type: TuningType[Any],
    name: str,
    changes: Mapping[str, Any],
    extends: str | None = None,
) -> Config:
    """Save `changes` to the tuning `name` in `path`, and return the resulting config.

    Keys may use any supported spelling, and a value of None deletes its key. The file (by default
    teeter.toml) and the tuning are created if missing. `extends` applies only to a new tuning. If
    the result is invalid or differs in any other value, raise `ConfigError` and write nothing.
    """
    path = path or Path(FILE_NAME)
    check_symlinks(path)
    source = read_source(path) if path.exists() else Source("")
    parse_config(source.text, path)

    expected = tomllib.loads(source.text)
    section = _find_key_spelling(expected, tuning_type.section)
    is_new = name not in expected.setdefault(section, {})
    table = expected[section].setdefault(name, {})
    values: dict[str, Any] = {"extends": extends} if extends and is_new else {}
    for key, value in changes.items():
        values[_find_key_spelling(table, find_field(tuning_type.record, key).key)] = _to_toml_value(
            value
        )
    values = {key: value for key, value in values.items() if value is not None or key in table}
    expected[section][name] = {key: v for key, v in (table | values).items() if v is not None}

    text = _edit_toml_text(source.text, section, name, values)
    if (tables := _try_parse_toml(text)) is not None and name not in tables.get(section, {}):
        text = _edit_toml_text(text, section, name, {})  # its only dotted key was deleted
    content = source.encode(text)
    text = decode_source(content, path).text
    actual = _try_parse_toml(text)
    config = None if actual is None else parse_config(text, path)  # reports an invalid value
    if config is None or actual != expected:
        hint = f"set {', '.join(values)} by hand, or upgrade tomlkit"
        message = (
            f"{join_key_path(section, name)} cannot be saved without changing other values; {hint}"
        )
        raise ConfigError([message], path)
    write_atomically(path, content)
    return config


def _find_key_spelling(table: Mapping[str, Any], key: str) -> str:
    return next(
        (written_key for written_key in table if normalize_key(written_key) == normalize_key(key)),
        key,
    )


def _to_toml_value(value: Any) -> Any:
    """Return `value` as tomllib would parse it."""
    if isinstance(value, list):
        return [diff_fields(tier, Tier(name="")) for tier in value]
    return normalize_zero(value) if isinstance(value, float) else value


def _try_parse_toml(text: str) -> dict[str, Any] | None:
    """Return the parsed `text`, or None if it is not valid TOML."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _split_at_table_headers(text: str) -> list[str]:
    """Split `text` before each table header, ignoring a `[` inside a string or an array."""
    first, *rest = re.split(r"(?m)^(?=[ \t]*\[)", text)
    chunks = [first]
    for part in rest:
        if _try_parse_toml(chunks[-1]) is None:
            chunks[-1] += part
        else:
            chunks.append(part)
    return chunks


def _edit_toml_text(text: str, section: str, name: str, values: dict[str, Any]) -> str:
    items = {key: _to_tomlkit_item(value) for key, value in values.items()}
    chunks = _split_at_table_headers(text)
    for index, chunk in enumerate(chunks):
        if chunk.lstrip().startswith("[["):  # one of a profile's tiers
            continue
        document: Any = tomlkit.parse(chunk)
        if name in document.get(section, {}):
            _update_table(document[section][name], items)
        elif isinstance(document.get(section), InlineTable):
            document[section][name] = items
        else:
            continue
        return "".join([*chunks[:index], document.as_string(), *chunks[index + 1 :]])

    before = text.rstrip("\n")
    header = f"[{tomlkit.key([section, name]).as_string()}]\n"
    return (f"{before}\n\n" if before else "") + header + tomlkit.dumps(items)


def _to_tomlkit_item(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    tiers = tomlkit.array().multiline(True)
    for tier in value:
        row = tomlkit.inline_table()
        row.update(tier)
        tiers.append(row)
    return tiers


def _update_table(table: Any, items: dict[str, Any]) -> None:
    # Comments after a table's last key introduce the next table, so new keys go above them.
    body = table.value.body if isinstance(table, Table) else []
    trailing_comments: list[Any] = []
    while body and body[-1][0] is None:
        trailing_comments.insert(0, body.pop())
    for key, value in items.items():
        if value is None:
            continue
        if body and key not in table:
            value = tomlkit.item(value)
            value.trivia.indent = body[-1][1].trivia.indent
        table[key] = value
    body.extend(trailing_comments)
    for key in (key for key, value in items.items() if value is None):
        del table[key]
