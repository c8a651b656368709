"""What a body senses, what happens to it, and all that it remembers.

Lengths are real studs, whatever the character's size. In Luau a record's table grows by doubling,
so a field can cost nothing or a kilobyte. `benchmarks/run.py model` weighs a body.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from math import inf

from ..maths.frame import ORIGIN, Frame
from ..maths.rng import Rng
from ..maths.rotations import NO_ROTATION, NO_TURN, Angles, Turn
from ..maths.vectors import ZERO2, ZERO3, Rot, Vec2, Vec3
from ..rules.balance import Step
from ..skeleton.joints import NO_JOINT
from ..skeleton.limbs import Leg
from ..skeleton.pose import Part, Pose
from ..skeleton.skeleton import Skeleton
from .crawl_records import Crawl
from .nearby import Nearby
from .r6_records import Blocks

COARSE_TICKS = 4  # a body that is seen from afar moves only this often


@dataclass(slots=True)
class Senses:
    """The world as it is before a tick. A mere flinch reads only `coarse`."""

    root: Frame = ORIGIN  # the HumanoidRootPart's CFrame
    velocity: Vec3 = ZERO3  # of the root, in the world, studs/s
    standing_height: float = 3.0  # HipHeight plus half the root's height, as they are now
    airborne: bool = False
    left_floor: float | None = None  # world height of the floor under that foot's probe, if any
    right_floor: float | None = None
    floor_spin: float = 0.0  # rad/s about +Y
    wall_distance: float = inf  # from the root's centre to the nearest wall
    wall_normal: Vec2 = ZERO2  # out of that wall, in the world; a unit vector
    drift: Vec3 = ZERO3  # where this world's origin is in the real one
    coarse: bool = False  # seen only from afar: it moves less often, and its ankles not at all


@dataclass(frozen=True, slots=True)
class Strike:
    """Where and how hard a hit lands."""

    joint: int  # the Joint whose child was struck
    direction: Vec3  # in which the hit travels, in the HumanoidRootPart's space; unit or zero
    point: Vec3  # in the struck part's space; zero is its centre
    intensity: float = 1.0  # >= 0


class Phase(IntEnum):
    """What moves the body. Flinches play over all of them."""

    ANIMATED = 0  # the game's own animation
    STUMBLING = 1
    SETTLING = 2  # steadying itself after a stumble with no fall
    LIMP = 3
    RISING = 4
    SLIDING = 5  # driven back on its feet by a move
    FLYING = 6  # launched by one
    CRAWLING = 7


@dataclass(slots=True)
class Foot:
    """One foot. Unless marked as in the world, places are in the HumanoidRootPart's space."""

    side: float  # -1 left, 1 right
    leg: Leg
    probe: Vec2 = ZERO2  # the world point under which the next tick wants the floor's height
    landed: bool = False  # on this very tick
    leeway: float = inf  # how much further its hip can travel before its shin or a joint objects
    home: bool = True  # it stands where the rest pose has it, and moves with the root
    place: Vec2 = ZERO2  # of the ankle
    rise: float = 0.0  # of the ankle, above its height at rest
    yaw: float = 0.0  # rad
    rock: float = 0.0  # the sine of its tilt: above 0 on its toes, and below on its heel
    hip: Vec3 = ZERO3  # where its hip is, before the pelvis drops
    knee: Turn = NO_TURN  # from its thigh to its shin, as last posed
    buckle: float = 0.0  # rad by which a hit has bent the knee's spring, <= 0
    give: float = 0.0  # share of its length that the leg has lost to that
    ground: float = 0.0  # the height that it stands on, in the world

    air_ticks: int = 0  # until it lands; 0 while it is planted, at its probe
    slack: float = 0.0  # ticks for which it can stay planted; negative if it cannot
    step: Step = Step.CLEAN
    progress: float = 0.0  # of the swing, 0 to 1
    arc: float = 0.0  # height of the swing
    arc_height: float = 0.0  # how much of `rise` is that, which its knee may hold back
    start: Vec2 = ZERO2  # of the swing
    aim: Vec2 = ZERO2
    stray: Vec2 = ZERO2  # how far this step misses its mark


@dataclass(slots=True)
class Gait:
    """What the two feet share."""

    heading: Turn = NO_TURN  # of the root, about +Y
    travel: Vec2 = ZERO2  # of the root in a tick, in its own space
    pace: float = 0.0  # the length of that
    hurried: bool = False  # too fast for the legs to keep up at their usual speed
    cued_steps: int = -1  # the balance model's count, when it last cued a step
    last_side: float = 1.0  # of the foot that lifted last


@dataclass(slots=True)
class Pelvis:
    """How the legs carry the pelvis."""

    rotation: Rot = NO_ROTATION  # of the Root joint
    yaw: float = 0.0  # rad, of that
    sag: float = 0.0  # rad of its roll that a buckling knee adds to the spring's
    crouch: float = 0.0  # how far it is dropped, at the least
    dip: float = 0.0  # how much of that is the last footfall's doing
    backing: bool = False  # the hips turn their back to the lurch, rather than their front
    struck: bool = False  # a hit has landed since the feet began to settle
    topple_progress: float = 0.0  # count of toppling pushes in a fall, plus a fraction of the next


@dataclass(slots=True)
class Sway:
    """The upper body's rhythms."""

    seconds: float = 0.0  # from a seeded start
    left_windmill: float = 0.0  # rad
    right_windmill: float = 0.0
    turn: int = 0  # moves since the spine and the arms got new goals
    shock: int = 0  # moves left for which the springs are too lively to coast
    alarm: float = 0.0  # 0 to 1: how wildly the arms are thrown
    recoil: float = 0.0  # seconds for which a stumble still shows where the last hit landed
    wound_side: float = 0.0  # above 0 if that was on the right, else the left


@dataclass(frozen=True, slots=True)
class Key:
    """One pose of a get-up."""

    tilt: Angles  # of the HumanoidRootPart: pitch, then roll, and last yaw about the spine
    joints: list[Angles]  # by Joint
    propped: float  # 1 if the upper body bears on the floor as well as the lower, else 0


@dataclass(slots=True)
class Rise:
    """A get-up."""

    goal: Frame  # for the HumanoidRootPart, in the world
    keys: list[Key]  # from the measured pose to standing
    heading: Turn  # about +Y
    offset: Vec3  # Root's translation at the start
    floor: float  # its height in the world
    parts: list[Part]  # about the root's position
    lean: float = 0.0  # rad of pitch added to the keys', so that both ends touch the floor


@dataclass(slots=True)
class Fall:
    """How a limp body is coping. In Luau it has 8 fields, so one more would double its size."""

    dead: bool = False
    life: float = 1.0  # share of LimpStrength that it still has, 0 to 1
    ease: float = 0.0  # what is left of the strength that it had on its feet, 0 to 1
    alert: float = 0.0  # 1 while it falls, fading to 0 once it is down
    flail: float = 0.0  # 1 while the ground is far off, else 0
    lopsided: float = 0.0  # -1 to 1, so that no two falls are alike and none is symmetrical
    floor: float = -inf  # the height of the last one that its driver found under it
    floored: bool = False  # its flight began on the floor


@dataclass(slots=True)
class Body:
    """One character. The engine reads `pose`, `rise.goal`, and each foot's `probe` and `landed`.

    In Luau it has 32 fields, so one more would add a kilobyte.
    """

    skeleton: Skeleton
    rng: Rng
    pose: Pose
    left: Foot
    right: Foot
    protected: list[bool]  # by Joint: hits neither move nor weaken it. Change it by `protect`
    injuries: list[float]  # by Region, 0 to 1
    phase: Phase = Phase.ANIMATED
    seconds: float = 0.0  # since the phase began
    duration: float = 0.0  # of a settle or a rise, seconds
    playing: bool = False  # False once ticks would change nothing but what `rest` does
    weight: float = 0.0  # of every joint, unless the arms need more to shield
    span: int = 1  # how many ticks the latest move stands for: 1, or COARSE_TICKS
    wait: int = 0  # ticks that a coarse body lets pass before it moves again

    pain: float = 0.0  # 0 to 1
    fatigue: float = 0.0  # 0 to 1
    unhealed: float = 0.0  # seconds since the hurts last faded
    hurt: bool = False  # some have yet to fade

    wound: int = NO_JOINT  # the part that was last struck, which a hand may go to
    clutch_seconds: float = 0.0  # left of that
    shield_seconds: float = 0.0
    shield_weight: float = 0.0  # 0 to 1
    threat: Vec2 = ZERO2  # the way that the expected hit travels, in the root's space

    pelvis: Pelvis = field(default_factory=Pelvis)
    gait: Gait = field(default_factory=Gait)
    sway: Sway = field(default_factory=Sway)
    fall: Fall = field(default_factory=Fall)
    rise: Rise | None = None  # from the start of a get-up until the next change of phase after it
    crawl: Crawl | None = None
    blocks: Blocks | None = None  # on R6, its real joints
    nearby: Nearby | None = None
