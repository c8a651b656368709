"""The highest impact speed that the server accepts from the client that simulates a body.

The bound is the speed that the server has observed, plus what gravity and its own throws can have
added since. Speeds are real studs/s, in the world.
"""

from dataclasses import dataclass, field
from math import sqrt

from ..maths.clock import TICK
from ..maths.vectors import ZERO3, Vec3
from .facts import Facts
from .floors import REST_SPEED
from .probes import LANDING_HEIGHT

_WINDOW_TICKS = 60  # a speed counts for one to two windows, since a report can be this late
_OBSERVATION_LAG_SECONDS = 0.3  # by which replicated physics can trail a report
_DISPLACEMENT_TOLERANCE = 2.0  # replicated positions advance unevenly from frame to frame


@dataclass(slots=True)
class SpeedWindow:
    """The speeds of one window of ticks."""

    observed_speed: float = 0.0  # the maximum
    thrown_speed: float = 0.0  # the sum of the throws


@dataclass(slots=True)
class SpeedBound:
    """The current and the previous `SpeedWindow` of one body."""

    current: SpeedWindow = field(default_factory=SpeedWindow)
    previous: SpeedWindow = field(default_factory=SpeedWindow)
    window_start_tick: int = 0
    position: Vec3 = ZERO3  # of the root, at the last sample
    sample_tick: int = 0


def clear_speeds(bound: SpeedBound) -> None:
    """Discard both windows, at the end of a reaction."""
    bound.current.observed_speed, bound.current.thrown_speed = 0.0, 0.0
    bound.previous.observed_speed, bound.previous.thrown_speed = 0.0, 0.0


def get_max_speed(bound: SpeedBound) -> float:
    """Return the highest speed that the body can have had recently."""
    current, previous = bound.current, bound.previous
    observed_speed = max(current.observed_speed, previous.observed_speed)
    return observed_speed + current.thrown_speed + previous.thrown_speed


def record_throw(bound: SpeedBound, speed: float, top_speed: float) -> None:
    """Add a throw of `speed`. Throws add up to `top_speed` at most."""
    current = bound.current
    added_speed = top_speed - current.thrown_speed - bound.previous.thrown_speed
    current.thrown_speed += max(0.0, min(speed, added_speed))


def _compute_landing_speed(speed: float, facts: Facts) -> float:
    """Return the speed that a body, seen at `speed`, can reach before the server sees it."""
    gravity = abs(facts.gravity)
    if not facts.floor.found:
        return speed + gravity * _OBSERVATION_LAG_SECONDS
    height = max(0.0, facts.position.y - facts.floor.height)
    is_at_rest = speed < REST_SPEED * facts.scale and height < LANDING_HEIGHT * facts.scale
    return speed if is_at_rest else sqrt(speed * speed + 2.0 * gravity * height)


def sample_speed(bound: SpeedBound, facts: Facts, commanded_speed: float, now: int) -> None:
    """Record the body's speed at the tick `now`. `commanded_speed` is that of a path or a lurch.

    The network owner can replicate any velocity, so that counts only as far as the root has moved.
    """
    if now <= bound.sample_tick:
        return
    current = bound.current
    if now - bound.window_start_tick >= _WINDOW_TICKS:
        bound.previous.observed_speed = current.observed_speed
        bound.previous.thrown_speed = current.thrown_speed
        current.observed_speed, current.thrown_speed, bound.window_start_tick = 0.0, 0.0, now
    speed = (facts.velocity + facts.floor.velocity).length()
    if now - bound.sample_tick < _WINDOW_TICKS:
        distance = (facts.position - bound.position).length()
        speed = min(speed, _DISPLACEMENT_TOLERANCE * distance / ((now - bound.sample_tick) * TICK))
    bound.position, bound.sample_tick = facts.position, now
    speed = _compute_landing_speed(max(speed, commanded_speed), facts)
    current.observed_speed = max(current.observed_speed, speed)
