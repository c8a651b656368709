"""Solves one field of a preset for a fall rate.

The response may be flat, stepped or humped, so the whole range is scanned first. The crossing
nearest the present value is then bisected. Every value meets the same seeds, which keeps luck out
of the comparison, and the answer is measured again on seeds that the search never saw.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from math import isfinite

from ..config import PRESETS, Field, find_field
from ..errors import InputError
from ..model.surroundings.scenes import SceneName
from ..model.tuning.tunings import Preset
from .scripted.walking import Walk
from .sweep import SweepRow, measure, open_machine
from .trial import LONGEST_SECONDS, NoVerdict

TOLERANCE = 0.02  # of the fall rate on fresh seeds
FRESH_SEEDS = range(1_000_000, 1_020_000)

_ROUGH_SEEDS, _FINE_SEEDS = range(400), range(10_000)
_NEAR = 0.08  # a rough rate this close to the goal, three standard errors, is measured finely
_AIM = 0.003  # the search stops at a rate this close
_TIE = 0.006  # rates this close differ by two rough seeds at most
_SCAN = 12  # even steps across the range
_HALVINGS = 14  # of one crossing; more would only chase a jump
_REFINEMENTS = 4  # rounds around the best value, when nothing crosses
_CEILING = LONGEST_SECONDS  # stands for the end of an infinite range


@dataclass(frozen=True, slots=True)
class Point:
    """A value of the field, and its fall rate on fresh seeds."""

    value: float
    fall_rate: float


@dataclass(frozen=True, slots=True)
class Solution:
    """The value that comes nearest a goal."""

    value: float
    confirmed: SweepRow  # on fresh seeds
    limits: tuple[Point, Point] | None  # only if it misses: the lowest and highest rates found


class Search:
    """Looks for the value at which `rate_at` meets a goal. A rate of None rules a value out."""

    def __init__(self, rate_at: Callable[[float], float | None], goal: float, start: float) -> None:
        self.rates: dict[float, float] = {}
        self._rate_at, self._goal, self._start = rate_at, goal, start

    def run(self, scan: Iterable[float]) -> float | None:
        """The best value found from a first scan, or None if all were ruled out."""
        for value in (self._start, *scan):
            self._probe(value)
        if not self.rates:
            return None
        for _ in range(_REFINEMENTS):
            if self._side(self._start) == 0:
                return self._start
            for low, high in self._crossings():
                if (found := self._bisect(low, high)) is not None:
                    return found
            best = self._best()
            for gap in [gap for gap in pairwise(sorted(self.rates)) if best in gap]:
                self._probe(_between(*gap))
        return self._best()

    def extreme(self, sign: int) -> float:
        """The value with the lowest rate (-1) or the highest (1). Of near ties, the roundest."""
        scores = {value: sign * rate for value, rate in self.rates.items()}
        tied = [value for value in scores if scores[value] >= max(scores.values()) - _TIE]
        return min(tied, key=lambda v: (len(repr(v)), -scores[v], abs(v - self._start)))

    def _probe(self, value: float) -> None:
        if value not in self.rates and (rate := self._rate_at(value)) is not None:
            self.rates[value] = rate

    def _side(self, value: float) -> int | None:
        """-1 under the goal, 1 over it and 0 on it."""
        if value not in self.rates:
            return None
        miss = self.rates[value] - self._goal
        return (miss > _AIM) - (miss < -_AIM)

    def _best(self) -> float:
        return min(
            self.rates, key=lambda v: (abs(self.rates[v] - self._goal), abs(v - self._start))
        )

    def _crossings(self) -> list[tuple[float, float]]:
        gaps = [(a, b) for a, b in pairwise(sorted(self.rates)) if self._side(a) != self._side(b)]
        return sorted(gaps, key=lambda gap: min(abs(end - self._start) for end in gap))

    def _bisect(self, low: float, high: float) -> float | None:
        for _ in range(_HALVINGS):
            for end in (low, high):
                if self._side(end) == 0:
                    return end
            if high - low < high / 2**_HALVINGS:
                break
            middle = _between(low, high)
            self._probe(middle)
            if middle not in self.rates:
                break
            low, high = (middle, high) if self._side(middle) == self._side(low) else (low, middle)
        return None


def _between(low: float, high: float) -> float:
    """The number with the fewest digits near the middle, so that answers are easy to read."""
    middle = (low + high) / 2
    roundings = (round(middle, digits) for digits in range(17))
    return next((near for near in roundings if abs(near - middle) <= (high - low) / 6), middle)


def _scan(field: Field, preset: Preset, start: float) -> list[float]:
    """Even steps over the range, finer ones about the present and default values, and its ends."""
    low, high = field.low, min(field.high, max(_CEILING, start))
    values = {low + (high - low) * step / _SCAN for step in range(1, _SCAN)}
    for centre in (start, field.default):
        values |= {centre * factor for factor in (0.125, 0.25, 0.5, 0.75, 1, 1.33, 2, 4)}
    values = {float(f"{value:.2g}") for value in values} | {low, high}
    for end in (low, high):  # another field may end the range sooner
        if conflict := PRESETS.find_conflict(_with(preset, field, end)):
            keys = conflict.key, conflict.other_key
            values |= {getattr(preset, find_field(Preset, key).name) for key in keys}
    return sorted(value for value in values if low <= value <= high)


def _with(preset: Preset, field: Field, value: float) -> Preset:
    return replace(preset, **{field.name: value})  # type: ignore[arg-type]


def tune(
    name: str,
    preset: Preset,
    field: Field,
    goal: float,
    intensity: float,
    walk: Walk,
    scene: SceneName = SceneName.FLAT,
) -> Solution:
    """Vary a field within its range for a fall rate of `goal`, from 0 to 1."""
    if field.shape != "number":
        raise InputError(f"{field.key} is {field.allowed}; vary a number, such as StartBalance")
    start = getattr(preset, field.name)
    start = start if isfinite(start) else _CEILING

    with open_machine(scene) as machine:

        def play(value: float, seeds: range) -> SweepRow:
            varied = _with(preset, field, value)
            return measure(machine, name, varied, intensity, walk, seeds, scene=scene)

        def rate_at(value: float) -> float | None:
            if PRESETS.find_conflict(_with(preset, field, value)):
                return None
            try:
                rough = play(value, _ROUGH_SEEDS).fall_rate
                return play(value, _FINE_SEEDS).fall_rate if abs(rough - goal) < _NEAR else rough
            except NoVerdict:
                return None

        search = Search(rate_at, goal, start)
        value = search.run(_scan(field, preset, start))
        if value is None:
            raise NoVerdict(f"whatever {field.key} is, some stumble")
        confirmed = play(value, FRESH_SEEDS)
        if abs(confirmed.fall_rate - goal) <= TOLERANCE:
            return Solution(value, confirmed, None)
        ends = search.extreme(-1), search.extreme(1)
        lowest, highest = (Point(end, play(end, FRESH_SEEDS).fall_rate) for end in ends)
        return Solution(value, confirmed, (lowest, highest))
