"""Carries values between Python and Lua without changing a bit."""

import dataclasses
import enum
import math
import typing
from array import array
from collections.abc import Iterator
from functools import cache
from operator import attrgetter
from types import ModuleType, NoneType, UnionType
from typing import Any

from ..compiler import get_flat_fields, is_value_type, to_module_path

_ESCAPES = {code: f"\\{code:03}" for code in [*range(32), ord('"'), ord("\\"), 127]}
_hints_of = cache(typing.get_type_hints)


def path_of(module_name: str) -> str:
    """Return a module's place among compiled sources: `teeter.lab.tune` is `Lab/Tune`."""
    return to_module_path(module_name.split(".")[1:])


def without_none(hint: Any) -> Any:
    """Return the X of `X | None`, and any other type unchanged."""
    if typing.get_origin(hint) in (typing.Union, UnionType):
        return next(option for option in typing.get_args(hint) if option is not NoneType)
    return hint


def entries_of(record: object) -> dict[str, object]:
    """Return a record's values by their Luau names."""
    kind: type = type(record)
    return {field.key: attrgetter(field.path)(record) for field in get_flat_fields(kind)}


def spread(value: object, hint: Any) -> list[object]:
    """Return what Luau takes for an argument: itself, or the components of a value type."""
    return list(entries_of(value).values()) if is_value_type(hint) else [value]


def gathered(data: Iterator[Any], hint: Any) -> Any:
    """Rebuild a value from as many results or entries as Luau holds it in."""
    return _built(data, hint) if is_value_type(hint) else from_json(next(data, None), hint)


def _built(data: Iterator[Any], record: Any) -> Any:
    hints = _hints_of(record)
    return record(**{f.name: gathered(data, hints[f.name]) for f in dataclasses.fields(record)})


def luau_literal(value: object, bulk: "array[float] | None" = None) -> str:
    """Write a value of the subset as Luau. A module becomes a `require` from the root.

    If `bulk` is given, arrays are appended to it and written as calls of `numbers(start, count)`.
    """
    match value:
        case None:
            return "nil"
        case enum.Enum():
            return luau_literal(value.value)
        case bool():
            return "true" if value else "false"
        case int() | float() if math.isfinite(value):
            return repr(value)
        case float():
            return "0 / 0" if math.isnan(value) else "math.huge" if value > 0 else "-math.huge"
        case str():
            return f'"{value.translate(_ESCAPES)}"'
        case ModuleType():
            return f'require("./{path_of(value.__name__)}")'
        case array() if bulk is not None:
            bulk.extend(value)
            return f"numbers({len(bulk) - len(value)}, {len(value)})"
        case list() | array():
            return f"{{{', '.join(luau_literal(item, bulk) for item in value)}}}"
    entries = (f"{key} = {luau_literal(item, bulk)}" for key, item in entries_of(value).items())
    return f"{{{', '.join(entries)}}}"


def from_json(data: Any, hint: Any) -> Any:
    """Rebuild a value of type `hint` from what Encode.luau wrote for it."""
    if data is None:
        return None
    hint = without_none(hint)
    if typing.get_origin(hint) is list:
        return [from_json(item, typing.get_args(hint)[0]) for item in data]
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        entries = data or {}  # Lua cannot tell a record of nils from an empty list
        return _built((entries.get(field.key) for field in get_flat_fields(hint)), hint)
    return hint(data)
