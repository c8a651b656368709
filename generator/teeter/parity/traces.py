"""Records what a scenario does in Python: every field of its record, on every tick."""

import dataclasses
import math
import typing
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from operator import attrgetter
from types import ModuleType
from typing import Any

from ..compiler import get_flat_fields
from .scenarios.tuning import Tuning
from .values import without_none

MAX_TICKS = 3600
"""Where a trace ends if its scenario has not, since a user's tuning may allow no verdict."""


@dataclass(frozen=True, slots=True)
class Shape:
    """A declared type, as both the recorder and Replay.luau walk it."""

    kind: str  # number, bool, text, optional, list or record
    name: str = ""  # of the field in Python, with dots for a value's component
    key: str = ""  # and in Luau
    parts: "list[Shape]" = field(default_factory=list)  # a record's fields, or the one inner type


@dataclass(slots=True)
class Trace:
    """One run of a scenario: its record after `start`, then the record and result of each `step`.

    A bool is 0 or 1, a text is its place in `texts` from 1, an optional is a bool and then any
    value, and a list is its length and then its items.
    """

    seed: int
    tuning: Tuning
    numbers: Sequence[float]  # an array, which machines pass in bulk
    texts: list[str]


class ScenarioError(Exception):
    """The Python itself raised, so there is nothing to compare with."""

    def __init__(self, tick: int, error: Exception) -> None:
        super().__init__(f"{type(error).__name__}: {error}")
        self.tick = tick


@cache
def shape_of(scenario: ModuleType) -> Shape:
    """Return the shape of the record that a scenario's `start` returns."""
    return _shape(typing.get_type_hints(scenario.start)["return"])


def _shape(hint: Any, name: str = "", key: str = "") -> Shape:
    if without_none(hint) is not hint:
        return Shape("optional", name, key, [_shape(without_none(hint))])
    if typing.get_origin(hint) is list:
        return Shape("list", name, key, [_shape(typing.get_args(hint)[0])])
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        parts = [_shape(part.hint, part.path, part.key) for part in get_flat_fields(hint)]
        return Shape("record", name, key, parts)
    kind = "bool" if hint is bool else "text" if issubclass(hint, str) else "number"
    return Shape(kind, name, key)


def _is_plain(shape: Shape) -> bool:
    return shape.kind in ("number", "bool")


class Recorder:
    """Records traces of one scenario."""

    def __init__(self, scenario: ModuleType) -> None:
        self._scenario = scenario
        self._numbers: list[float] = []
        self._texts: dict[str, int] = {}
        self._write = self._writer(shape_of(scenario))

    def record(self, seed: int, tuning: Tuning, most_numbers: float = math.inf) -> Trace:
        """Run the scenario to its end, or until the trace is that long."""
        self._numbers.clear()
        self._texts.clear()
        tick, running = 0, True
        try:
            record = self._scenario.start(seed, tuning)
            self._write(record)
            while running and tick < MAX_TICKS and len(self._numbers) < most_numbers:
                tick += 1
                running = self._scenario.step(record, tuning)
                self._write(record)
                self._numbers.append(running)
        except (ArithmeticError, AssertionError, IndexError, ValueError) as error:
            raise ScenarioError(tick, error) from error
        return Trace(seed, tuning, array("d", self._numbers), list(self._texts))

    def _writer(self, shape: Shape) -> Callable[[Any], None]:
        """Build the function that appends a value, so that no tick has to look at types."""
        append, extend, texts = self._numbers.append, self._numbers.extend, self._texts
        if _is_plain(shape):
            return append
        if shape.kind == "text":
            return lambda text: append(texts.setdefault(text, len(texts) + 1))
        if shape.kind == "record":
            return self._record_writer(shape)
        write, plain = self._writer(shape.parts[0]), _is_plain(shape.parts[0])

        def write_optional(value: object) -> None:
            append(value is not None)
            if value is not None:
                write(value)

        def write_list(items: list[Any]) -> None:
            append(len(items))
            if plain:
                extend(items)
            else:
                for item in items:
                    write(item)

        return write_list if shape.kind == "list" else write_optional

    def _record_writer(self, shape: Shape) -> Callable[[Any], None]:
        steps: list[tuple[Callable[[Any], Any], Callable[[Any], None]]] = []
        for plain, group in groupby(shape.parts, _is_plain):
            parts = list(group)
            if plain and len(parts) > 1:
                steps.append((attrgetter(*(part.name for part in parts)), self._numbers.extend))
            else:
                steps += [(attrgetter(part.name), self._writer(part)) for part in parts]

        def write_record(record: object) -> None:
            for read, write in steps:
                write(read(record))

        return write_record
