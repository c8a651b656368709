"""Formats the error messages for invalid configuration.

`Tuning/Wording.luau` in the package produces the same text, except for the brackets of a list. A
test compares the two.
"""

import json
import re
from collections.abc import Iterable

from ..errors import InputError

_MAX_DISPLAY_LENGTH = 80  # characters of a key or a value
_MAX_LISTED_NAMES = 60
_MIN_TYPO_LENGTH = 3  # characters; a shorter name is within `_MAX_EDITS` of unrelated ones
_MAX_EDITS = 2  # insertions and deletions, for one wrong or swapped character
_CHARACTERS_PER_EDIT = 3  # a long name allows more edits


class ConfigError(InputError):
    """An invalid file, tuning or name. `error_messages` has one entry per error."""

    def __init__(self, error_messages: Iterable[str], source: object = None) -> None:
        self.error_messages = lines = tuple(error_messages)
        if len(lines) > 1:
            heading = f"{source or 'the tuning'} has {len(lines)} problems:"
            super().__init__("\n  ".join([heading, *lines]))
        else:
            super().__init__(f"{source}: {lines[0]}" if source else lines[0])


def format_value(value: object) -> str:
    """Return `value` as one line in TOML syntax, truncated to `_MAX_DISPLAY_LENGTH` characters."""
    match value:
        case bool():
            return "true" if value else "false"
        case str():
            return json.dumps(_truncate_text(value), ensure_ascii=False)
        case float():
            return repr(value).removesuffix(".0")
        case int() if value.bit_length() > 1024:
            return "inf" if value > 0 else "-inf"
        case dict():
            return "{...}" if value else "{}"
        case list():
            return "[...]" if value else "[]"
    return _truncate_text(str(value))


def _truncate_text(text: str) -> str:
    return text if len(text) <= _MAX_DISPLAY_LENGTH else f"{text[:_MAX_DISPLAY_LENGTH]}..."


def join_key_path(path: str, key: str) -> str:
    """Append `key` to the dotted `path`, quoting it if TOML requires that."""
    formatted_key = (
        _truncate_text(key) if re.fullmatch(r"[A-Za-z0-9_-]+", key) else format_value(key)
    )
    return f"{path}.{formatted_key}" if path else formatted_key


def format_value_error(path: str, value: object, hint: str) -> str:
    """Return the error message for `value` at `path`, followed by `hint`."""
    return f"{path} = {format_value(value)}: {hint}"


def normalize_key(key: str) -> str:
    """Return the canonical form of `key`: the same for `MisstepChance` and `misstep_chance`."""
    return re.sub(r"[-_ ]", "", key).lower()


def suggest_name(name: str, names: Iterable[str]) -> str:
    """Return a hint that suggests the one of `names` that is close to `name`, or lists them all."""
    candidates = sorted(names)
    match = _find_close_name(normalize_key(name)[:_MAX_DISPLAY_LENGTH], candidates)
    if match is not None:
        return f"the nearest is {format_value(match)}"
    listed = ", ".join(map(format_value, candidates[:_MAX_LISTED_NAMES]))
    omitted_count = len(candidates) - _MAX_LISTED_NAMES
    return f"expected one of {listed}" + (f" and {omitted_count} more" if omitted_count > 0 else "")


def format_unknown_name(noun: str, name: str, names: Iterable[str]) -> str:
    """Return the error message for a `name` that is not in `names`, with a suggestion."""
    return f"no {noun} is named {format_value(name)}; {suggest_name(name, names)}"


def _find_close_name(key: str, candidates: list[str]) -> str | None:
    """Return the first candidate with the fewest edits from `key`, if a typo explains them.

    Otherwise return the candidate that contains `key`, if exactly one does.
    """
    is_long_enough = len(key) >= _MIN_TYPO_LENGTH
    typos: list[tuple[int, str]] = []
    superstrings: list[str] = []
    for candidate in candidates:
        normalized = normalize_key(candidate)[:_MAX_DISPLAY_LENGTH]
        max_edits = (
            max(_MAX_EDITS, len(normalized) // _CHARACTERS_PER_EDIT) if is_long_enough else 0
        )
        edit_count = _count_edits(key, normalized)
        if edit_count <= max_edits:
            typos.append((edit_count, candidate))
        elif is_long_enough and key in normalized:
            superstrings.append(candidate)
    if typos:
        return min(typos)[1]
    return superstrings[0] if len(superstrings) == 1 else None


def _count_edits(a: str, b: str) -> int:
    """Return the number of insertions and deletions that turn `a` into `b`."""
    position_masks: dict[str, int] = {}
    for index, character in enumerate(a):
        position_masks[character] = position_masks.get(character, 0) | 1 << index
    # The bit-parallel longest common subsequence: a bit stays set for each letter of `a` left out.
    row = full = (1 << len(a)) - 1
    for character in b:
        matched = row & position_masks.get(character, 0)
        row = ((row + matched) | (row - matched)) & full
    deleted = row.bit_count()
    return deleted + len(b) - (len(a) - deleted)
