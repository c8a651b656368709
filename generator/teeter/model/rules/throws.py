"""Throws: changes to the velocity of a limp body. Velocities are real studs/s, in the world."""

from dataclasses import dataclass
from math import sqrt
from typing import Annotated

from ..maths.clock import TICK
from ..maths.packed import Packed, Unsent
from ..maths.vectors import ZERO2, ZERO3, Vec2, Vec3
from ..skeleton.joints import NO_JOINT
from .facts import DEFAULT_GRAVITY, Facts

_PUSH_INTERVAL_SECONDS = 1.0  # on the block rig: hits within it share the impulse of one
_MAX_LIMB_SPEED = 15.0  # block-rig studs/s that a push gives the struck limb, relative to the body


@dataclass(frozen=True, slots=True)
class Throw:
    """A change of velocity, and the speed that it may take a body up to."""

    velocity: Vec3
    top_speed: float
    replaces: Annotated[bool, Unsent("the kind of message says")] = False  # the velocity it had
    joint: Annotated[int, Packed("b")] = NO_JOINT  # whose part takes the impulse; else all parts


def compute_gravity_factor(gravity: float) -> float:
    """Return the factor on a velocity that keeps its range at `gravity` (studs/s²).

    The range of a flight or a slide is proportional to speed² / gravity. Without gravity there is
    no range to keep, and the factor is 1.
    """
    return sqrt(gravity / DEFAULT_GRAVITY) if gravity > 0.0 else 1.0


def compute_speed_factor(facts: Facts) -> float:
    """Return the factor on a block-rig velocity that keeps its range, in body lengths."""
    return sqrt(facts.scale) * compute_gravity_factor(facts.gravity)


def throw_to_scale(velocity: Vec3, facts: Facts, top_speed: float) -> Throw:
    """Convert `velocity` and `top_speed`, given for the block rig at the default gravity."""
    factor = compute_speed_factor(facts)
    return Throw(velocity * factor, top_speed * factor)


def exact_throw(velocity: Vec3, scale: float, top_speed: float) -> Throw:
    """A throw given in real studs/s. Being small takes nothing off it."""
    return Throw(velocity, top_speed * max(1.0, scale))


def replacing(throw: Throw) -> Throw:
    """The same throw, in place of a body's velocity rather than on top of it."""
    return Throw(throw.velocity, throw.top_speed, True)


def both_throws(first: Throw | None, second: Throw) -> Throw:
    """One throw that does the work of two."""
    if first is None or second.replaces:
        return second
    top_speed = max(first.top_speed, second.top_speed)
    joint = first.joint if first.joint == second.joint else NO_JOINT
    return Throw(first.velocity + second.velocity, top_speed, first.replaces, joint)


def change_from(throw: Throw, velocity: Vec3) -> Vec3:
    """The part of a throw that a body takes: it ends no faster than the top speed, or it was."""
    kept = ZERO3 if throw.replaces else velocity
    after = kept + throw.velocity
    speed, most = after.length(), max(throw.top_speed, kept.length())
    if speed <= most:
        return throw.velocity + (kept - velocity)
    return after * (most / speed) - velocity


def compute_limb_velocity(change: Vec3, mass_fraction: float, scale: float) -> Vec3:
    """Return the velocity, relative to the rest of the body, that a push gives the struck limb.

    `change` is that of the centre of mass. The limb, with `mass_fraction` (> 0) of the mass, takes
    the whole impulse up to a speed limit. Every part gains `change - result * mass_fraction`.
    """
    max_speed = _MAX_LIMB_SPEED * sqrt(scale)
    return change * (max_speed / max(max_speed * mass_fraction, change.length()))


@dataclass(slots=True)
class PushLimiter:
    """The strongest recent push on a limp body, which later pushes do not add to."""

    speed: float = 0.0  # block-rig studs/s; decays linearly to 0 over the push interval
    tick: int = 0


def limit_push(limiter: PushLimiter, velocity: Vec3, facts: Facts, now: int) -> Vec3:
    """Return the part of a hit's `velocity` (block-rig studs/s) that exceeds recent pushes.

    Equal hits at any rate deliver the impulse of one per push interval. That interval scales with
    the time that friction takes to stop the body, so there is no limit without gravity.
    """
    speed = velocity.length()
    if facts.gravity <= 0.0:
        return velocity
    interval = _PUSH_INTERVAL_SECONDS * sqrt(facts.scale) / compute_gravity_factor(facts.gravity)
    recent_speed = limiter.speed * max(0.0, 1.0 - (now - limiter.tick) * TICK / interval)
    if speed <= recent_speed:
        return ZERO3
    limiter.speed, limiter.tick = speed, now
    return velocity * ((speed - recent_speed) / speed)


@dataclass(slots=True)
class Launch:
    """A body that has gone limp, until its Humanoid has let go. That brakes it meanwhile."""

    velocity: Vec3  # that it had on its feet
    carry: Vec2  # how much of that was the floor's
    throw: Throw | None = None  # all that it has been given since
    topple: float = 1.0  # times the usual spin with which it tips over


def from_rest() -> Launch:
    """For a limp body that a hit-stop has halted."""
    return Launch(ZERO3, ZERO2)


def launch_velocity(launch: Launch, rising: float) -> Vec3:
    """The velocity to give it then. A drop has gone on, to what it is `rising` at by now."""
    standing = launch.velocity
    own = Vec3(standing.x, standing.y if standing.y > 0.0 else rising, standing.z)
    if launch.throw is None:
        return own
    return own + change_from(launch.throw, own)
