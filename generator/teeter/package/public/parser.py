"""Converts the API declarations to records by reflection."""

import inspect
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ...compiler.names import to_camel_case, to_pascal_case
from ...config.fields import read_field_docstrings
from .characters import Teeter
from .decorators import ApiType, Library, Object, Options, Record

_PRIMITIVE_TYPES: dict[object, ApiType] = {
    bool: ApiType("boolean", check="flag"),
    float: ApiType("number"),
    str: ApiType("string"),
}


@dataclass(frozen=True, slots=True)
class Value:
    """A parameter, a result or a property."""

    name: str
    kind: ApiType
    optional: bool = False
    default: bool | None = None  # the value that the implementation receives for nil
    table: "Table | None" = None  # if its type is a declared class


@dataclass(frozen=True, slots=True)
class Member:
    """A property if it has a `value`, and otherwise a function or a signal."""

    name: str
    description: str
    implementation: str  # the hand-written Luau function or field
    value: Value | None = None
    parameters: tuple[Value, ...] = ()
    results: tuple[Value, ...] = ()
    # Set by `decorators`.
    peer: str = ""
    guard: str = ""
    is_signal: bool = False
    is_self_validating: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    """One declared class."""

    name: str
    description: str
    role: type  # the class of `decorators` that it extends
    members: tuple[Member, ...]
    ignored: tuple[str, ...]


def parse_public_api() -> dict[str, Table]:
    """Return `Teeter` and every table that is reachable from it, by name."""
    return {table.name: table for table in _iter_reachable_tables(parse_table(Teeter))}


def parse_table(declared: type) -> Table:
    """Return the class `declared` as a table, with its bases' members in declaration order."""
    role = next(base for base in declared.__mro__ if base in (Options, Record, Library, Object))
    declaring_classes = declared.__mro__[: declared.__mro__.index(role)]
    members = tuple(
        member
        for declaring_class in declaring_classes
        for member in _parse_members(declaring_class)
    )
    description = inspect.cleandoc(declared.__doc__ or "")
    return Table(declared.__name__, description, role, members, getattr(declared, "_ignored", ()))


def _iter_reachable_tables(table: Table) -> Iterator[Table]:
    yield table
    for member in table.members:
        for value in (member.value, *member.parameters, *member.results):
            if value and value.table:
                yield from _iter_reachable_tables(value.table)


def _parse_members(declaring_class: type) -> Iterator[Member]:
    module = getattr(declaring_class, "_module", declaring_class.__name__)
    docstrings = read_field_docstrings(sys.modules[declaring_class.__module__])[
        declaring_class.__name__
    ]
    for name, hint in inspect.get_annotations(declaring_class).items():
        key = name if name.isupper() else to_pascal_case(name)
        yield Member(key, docstrings.get(name, ""), f"{module}.{key}", _parse_value(key, hint))
    for name, function in vars(declaring_class).items():
        if inspect.isfunction(function):
            yield _parse_function(module, name, function)


def _parse_function(module: str, name: str, function: Any) -> Member:
    attributes, signature = vars(function), inspect.signature(function)
    key = name if name == "new" else to_pascal_case(name)
    is_unwrapped = attributes.get("is_signal") or attributes.get("is_self_validating")
    implementation = f"{module}.{key if is_unwrapped else _to_luau_identifier(name)}"
    _self, *parameters = signature.parameters.values()
    returned = signature.return_annotation
    results = get_args(returned) if get_origin(returned) is tuple else [returned]
    return Member(
        key,
        inspect.getdoc(function) or "",
        parameters=tuple(
            _parse_value(_to_luau_identifier(item.name), item.annotation, item.default)
            for item in parameters
        ),
        results=tuple(_parse_value("", hint) for hint in results if hint is not None),
        **{"implementation": implementation, **attributes},
    )


def _to_luau_identifier(name: str) -> str:
    # The compiler reserves more names than Luau does.
    return to_camel_case(name).removesuffix("_")


def _parse_value(name: str, hint: Any, default: object = None) -> Value:
    choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    non_null_types = [choice for choice in choices if choice is not NoneType]
    [first, *others] = map(_parse_api_type, non_null_types)
    api_type = ApiType(" | ".join(item.luau for item in (first, *others))) if others else first
    is_table = inspect.isclass(non_null_types[0]) and issubclass(
        non_null_types[0], Record | Library | Object
    )
    fallback = default if isinstance(default, bool) else None
    optional = NoneType in choices or fallback is not None
    return Value(
        name, api_type, optional, fallback, parse_table(non_null_types[0]) if is_table else None
    )


def _parse_api_type(hint: Any) -> ApiType:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        api_type: ApiType = arguments[1]
        return api_type
    if origin is list:
        item = _parse_api_type(arguments[0]).luau
        return ApiType(f"{{ {item} }}", typescript=f"{item}[]")
    if origin is Literal or issubclass(hint, StrEnum):
        return ApiType(" | ".join(f'"{text}"' for text in arguments or hint))
    return _PRIMITIVE_TYPES.get(hint) or ApiType(hint.__name__)
