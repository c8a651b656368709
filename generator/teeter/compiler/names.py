"""Converts Python identifiers to Luau identifiers."""

import re
from collections.abc import Iterable
from functools import cache

# Includes Python's keywords, because the Python identifier `_break` converts to `break`.
_KEYWORDS = (
    "and break continue do else elseif end export false for function if in local nil not or "
    "repeat return then true type typeof until while"
)
_USED_BY_OUTPUT = "_ assert clone ipairs math max min require table"
_RESERVED = frozenset(f"{_KEYWORDS} {_USED_BY_OUTPUT}".split())


@cache
def to_pascal_case(name: str) -> str:
    """Convert a module, type, field or member name: `left_knee` or `LEFT_KNEE` to `LeftKnee`."""
    words = (name.lower() if name.isupper() else name).split("_")
    return "".join(word[:1].upper() + word[1:] for word in words)


@cache
def to_camel_case(name: str) -> str:
    """Convert a function or variable name: `step_length` to `stepLength`, `end` to `end_`."""
    pascal = to_pascal_case(name)
    camel = pascal[:1].lower() + pascal[1:]
    return f"{camel}_" if camel in _RESERVED else camel


def to_constant_case(suffix: str) -> str:
    """Convert a component `suffix` for use in a constant's name: `RightX` to `RIGHT_X`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", suffix).upper()


def to_module_path(parts: Iterable[str]) -> str:
    """Convert `parts` to a path without a file suffix: `("body", "feet")` to `Body/Feet`."""
    return "/".join(to_pascal_case(part) for part in parts)


def is_name_available(name: str, used_names: set[str]) -> bool:
    """Return whether `name` is neither reserved nor in `used_names`."""
    return name not in used_names and name not in _RESERVED


def allocate_name(name: str, used_names: set[str]) -> str:
    """Append underscores to `name` until it is unique, add it to `used_names`, and return it."""
    if not name[:1].isalpha():
        name = f"_{name.lstrip('_')}"
    while not is_name_available(name, used_names):
        name += "_"
    used_names.add(name)
    return name
