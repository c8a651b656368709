"""A crawl: the body rolls to its front, lifts its chest, and hauls its trailing legs along."""

from math import inf

from ..maths.arithmetic import HALF_PI, lerp, smoothstep
from ..maths.clock import TICK
from ..maths.frame import Frame, rotation_of
from ..maths.rng import draw
from ..maths.rotations import NO_ANGLES, NO_ROTATION, Angles
from ..maths.vectors import ZERO3, Rot, Vec3
from ..skeleton.joints import JOINTS, LEFT_ARM, RIGHT_ARM, Arm, Joint, Row
from ..skeleton.pose import Part, Pose, new_parts, place_parts
from ..skeleton.segments import CHEST, FOOT, HEAD, SHIN, THIGH
from . import arm_ik, crawl_hands, crawl_path, r6, r6_rises
from .crawl_path import GATHER_SECONDS, ROLL_SECONDS
from .crawl_records import Crawl, Feeler, Hand
from .r6_limbs import put
from .r6_records import Block, Blocks
from .records import Body, Senses
from .springs import run_springs, still

_PRONE = rotation_of(Angles(-HALF_PI, 0.0, 0.0))
_ON_ITS_FRONT = 0.6  # the upward part of the root's back vector
_CLEARANCE = 0.06  # block-rig studs under the body, so that it does not grind on the floor
_TOES_GIVE = 0.15  # block-rig studs into it
_ARCH_SECONDS = 0.3
_ARM_GIVES = 0.6  # share of its thickness that an arm is taken to yield, as the body rolls over it
_SWAY_SECONDS = 0.06

# Rad: a base, and a share of the sway. Limbs are as on the right, with that arm out ahead.
_WAIST = Angles(0.42, 0.0, 0.0)
_WAIST_SWAY = Angles(0.0, 0.1, 0.13)
_NECK = Angles(0.5, 0.0, 0.0)
_NECK_SWAY = Angles(0.0, -0.1, -0.13)
_HIP = Angles(-0.04, -0.15, 0.14)
_HIP_DRAWN_UP = Angles(0.0, -0.55, 0.4)
_KNEE = Angles(-0.12, 0.0, 0.0)
_KNEE_DRAWN_UP = Angles(-0.8, 0.0, 0.0)
_POINTED_TOES = Angles(-0.9, 0.0, 0.0)
_ELBOW_WAY = Vec3(0.75, -0.65, 0.0)  # in the chest's space: outward, and toward the feet
_R6_ARM_BACK = Vec3(0.0, -0.6, -0.8)  # in the torso's: the way that the back of an arm faces
_R6_HIP = Angles(-0.34, 0.0, 0.09)  # undoes the torso's share of the waist
_R6_HIP_DRAWN_UP = Angles(-0.1, 0.0, 0.3)
_PALM = 0.46  # hand widths from the floor to its centre
_R6_PALM = 0.62  # an R6 arm meets the floor with a corner


def _goal_of(row: Row, sway: float, is_r6: bool) -> Angles:
    """The pose of all but the arms. The leg on the side of the arm that pulls is drawn up."""
    drawn_up = smoothstep(-sway * row.side / 0.8)
    if row.segment is CHEST:
        return _WAIST + _WAIST_SWAY * sway
    if row.segment is HEAD:
        return _NECK + _NECK_SWAY * sway
    if row.segment is THIGH and is_r6:
        return (_R6_HIP + _R6_HIP_DRAWN_UP * drawn_up).on_side(row.side)
    if row.segment is THIGH:
        return (_HIP + _HIP_DRAWN_UP * drawn_up).on_side(row.side)
    if row.segment is SHIN and not is_r6:
        return _KNEE + _KNEE_DRAWN_UP * drawn_up
    return _POINTED_TOES if row.segment is FOOT else NO_ANGLES


def _pose_trunk(body: Body, lying: list[Angles], share: float, arch: float, sway: float) -> None:
    """A flinch of the waist or the neck rides along."""
    for row in JOINTS:
        drive = body.pose.joints[row.joint]
        goal = _goal_of(row, sway, body.skeleton.is_r6) * (share * arch)
        goal += lying[row.joint] * (1.0 - share)
        if drive.awake and row.upper and not row.arm:
            drive.angles += goal - drive.goal
        else:
            drive.angles = goal
            still(drive)
        drive.goal = goal
    run_springs(body)


def _place(body: Body, parts: list[Part], rotation: Rot) -> Part:
    """Places the parts about the root's position, and returns the one that the arms hang from."""
    if body.blocks is None:
        place_parts(parts, Frame(ZERO3, rotation), body.pose.offset)
        return parts[Joint.WAIST]
    r6_rises.place_parts(parts, body.blocks, rotation)
    return parts[0]


def _depth(body: Body, parts: list[Part], with_arms: bool, with_legs: bool) -> float:
    """How far the placed parts reach below the root. Toes may dig in."""
    lowest, is_r6 = inf, body.skeleton.is_r6
    for part in parts:
        give = _TOES_GIVE * body.skeleton.scale if part.row.segment is FOOT and not is_r6 else 0.0
        if (with_arms or not part.row.arm) and (with_legs or not part.row.leg):
            lowest = min(lowest, part.underside + give)
    return -lowest


def _shoulder(body: Body, arm: Arm) -> Vec3:
    """Where an arm turns, in the space of the part that it hangs from."""
    if body.blocks is None:
        return body.skeleton.bones[arm.shoulder].in_parent
    block = body.blocks.left_arm if arm.side < 0.0 else body.blocks.right_arm
    return block.bone.in_parent - block.bone.in_child + Vec3(0.0, 0.25 * block.bone.size.y, 0.0)


def _new_hand(body: Body, arm: Arm, chest: Frame, height: float) -> tuple[Hand, float]:
    """Takes the chest as it is in the root's space. Returns the length of a stroke too."""
    size, hanging = body.skeleton.bones[arm.wrist].size, arm_ik.hand_at_rest(body.skeleton, arm)
    shoulder = chest * _shoulder(body, arm)
    palm = (_R6_PALM if body.skeleton.is_r6 else _PALM) * max(size.x, size.z)
    out = 0.0 if body.skeleton.is_r6 else arm.side * 0.5 * size.x
    ahead, pull = crawl_hands.stroke_of(hanging.length(), shoulder.z + height - palm, out)
    middle = Vec3(shoulder.x + out, shoulder.y + ahead, palm - height)
    stretch = Vec3(-0.3 * shoulder.x, 0.9 * hanging.length(), -0.5 * palm)
    overhead = Vec3(shoulder.x, shoulder.y, 0.0) + stretch
    return Hand(arm, middle, overhead, stretch, palm, Feeler()), pull


def new_crawl(body: Body, senses: Senses, lying: Pose) -> Crawl:
    """Measures the body as it will lie on its front, and starts from the pose that it is in."""
    root, skeleton, blocks, offset = senses.root, body.skeleton, body.blocks, body.pose.offset
    angles: list[Angles] = []
    for drive in lying.joints:
        angles.append(drive.angles)
    parts = new_parts(skeleton, body.pose) if blocks is None else r6_rises.new_parts(blocks)
    body.pose.offset = ZERO3
    _pose_trunk(body, angles, 1.0, 1.0, 0.0)
    if blocks is not None:
        r6.follow(body, blocks, 1.0)
    _place(body, parts, _PRONE)
    height = _depth(body, parts, False, True) + _CLEARANCE * skeleton.scale
    chest = _place(body, parts, NO_ROTATION)
    left, left_pull = _new_hand(body, LEFT_ARM, chest.frame, height)
    right, right_pull = _new_hand(body, RIGHT_ARM, chest.frame, height)

    pull, width = min(left_pull, right_pull), 0.5 * chest.bone.size.x
    front = max(right.middle.y + 0.5 * pull + right.palm, 2.4 * skeleton.scale)
    heading, tilt = crawl_path.prone_tilt(root.rotation)
    crawl = Crawl(
        lying=angles,
        offset=offset,
        parts=parts,
        left=left,
        right=right,
        pull=pull,
        height=height,
        goal=root,
        heading=heading,
        tilt=tilt,
        ground=root.position.y - height if senses.left_floor is None else senses.left_floor,
        floors=crawl_path.new_floors(skeleton.scale),
        walls=crawl_path.new_walls(1.2 * width, front, 1.1 * skeleton.height),
        sides=crawl_path.new_sides(right.middle.x + 1.6 * right.palm, front),
        lead=1.0 if draw(body.rng) < 0.5 else -1.0,
    )
    crawl.feelers = [left.floor, right.floor]
    for feelers in [crawl.floors, crawl.walls, crawl.sides]:
        for feeler in feelers:
            crawl.feelers.append(feeler)
    return crawl


def _reach(body: Body, crawl: Crawl, hand: Hand, to_hand: Vec3) -> None:
    arm, drives, share = hand.arm, body.pose.joints, crawl.share
    elbow_way = Vec3(arm.side * _ELBOW_WAY.x, _ELBOW_WAY.y, _ELBOW_WAY.z)
    swing, bend = arm_ik.reach(body.skeleton, arm, to_hand, elbow_way)
    drives[arm.shoulder].angles += swing * share
    drives[arm.elbow].angles += bend * share


def _reach_stiffly(block: Block, shoulder: Vec3, to_hand: Vec3, share: float) -> None:
    """An R6 arm points at its hand's place, and slides along itself until its end is there."""
    size = block.bone.size
    rotation = arm_ik.pointing(Vec3(0.0, -1.0, 0.0), to_hand, _R6_ARM_BACK)
    centre = shoulder + to_hand + rotation.up * (0.45 * size.y)
    slide = centre + rotation * block.bone.in_child - block.bone.in_parent
    angles = block.first_angles * (1.0 - share) + arm_ik.exact_angles(rotation) * share
    put(block, angles, block.first_slide * (1.0 - share) + slide * share)


def _pose_arm(body: Body, crawl: Crawl, hand: Hand, chest: Frame, blocks: Blocks | None) -> None:
    shoulder = _shoulder(body, hand.arm)
    to_hand = chest.rotation.inverse() * (hand.place - chest.position) - shoulder
    if crawl.share < 1.0:  # from a chest that is still twisted, the arm's angles could flip over
        to_hand = hand.stretch + (to_hand - hand.stretch) * (crawl.share * crawl.share)
    if blocks is None:
        _reach(body, crawl, hand, to_hand)
    else:
        block = blocks.left_arm if hand.arm.side < 0.0 else blocks.right_arm
        _reach_stiffly(block, shoulder, to_hand, crawl.share)


def _roll(body: Body, crawl: Crawl, root: Frame) -> None:
    """It props itself up only once the root has turned over, which an onlooker sees late."""
    turned = smoothstep(root.rotation.back.y / _ON_ITS_FRONT)
    crawl.share = smoothstep(body.seconds / GATHER_SECONDS)
    arch = min(turned, crawl.arch + float(body.span) * TICK / _ARCH_SECONDS)
    crawl.arch = max(crawl.arch, arch)
    crawl_hands.carry(crawl, root, body.skeleton.scale)
    crawl.is_ready = crawl.arch == 1.0 and body.seconds >= ROLL_SECONDS


def crawl_on(body: Body, senses: Senses, crawl: Crawl) -> None:
    """Poses the body on the sensed root, and on the driver sets the root's goal."""
    root, scale, seconds = senses.root, body.skeleton.scale, float(body.span) * TICK
    if crawl.is_ready:
        crawl_hands.haul(crawl, senses, scale, seconds)
    else:
        _roll(body, crawl, root)
    ease = min(1.0, seconds / _SWAY_SECONDS)
    crawl.sway = lerp(crawl.sway, crawl_hands.sway_of(crawl, root), ease)
    body.pose.offset = crawl.offset * (1.0 - crawl.share)
    _pose_trunk(body, crawl.lying, crawl.share, crawl.arch, crawl.sway)
    if body.blocks is not None:
        r6.follow(body, body.blocks, crawl.share)
    chest = _place(body, crawl.parts, root.rotation).frame
    chest = Frame(root.position + chest.position, chest.rotation)
    _pose_arm(body, crawl, crawl.left, chest, body.blocks)
    _pose_arm(body, crawl, crawl.right, chest, body.blocks)

    if crawl.drives:
        rotation, height = crawl_path.turn_over(crawl, body.seconds), crawl.height
        if not crawl.is_ready:
            _place(body, crawl.parts, rotation)
            depth = lerp(
                _depth(body, crawl.parts, True, crawl.has_legs),
                _depth(body, crawl.parts, False, crawl.has_legs),
                _ARM_GIVES,
            )
            height = lerp(depth, height, crawl.arch * crawl.share)
        crawl_path.steer(crawl, senses, rotation, height, scale, seconds)
