"""Retargets the virtual pose onto the six real joints of an R6 rig.

The torso takes the pelvis's turn and most of the waist's, about the hips. On its feet, each leg
reaches from there to where the steps have its foot. Otherwise it follows the virtual hip.
"""

from math import pi, sqrt

from ..maths.arithmetic import smoothstep, wrap_angle
from ..maths.clock import TICK
from ..maths.rotations import NO_ANGLES, Angles
from ..maths.vectors import ZERO3, Rot, Vec3, raised
from ..skeleton.joints import Joint
from ..skeleton.layouts import R6
from ..skeleton.pose import Pose, new_pose
from .r6_limbs import bend_arm, bend_leg, lift_arm, put, stand_leg, swing_arm, turned
from .r6_records import Block, Blocks
from .records import Body, Foot, Phase

_WAIST_SHARE = 0.7  # of the waist's turn that the torso takes
_CROUCH_SHARE = 0.8  # of the pelvis's drop, since a tilted leg stands on its edge

# Limbs of a limp body, as on the right. They lie flat, whichever way up it lands.
_SLACK_ARM = Angles(0.0, 0.0, 0.7)
_SLACK_LEG = Angles(0.0, 0.0, 0.15)
_SLUMP = 0.3  # rad

# Seconds.
_LIMBS_LET_GO = 0.4  # from the pose that a fall found to its own
_SLUMPS_IN = 0.2
_LEAN_HELD = 0.6  # for which the torso keeps its lean from the root, so as to be down first
_LEAN_FADES = 1.0
_TAKE_OFF = 0.1  # from the pose that a launch found to its own
_TAKE_UP = 0.3  # likewise for a get-up, or this share of a quick one


def _turn_torso(blocks: Blocks, angles: Angles, rotation: Rot, shift: Vec3) -> None:
    torso = blocks.torso
    torso.drive.angles, torso.drive.weight = angles, torso.source.weight
    blocks.pose.offset = shift + torso.seat - rotation * torso.seat


def _torso_angles(torso: Block) -> Angles:
    return torso.source.angles + torso.hinge.angles * _WAIST_SHARE


def _pose_above(body: Body, blocks: Blocks) -> None:
    put(blocks.head, blocks.head.source.angles, ZERO3)
    if body.span == 1:
        bend_arm(blocks.left_arm)
        bend_arm(blocks.right_arm)
    else:
        swing_arm(blocks.left_arm)
        swing_arm(blocks.right_arm)


def _reach(leg: Block, foot: Foot, hips: Vec3, torso: Rot) -> tuple[Vec3, float, float]:
    """From a hip to its sole, how far the leg's tilt raises that, and the drop that it needs."""
    size, virtual = leg.bone.size, foot.leg
    sole = raised(foot.place, virtual.home.y - virtual.sole + foot.rise)
    sole -= hips + torso * virtual.socket
    edge = 0.5 * (size.x * abs(sole.x) + size.z * abs(sole.z)) / size.y
    height = sqrt(max(0.0, size.y * size.y - sole.level().dot(sole.level())))
    return sole, edge, -sole.y - edge - height


def _clear_floor(body: Body, blocks: Blocks, sky: Vec3) -> None:
    """Keeps the hands out of the floor. `sky` is the way up, in the Torso's space."""
    torso, left, right = blocks.torso.bone, blocks.left_arm, blocks.right_arm
    centre = torso.in_parent.y + blocks.pose.offset.y - torso.in_child.dot(sky)
    floor = blocks.lowest + min(body.left.rise, body.right.rise) - centre
    if min(left.bone.in_parent.dot(sky), right.bone.in_parent.dot(sky)) < floor + blocks.reach:
        lift_arm(left, sky, floor)
        lift_arm(right, sky, floor)


def _stand(body: Body, blocks: Blocks) -> None:
    angles, offset = _torso_angles(blocks.torso), body.pose.offset
    rotation, hips = turned(angles), body.skeleton.pivots[Joint.ROOT] + raised(offset.level(), 0.0)
    left, left_edge, left_drop = _reach(blocks.left_leg, body.left, hips, rotation)
    right, right_edge, right_drop = _reach(blocks.right_leg, body.right, hips, rotation)
    drop = max(-_CROUCH_SHARE * offset.y, max(left_drop, right_drop))
    _turn_torso(blocks, angles, rotation, raised(offset.level(), -drop))
    _pose_above(body, blocks)

    inward = rotation.inverse()
    _clear_floor(body, blocks, inward.up)
    left = inward * raised(left.level(), left.y + drop)
    right = inward * raised(right.level(), right.y + drop)
    stand_leg(blocks.left_leg, left, inward.up, left_edge, body.left.yaw - angles.yaw)
    stand_leg(blocks.right_leg, right, inward.up, right_edge, body.right.yaw - angles.yaw)


def _remember(blocks: Blocks) -> None:
    """Notes the pose that a phase starts from."""
    for block in blocks.all:
        slide = block.slide
        block.first_angles, block.first_slide = block.drive.angles, Vec3(slide.x, slide.y, slide.z)
    blocks.torso.first_slide = blocks.pose.offset


def _ease(block: Block, share: float) -> None:
    """Takes a joint back toward the remembered pose, leaving this share of its own."""
    angles, slide = block.drive.angles, Vec3(block.slide.x, block.slide.y, block.slide.z)
    angles = block.first_angles * (1.0 - share) + angles * share
    put(block, angles, block.first_slide * (1.0 - share) + slide * share)


def _let_go(block: Block, slack: Angles, share: float) -> None:
    angles = slack.on_side(block.side)
    put(block, angles, block.seat - turned(angles) * block.seat)
    _ease(block, share)


def compute_socket_slack(elapsed: float) -> float:
    """Return the fraction of a limb's slide that remains `elapsed` seconds after going limp."""
    return 1.0 - smoothstep(elapsed / _LIMBS_LET_GO)


def _flail(block: Block, slack: Angles, amount: float, share: float) -> None:
    """Blends a limb that has just been posed with its slack pose."""
    angles = block.drive.angles * amount + slack.on_side(block.side) * (1.0 - amount)
    put(block, angles, block.seat - turned(angles) * block.seat)
    _ease(block, share)


def _flail_limbs(body: Body, blocks: Blocks) -> None:
    amount, share = body.fall.flail, smoothstep(body.seconds / _LIMBS_LET_GO)
    _let_go(blocks.head, NO_ANGLES, share)
    bend_arm(blocks.left_arm)
    bend_arm(blocks.right_arm)
    bend_leg(blocks.left_leg)
    bend_leg(blocks.right_leg)
    _flail(blocks.left_arm, _SLACK_ARM, amount, share)
    _flail(blocks.right_arm, _SLACK_ARM, amount, share)
    _flail(blocks.left_leg, _SLACK_LEG, amount, share)
    _flail(blocks.right_leg, _SLACK_LEG, amount, share)


def _slump(body: Body, blocks: Blocks) -> None:
    """Six upright boxes would stand for ever, so a torso with no lean is given one.

    Root stays rigid, and any change to it shoves the torso. So the lean fades only once it is down.
    """
    seconds = body.seconds / min(1.0, sqrt(body.skeleton.scale))  # a small body is down sooner
    torso, kept = blocks.torso, 1.0 - smoothstep((seconds - _LEAN_HELD) / _LEAN_FADES)
    lacking = max(0.0, _SLUMP - torso.first_angles.total()) * smoothstep(body.seconds / _SLUMPS_IN)
    slump = Angles(-lacking, 0.0, 0.5 * lacking * body.fall.lopsided)
    torso.drive.angles, torso.drive.weight = (
        (torso.first_angles + slump) * kept,
        torso.source.weight,
    )
    about_hips = Vec3(slump.roll, 0.0, -slump.pitch) * torso.seat.y
    blocks.pose.offset = (torso.first_slide + about_hips) * kept


def _fall(body: Body, blocks: Blocks) -> None:
    """Physics moves the limbs, so their pose shows only until it starts, or on a rigid body."""
    if body.fall.flail > 0.0:
        _flail_limbs(body, blocks)
    elif blocks.seconds < _LIMBS_LET_GO:
        share = smoothstep(body.seconds / _LIMBS_LET_GO)
        _let_go(blocks.head, NO_ANGLES, share)
        _let_go(blocks.left_arm, _SLACK_ARM, share)
        _let_go(blocks.right_arm, _SLACK_ARM, share)
        _let_go(blocks.left_leg, _SLACK_LEG, share)
        _let_go(blocks.right_leg, _SLACK_LEG, share)
    if blocks.seconds < _LEAN_HELD + _LEAN_FADES:
        _slump(body, blocks)


def follow(body: Body, blocks: Blocks, share: float) -> None:
    """Goes this share of the way from the remembered pose to one with no foot planted."""
    torso = blocks.torso
    angles = torso.first_angles * (1.0 - share) + _torso_angles(torso) * share
    _turn_torso(blocks, angles, turned(angles), body.pose.offset)
    _pose_above(body, blocks)
    bend_leg(blocks.left_leg)
    bend_leg(blocks.right_leg)
    if share < 1.0:
        blocks.pose.offset = torso.first_slide * (1.0 - share) + blocks.pose.offset * share
        for index in range(1, len(blocks.all)):
            _ease(blocks.all[index], share)


def pose_rising(body: Body, blocks: Blocks) -> None:
    """Poses the real joints on a tick of a get-up, which needs them to find the floor."""
    blocks.taken = smoothstep(body.seconds / (_TAKE_UP * min(body.duration, 1.0)))
    follow(body, blocks, blocks.taken)


def retarget(body: Body, blocks: Blocks) -> Pose:
    """The pose of the real joints, as the body now is."""
    phase, since = body.phase, body.seconds - blocks.seconds
    if phase != blocks.phase or since < 0.0:
        _remember(blocks)
        blocks.phase, blocks.seconds = phase, 0.0
    elif body.span > 1 and body.playing and since < (body.span - body.wait - 0.5) * TICK:
        return blocks.pose  # seen from afar, it has made no move since it was last posed

    if not body.playing:
        blocks.pose.offset = ZERO3
        for block in blocks.all:
            put(block, NO_ANGLES, ZERO3)
    elif phase == Phase.LIMP:
        _fall(body, blocks)
    elif phase == Phase.FLYING:
        follow(body, blocks, smoothstep(body.seconds / _TAKE_OFF))
    elif phase not in (Phase.RISING, Phase.CRAWLING):
        _stand(body, blocks)
    blocks.seconds = body.seconds
    return blocks.pose


def _least(angles: Angles) -> Angles:
    """The smaller of the two sets of angles that make a rotation: the shorter way home."""
    pitch, roll = wrap_angle(angles.pitch + pi), wrap_angle(angles.roll + pi)
    other = Angles(pitch, wrap_angle(pi - angles.yaw), roll)
    return other if other.squared() < angles.squared() else angles


def take_up(blocks: Blocks, real: Pose) -> Pose:
    """Starts from a pose that was measured on the real joints, and returns the virtual one."""
    virtual = new_pose()
    for index, piece in enumerate(R6.pieces):
        angles, slide = _least(real.joints[piece.joint].angles), real.slides[piece.joint]
        virtual.joints[piece.joint].angles = angles
        put(blocks.all[index], angles, ZERO3 if index == 0 else Vec3(slide.x, slide.y, slide.z))
    torso = blocks.torso
    virtual.offset = real.offset - torso.seat + turned(torso.drive.angles) * torso.seat
    blocks.pose.offset, blocks.taken = real.offset, 0.0
    blocks.phase, blocks.seconds = Phase.RISING, 0.0
    _remember(blocks)
    return virtual
