"""What a crawling body remembers. Places are in the body's space, in real studs."""

from dataclasses import dataclass, field

from ..maths.frame import Frame
from ..maths.rotations import Angles
from ..maths.vectors import ZERO2, ZERO3, Vec2, Vec3
from ..skeleton.joints import Arm
from ..skeleton.pose import Part


@dataclass(slots=True)
class Feeler:
    """A ray that the caller casts before a tick if it is `wanted`, and what it last found."""

    base: Vec2 = ZERO2  # from the root, as one who faces the way of the head sees it
    tip: Vec2 = ZERO2  # likewise
    wanted: bool = False  # the caller clears it
    origin: Vec3 = ZERO3
    ray: Vec3 = ZERO3
    found: bool = False
    point: Vec3 = ZERO3
    normal: Vec3 = ZERO3


@dataclass(slots=True)
class Hand:
    """One hand, which is on the floor or on its way to a new hold."""

    arm: Arm
    middle: Vec3  # of its stroke, in the root's space
    overhead: Vec3  # where it is while the body rolls, likewise
    stretch: Vec3  # to there from its shoulder
    palm: float  # how high its centre is when it is down
    floor: Feeler
    place: Vec3 = ZERO3  # of its centre
    start: Vec3 = ZERO3  # of its swing
    progress: float = 1.0  # of that, and 1 while it is planted


@dataclass(slots=True)
class Crawl:
    """A crawl, from the pose that the body was lying in."""

    lying: list[Angles]  # by Joint
    offset: Vec3  # Root's translation at the start
    parts: list[Part]  # about the root's position

    left: Hand
    right: Hand
    pull: float  # the length of a stroke, > 0
    height: float  # of the root above the floor, once it is on its front

    # The driver's. Only it casts the feelers, but for the hands'.
    goal: Frame  # for the HumanoidRootPart
    heading: float  # rad about +Y: the way of the head
    tilt: Angles  # of the root at the start, as in a get-up's Key
    ground: float  # the height of the floor under the root
    floors: list[Feeler]  # ahead, behind, left and right
    walls: list[Feeler]  # to the ends of the body
    sides: list[Feeler]  # to where the arms would like to be
    slope: Vec2 = ZERO2  # studs that the floor rises for each one to the right, and backward
    turn: int = 0  # which half of the feelers is wanted next

    # The caller sets these before each tick.
    speed: float = 1.0  # studs/s, > 0
    walk: Vec2 = ZERO2  # of length 0 to 1
    drives: bool = False
    has_legs: bool = True  # whether the rig has them, so that they can bear on the floor
    feelers: list[Feeler] = field(default_factory=list)  # all of them, for it to cast

    share: float = 0.0  # how far it has left the pose that it lay in, 0 to 1
    arch: float = 0.0  # and then how far it has propped itself up
    is_ready: bool = False  # its hands are on the floor
    lead: float = 1.0  # the side of the hand that last left the floor
    way: Vec3 = ZERO3  # in which that one is reaching, a unit vector
    hauled: float = 0.0  # share of a stride that it has gone since then
    sway: float = 0.0  # -1 with the left arm out ahead, to 1 with the right
