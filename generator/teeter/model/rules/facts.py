"""What the rules are told of the world. None of it comes from a drawn pose.

The defaults are a healthy block rig that stands still on flat, open ground.
"""

from dataclasses import dataclass, field

from ..maths.vectors import ZERO2, ZERO3, Vec2, Vec3

DEFAULT_GRAVITY = 196.2  # studs/s², Roblox's

_OVERHANG = 0.9  # share of its support that a body lacks with its middle over an edge


@dataclass(slots=True)
class Floor:
    """The floor close beneath the root."""

    found: bool = True
    under_middle: bool = True  # False at an edge, where only a foot has it
    height: float = 0.0  # in the world
    slope: Vec2 = ZERO2  # its rise for each stud along X and Z
    velocity: Vec3 = ZERO3  # with which it carries what is on it, there, studs/s
    spin: float = 0.0  # rad/s about +Y
    grips: bool = True  # False if it is moved by CFrame, and so slides from under a limp body
    shift: Vec3 = ZERO3  # studs/s at which the game itself moves a body along with it


@dataclass(slots=True)
class Facts:
    """One character's body and surroundings, as they are now."""

    has_rig: bool = True  # one that can react, in Workspace
    has_health: bool = True
    has_legs: bool = True  # at least one, down to the shin
    has_force_field: bool = False  # read only for a hit or a bump
    seated: bool = False
    gravity: float = DEFAULT_GRAVITY  # studs/s²
    scale: float = 1.0  # 1 for the block rig
    position: Vec3 = ZERO3  # of the root, in the world
    heading: float = 0.0  # rad about +Y; 0 faces -Z
    velocity: Vec3 = ZERO3  # of the root over the floor, studs/s
    walk: Vec2 = ZERO2  # of length 0 to 1; only the driver knows it

    floor: Floor = field(default_factory=Floor)
    has_room: bool = True  # to stand up in; read only when a get-up is due or asked for
    in_water: bool = False  # likewise
    altitude: float = 0.0  # of a root in the air, above any floor far below; read only for a move
    welded: bool = False  # to something else that can move; read only when a long fall may start

    server_drives: bool = True
    within_budget: bool = True  # physics has room to move its limbs


def new_facts() -> Facts:
    """For the caller to fill."""
    return Facts()


def lost_support(floor: Floor) -> float:
    """How far the body's weight is off the ground that it can stand on, from 0 to 1."""
    if not floor.found:
        return 1.0
    return 0.0 if floor.under_middle else _OVERHANG
