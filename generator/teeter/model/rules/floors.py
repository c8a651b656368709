"""Floors that move. One that is moved by CFrame reports no velocity, and carries nobody.

Many games move the characters on such a floor themselves. Teeter must then not move them again.
"""

from dataclasses import dataclass

from ..maths.vectors import ZERO3, Vec3
from .facts import Facts, Floor
from .probes import TOP_FLOOR_SPEED

MEASURED_SECONDS = 0.045  # over which a floor's motion is measured, at the least
STOPPED_SECONDS = 0.2  # without a change, which may be replicated only now and then
REST_SPEED = 2.5  # block-rig studs/s, below which a living body that is limp is at rest

_FASTEST_SPIN = 10.0  # rad/s


@dataclass(slots=True)
class Glide:
    """What has been measured of a floor that is moved by CFrame."""

    velocity: Vec3 = ZERO3  # where the body is, studs/s
    spin: float = 0.0
    stray: Vec3 | None = None  # the body's motion that its velocity does not explain, studs/s


def new_glide() -> Glide:
    """For the caller to fill."""
    return Glide()


def _is_believed(velocity: Vec3, spin: float) -> bool:
    """NaN is not."""
    return velocity.length() <= TOP_FLOOR_SPEED and abs(spin) <= _FASTEST_SPIN


def take_reported(floor: Floor, velocity: Vec3, spin: float) -> None:
    """Sets how a floor moves from what physics says of it, once the velocity has been capped."""
    floor.velocity, floor.spin = velocity, spin if abs(spin) <= _FASTEST_SPIN else 0.0
    floor.grips, floor.shift = True, ZERO3


def take_measured(floor: Floor, glide: Glide) -> None:
    """Sets how a floor that reports nothing moves. One that has been teleported does not."""
    if not _is_believed(glide.velocity, glide.spin):
        return
    level, stray = glide.velocity.level(), glide.stray
    floor.spin, floor.grips = glide.spin, False
    if stray is None or stray.level().dot(level) > 0.5 * level.dot(level):
        floor.shift = glide.velocity
    else:
        floor.velocity = glide.velocity


def unrest(facts: Facts) -> float:
    """How fast a limp body moves. One that its floor slides from under is at rest."""
    speed = facts.velocity.length()
    if facts.floor.grips:
        return speed
    return min(speed, (facts.velocity + facts.floor.velocity).length())
