"""Which of a limp body's contacts are worth reporting as impacts."""

from dataclasses import dataclass

from ..maths.clock import TICK
from ..maths.vectors import ZERO3, Vec3

_MAX_LAG_SECONDS = 0.25  # between a client's report and the server's view of the body
_MIN_SPEED_LOSS = 0.2  # fraction of the root's speed, in one frame, that suggests a collision
_SOFTEST = 15.0  # block-rig studs/s
_LANDING_SECONDS = 0.35  # for which one landing's 15 parts go on touching
_OLDEST_TICKS = 60
_CONTACT_RANGE = 16.0  # block-rig studs from the root: its limbs, and the lag of replication
_SAME_SURFACE = 0.9  # the cosine between two normals
_STILL_FALLING = 1.25  # how much faster a landing's later parts may be than its first


@dataclass(slots=True)
class LastImpact:
    """The latest that was reported for one body."""

    tick: int = 0
    speed: float = 0.0  # studs/s; 0 before the first
    normal: Vec3 = ZERO3


def no_impact_yet() -> LastImpact:
    """For a body that has just gone limp."""
    return LastImpact()


def believed_tick(claimed: int, now: int) -> int:
    """When a driver's impact is taken to have been: as it says, if that was in the last second."""
    return max(now - _OLDEST_TICKS, min(claimed, now))


def is_fast_enough(speed: float, scale: float) -> bool:
    """Whether a contact at this speed could be an impact."""
    return speed >= _SOFTEST * scale


def has_decelerated(previous: Vec3, velocity: Vec3) -> bool:
    """Return whether a change from `previous` to `velocity`, in one frame, suggests a collision."""
    return velocity.dot(previous) < (1.0 - _MIN_SPEED_LOSS) * previous.dot(previous)


def is_within_lag_range(distance: float, speed: float, scale: float) -> bool:
    """Return whether a body at `speed` (studs/s) can have hit a part that is `distance` studs from
    the server's late view of its root.
    """
    return is_within_contact_range(distance - speed * _MAX_LAG_SECONDS, scale)


def is_within_contact_range(distance: float, scale: float) -> bool:
    """Whether a body can have touched a part that the server sees `distance` studs from it."""
    return distance <= _CONTACT_RANGE * scale


def judge(last: LastImpact, speed: float, normal: Vec3, scale: float, now: int) -> bool:
    """Whether a contact that closes at this speed along its normal is an impact, and so the last.

    The parts of one landing are one impact, but a harder one is never hidden by a softer.
    """
    if not is_fast_enough(speed, scale):
        return False
    if (now - last.tick) * TICK < _LANDING_SECONDS:
        same_surface = normal.dot(last.normal) > _SAME_SURFACE
        if speed <= last.speed * (_STILL_FALLING if same_surface else 1.0):
            return False
    last.tick, last.speed, last.normal = now, speed, normal
    return True
