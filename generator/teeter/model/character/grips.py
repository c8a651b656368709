"""How one peer has a gripped part follow its point. Nothing here changes an outcome.

The driver pulls the part there. An onlooker sees the body later than it sees the holder, or is the
holder, so it draws the whole body shifted by the difference.
"""

from dataclasses import dataclass
from math import inf

from ..maths.arithmetic import smoothstep
from ..maths.vectors import ZERO3, Vec3
from ..rules.probes import is_teleport

CARRIER_SCAN_SECONDS = 0.1  # between two searches for the parts that carry the point
DROP_SECONDS = 1.0  # in which a released body falls past its holder's legs

_REACH = 16.0  # block-rig studs from the root: its limbs, and its travel between two searches
_JUMP_HEIGHT = 8.0  # studs
_ROOT_HEIGHTS = 2.0  # from a holder's root to its floor, at most, in heights of that root
_MAX_DROP_DEPTH = 1.2  # root heights below a holder's root; its soles are at 1.5
_CATCH_SPEED = 60.0  # block-rig studs/s at which the part closes on its point
_CAUGHT = 1.0  # block-rig studs from it
_LONGEST_CHASE = 1.0  # seconds, after which a body that is still far off is put there
_CATCH_SECONDS = 0.15  # for an onlooker's shift to set in
_FADE_RATE = 6.0  # share of that shift lost in a second, once it has been let go


@dataclass(slots=True)
class Chase:
    """One grip, as one peer follows it. Places are in the world."""

    point: Vec3  # as last seen
    seconds: float = 0.0  # since the grip began; infinite once a driver has caught up
    shift: Vec3 = ZERO3  # by which an onlooker draws the body off its physics
    first_shift: Vec3 = ZERO3  # what an earlier grip left of that


def new_chase(point: Vec3, earlier: Chase | None) -> Chase:
    """As a grip begins."""
    shift = ZERO3 if earlier is None else earlier.shift
    return Chase(point, 0.0, shift, shift)


def is_within_reach(distance: float, scale: float) -> bool:
    """Whether a part `distance` studs from the root can be touched before the next search."""
    return distance < _REACH * scale


def is_above_floor(height: float, root_height: float) -> bool:
    """Return whether a dropped limb is too high to need its collisions with the holder's floor.

    `height` is in studs above the holder's root, whose size along Y is `root_height`.
    """
    return height > -_MAX_DROP_DEPTH * root_height


def compute_floor_depth(root_height: float) -> float:
    """Return how far below a holder's root its floor can be, in a jump too."""
    return _ROOT_HEIGHTS * root_height + _JUMP_HEIGHT


def pull(
    chase: Chase, point: Vec3, part: Vec3, scale: float, seconds: float
) -> tuple[Vec3, float, bool]:
    """Driver: where to pull the part, how fast at most, and whether to put it there at once.

    It is put there after a teleport of either, or when a wall has parted them.
    """
    travel, gap = point - chase.point, (point - part).length()
    if is_teleport(travel.length(), scale):
        travel = ZERO3
    chase.point = point
    chase.seconds = inf if gap < _CAUGHT * scale else chase.seconds + seconds
    speed = _CATCH_SPEED * scale + (travel.length() / seconds if seconds > 0.0 else 0.0)
    return point + travel, speed, is_teleport(gap, scale) and chase.seconds > _LONGEST_CHASE


def look_on(chase: Chase, point: Vec3, part: Vec3, seconds: float) -> None:
    """Onlooker, after physics: shifts the part to its point."""
    chase.point, chase.seconds = point, chase.seconds + seconds
    share = smoothstep(chase.seconds / _CATCH_SECONDS)
    chase.shift = chase.first_shift * (1.0 - share) + (point - part) * share


def look_after(chase: Chase, part: Vec3, seconds: float) -> None:
    """Likewise, once it is let go: it waits there for its physics, or else fades back to that."""
    waiting, fading = chase.point - part, chase.shift * max(0.0, 1.0 - _FADE_RATE * seconds)
    chase.shift = waiting if waiting.length() < chase.shift.length() else fading
