"""The base classes and decorators with which the public API is declared."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class ApiType:
    """A value type of the API, and how `_Internal/Arguments.luau` validates an argument of it."""

    luau: str
    check: str = ""  # the function that takes a name and a value, and throws if it is invalid
    find: str = ""  # or the function that resolves a value, which may be nil
    extra: str = ""  # a final argument for `check` or `find`, as Luau
    doc_type: str = ""  # the type in doc comments, if it differs from `luau`
    typescript: str = ""  # the TypeScript type, if it differs from `doc_type`
    writable: bool = False  # of a property, which a metatable then has to serve


class Record:
    """A plain table that a call returns."""


class Options(Record):
    """A table argument. An unknown key is an error, unless it is in `_ignored`."""

    _ignored: tuple[str, ...] = ()


class Library:
    """Functions that are called with a dot.

    `def can_act` is implemented by `canAct`, in the Luau module named after the declaring class. A
    property is a field of that module.
    """


class Object:
    """Read-only properties, and methods that are called with a colon."""


def _make_decorator(**attributes: object) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        vars(function).update(attributes)
        return function

    return decorate


server = _make_decorator(peer="Server")
"""Marks a function that throws on a client."""

client = _make_decorator(peer="Client")
"""Marks a function that throws on the server."""

signal = _make_decorator(is_signal=True)
"""Marks a signal. The parameters are those of its listener."""

self_validating = _make_decorator(is_self_validating=True)
"""Marks a hand-written function that is exported without a validating wrapper."""


def implemented_by(implementation: str) -> Callable[[F], F]:
    """Return a decorator that overrides the default Luau function with `implementation`."""
    return _make_decorator(implementation=implementation)


def guarded_by(statement: str) -> Callable[[F], F]:
    """Return a decorator that runs the Luau `statement`, which may throw, before validation."""
    return _make_decorator(guard=statement)
