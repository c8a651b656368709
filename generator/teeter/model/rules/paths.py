"""The path on which a move carries a root: a slide over the floor, or a flight.

A path depends on its move and on how high the body was, and on nothing that happens later. So the
server knows when it ends without being told. Lengths are real studs, and times are ticks.
"""

from dataclasses import dataclass
from math import floor, sqrt
from typing import Annotated

from ..maths.arithmetic import clamp
from ..maths.clock import TICK_RATE, nearest_ticks
from ..maths.packed import Packed
from ..maths.vectors import Vec2, Vec3, raised
from ..tuning.tunings import Impact, Reaction
from .facts import DEFAULT_GRAVITY

GRAVITY = DEFAULT_GRAVITY  # a move takes as long whatever the game's is
SHORTEST_SLIDE = 6

_SLIDE_SECONDS = 0.2  # for one stud; a longer slide takes the square root of its length times this
_SLIDE_SHARE = 0.75  # of the stun, at the most
_LEAST_HOP = 0.6  # studs by which a knockdown lifts a body, so that it has time to tip over
_HOP = 0.1  # and more, for each stud of its distance
_SHORTEST_FALL = 3


@dataclass(frozen=True, slots=True)
class Path:
    """A slide has only `ticks`. A flight rises, hangs and falls within them."""

    serial: Annotated[int, Packed("B")]  # tells one of a character's paths from the next
    way: Annotated[Vec2, Packed("h", 32767.0)]  # a unit vector
    distance: float
    ticks: int
    walk_scale: float = 0.0  # share of walking speed after a slide
    height: float = 0.0  # of the top, above the start
    drop: Annotated[float, Packed("I3", 256.0)] = 0.0  # from the top to the landing
    dive: Annotated[float, Packed("B", 255.0)] = 0.0  # share of the drop that is a slam's doing
    rise_ticks: int = 0
    hang_ticks: int = 0
    afloat: bool = False  # a swimmer's slide, which takes no steps


def slide(serial: int, way: Vec2, distance: float, stun_ticks: int, walk_scale: float) -> Path:
    """A slide that is over well within its stun."""
    unhurried = max(SHORTEST_SLIDE, nearest_ticks(_SLIDE_SECONDS * sqrt(distance)))
    ticks = min(unhurried, floor(_SLIDE_SHARE * stun_ticks)) if distance > 0.0 else 0
    return Path(serial, way, distance, ticks, walk_scale)


def _height_of(impact: Impact, weight: float) -> float:
    if impact.reaction == Reaction.LAUNCH:
        return impact.height / weight
    return _LEAST_HOP + _HOP * impact.distance / weight


def _speed_for(height: float) -> float:
    return sqrt(2.0 * GRAVITY * abs(height))


def flight(serial: int, way: Vec2, impact: Impact, weight: float, altitude: float) -> Path:
    """The flight of a launch or a knockdown, from `altitude` above where the root will land."""
    height = _height_of(impact, weight)
    top, slam = max(height, 0.0), _speed_for(min(height, 0.0))
    drop = altitude + top
    seconds = (sqrt(slam * slam + 2.0 * GRAVITY * drop) - slam) / GRAVITY
    rise = max(1, nearest_ticks(_speed_for(top) / GRAVITY)) if top > 0.0 else 0
    hang = nearest_ticks(impact.hang_seconds) if impact.reaction == Reaction.LAUNCH else 0
    return Path(
        serial=serial,
        way=way,
        distance=impact.distance / weight,
        ticks=rise + hang + max(_SHORTEST_FALL, nearest_ticks(seconds)),
        height=top,
        drop=drop,
        dive=slam * seconds / drop if drop > 0.0 else 0.0,
        rise_ticks=rise,
        hang_ticks=hang,
    )


def throw_like(way: Vec2, impact: Impact, weight: float) -> Vec3:
    """The velocity that carries a corpse about as high and as far as a flight would.

    The result is for `GRAVITY`, and for a body of any size.
    """
    height = _height_of(impact, weight)
    seconds = 2.0 * _speed_for(max(height, _LEAST_HOP)) / GRAVITY
    upward = _speed_for(height) if height > 0.0 else -_speed_for(height)
    return raised(way * (impact.distance / weight / seconds), upward)


def _share(ticks: int, span: int) -> float:
    return clamp(ticks / span, 0.0, 1.0) if span > 0 else 1.0


def slid(path: Path, played: int) -> float:
    """How far a slide has gone. It starts at its fastest, and brakes evenly."""
    left = 1.0 - _share(played, path.ticks)
    return path.distance * (1.0 - left * left)


def flown(path: Path, played: int) -> float:
    """How far a flight has gone. Its speed is even, but for easing to a halt in mid-hang."""
    hang = float(path.hang_ticks)
    hung = _share(played - path.rise_ticks, path.hang_ticks)
    lost = hang * hung * hung * (2.0 - hung * 4.0 / 3.0)
    gone = clamp(float(played), 0.0, float(path.ticks)) - lost
    return path.distance * gone / (path.ticks - hang * 2.0 / 3.0)


def height_at(path: Path, played: int) -> float:
    """How far a flight is above its start."""
    if played < path.rise_ticks:
        left = 1.0 - _share(played, path.rise_ticks)
        return path.height * (1.0 - left * left)
    top_ticks = path.rise_ticks + path.hang_ticks
    fallen = _share(played - top_ticks, path.ticks - top_ticks)
    return path.height - path.drop * fallen * (path.dive + (1.0 - path.dive) * fallen)


def altitude_at(path: Path, played: int) -> float:
    """How far a flight is above its landing."""
    return max(0.0, height_at(path, played) - path.height + path.drop)


def flight_velocity(path: Path, played: int) -> Vec3:
    """In studs/s, over the tick that ends there."""
    speed = (flown(path, played) - flown(path, played - 1)) * TICK_RATE
    climb = (height_at(path, played) - height_at(path, played - 1)) * TICK_RATE
    return raised(path.way * speed, climb)
