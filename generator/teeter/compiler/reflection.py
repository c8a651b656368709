"""Describes the Luau table layout of a dataclass, by run-time reflection on the class."""

import dataclasses
import inspect
import typing
from functools import cache
from typing import Any, NamedTuple

from .names import to_pascal_case


class FlatField(NamedTuple):
    """One entry of a record's Luau table."""

    path: str  # the Python attribute path, for `operator.attrgetter`: `rot.right.x`
    key: str  # `RotRightX`
    hint: Any  # the type hint, without `Annotated`


def is_value_type(hint: object) -> bool:
    """Return whether `hint` is a frozen dataclass with user-defined methods."""
    if not (isinstance(hint, type) and dataclasses.is_dataclass(hint)):
        return False
    # Methods that `dataclass` generates lack the class's qualified name. `__annotate__`, which
    # Python 3.14 generates, has it.
    return vars(hint)["__dataclass_params__"].frozen and any(
        inspect.isfunction(member) and member.__code__.co_qualname.startswith(hint.__qualname__)
        for name, member in vars(hint).items()
        if not name.startswith("__annotate")
    )


@cache
def get_flat_fields(record: type) -> tuple[FlatField, ...]:
    """Return the table entries of `record` in order, with one per component of a value type."""
    hints = typing.get_type_hints(record)
    flat: list[FlatField] = []
    for field in dataclasses.fields(record):
        name, key, hint = field.name, to_pascal_case(field.name), hints[field.name]
        if is_value_type(hint):
            flat += [
                FlatField(f"{name}.{f.path}", key + f.key, f.hint) for f in get_flat_fields(hint)
            ]
        else:
            flat.append(FlatField(name, key, hint))
    return tuple(flat)
