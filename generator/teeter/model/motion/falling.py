"""A limp body that is still alive: it reaches for the ground, spares its head, and then lets go.

Physics moves the body. All that this does is set each joint's goal and strength, from the way that
the root is tipping and moving and from how far below it the floor is.
"""

from math import inf, sqrt

from ..maths.arithmetic import TAU, clamp, cos, sin, smoothstep
from ..maths.clock import TICK
from ..maths.rng import between
from ..maths.rotations import Angles
from ..maths.vectors import ZERO2, Vec2, Vec3, raised
from ..skeleton.joints import LEFT_ARM, RIGHT_ARM, Arm, Joint
from ..skeleton.skeleton import BLOCK_HEIGHT
from ..tuning.tunings import Preset
from . import poses
from .arms import pose_arm
from .muscles import exert_limp
from .poses import LimbPose
from .records import Body, Fall, Foot, Phase, Senses
from .springs import aim

# Rad/s, on the block rig.
_TRIP = 3.0
_KEEL = 4.0  # with no speed to help; any less, and a squat body can end up kneeling
_STILL = 1.0  # block-rig studs/s

_EASE_SECONDS = 0.25  # for the strength that it had on its feet to go
_ALERT_SECONDS = 0.05  # to brace
_RELAX_SECONDS = 1.1  # to let go, once down
_FLAIL_SECONDS = 0.15  # to start or stop flailing

_WEAKENS = 0.7  # the alertness below which the upper body weakens
_SLUMPS = 0.2  # and below which it gives up its pose

# Block-rig studs, and studs/s.
_DOWN = 1.5  # a chest this near the floor has landed
_MOVING = 4.0  # and one this slow is not falling
_HIGH = 5.0  # above this, there may be time to flail
_FORESIGHT = 0.2  # seconds before landing at which flailing turns to reaching
_SURE_SPEED = 5.0  # a level speed that says as much about the way down as lying flat does

_HIGHEST_REACH = 1.4  # rad; a shoulder's socket twists no further
_WINDMILL = 2.2 * TAU  # rad/s
_OUT_OF_STEP = 1.3  # rad by which each arm's windmill is ahead or behind
_PEDAL = 1.37  # times the arms' rate, so that arms and legs never keep time


def toppling_spin(velocity: Vec2, facing: Vec2, scale: float) -> Vec2:
    """The X and Z of the spin, in rad/s in the world, that trips a body as it goes limp.

    It tips the way that it is moving, or else the way that it faces. That needs no muscles, which
    a Motor6D rig lacks.

    Add it once, about the centre of mass, to a body that goes limp from its feet: each part gains
    that angular velocity, and the linear velocity `spin:Cross(part.Position - centre)`.
    """
    way, rate = velocity, _TRIP
    if velocity.length() < _STILL * scale:
        way, rate = facing, _KEEL
    size = way.length()
    if size == 0.0:
        return ZERO2
    return -way.rightward() * (rate / (size * sqrt(scale)))


def set_dead(body: Body, dead: bool) -> None:
    """The dead save nothing: once limp, all their strength drains away. Call it at any time."""
    body.fall.dead = dead


def begin_fall(body: Body) -> None:
    """Call it before the phase changes. A body that is limp already carries on as it is."""
    if body.phase != Phase.LIMP:
        fall = body.fall
        strength = 0.0 if fall.dead and fall.life == 0.0 else 1.0  # a corpse that is woken has none
        fall.ease, fall.life, fall.alert, fall.flail = strength, strength, 0.0, 0.0
        fall.lopsided, fall.floor = between(body.rng, -1.0, 1.0), -inf
        body.pelvis.topple_progress = 0.0


def _judge(body: Body, senses: Senses) -> None:
    """Decides whether the body is falling, and whether the ground is far enough off to flail."""
    fall, scale, floor = body.fall, body.skeleton.scale, senses.left_floor
    # Wherever the root sits in the body, this is of the point where the block rig has it.
    chest = senses.root * Vec3(0.0, BLOCK_HEIGHT * scale - body.skeleton.height, 0.0)
    height = inf if floor is None else (chest.y - floor) / scale
    speed, descent = senses.velocity.length() / scale, max(0.0, -senses.velocity.y / scale)
    falling = height > _DOWN and (speed > _MOVING or fall.ease > 0.0) and not fall.dead
    aloft = falling and height > _HIGH + descent * _FORESIGHT

    seconds = float(body.span) * TICK
    alerted = seconds / _ALERT_SECONDS if falling else -seconds / _RELAX_SECONDS
    flailed, eased = seconds / _FLAIL_SECONDS, seconds / _EASE_SECONDS
    fall.alert = clamp(fall.alert + alerted, 0.0, 1.0)
    fall.flail = clamp(fall.flail + (flailed if aloft else -flailed), 0.0, 1.0)
    fall.life = clamp(fall.life + (-eased if fall.dead else eased), 0.0, 1.0)
    fall.ease = max(0.0, fall.ease - eased)


def _way_down(body: Body, senses: Senses) -> Vec2:
    """Which way the body will meet the ground, in its own space. Its length is 1 at the most."""
    rotation = senses.root.rotation
    lead = max(0.0, rotation.up.y) / (_SURE_SPEED * body.skeleton.scale)
    down = (rotation.inverse() * raised(senses.velocity.level() * lead, -1.0)).level()
    return down / max(0.5, down.length())


def _reach(body: Body, arm: Arm, down: Vec2, amount: float) -> None:
    flail, lopsided, outward = body.fall.flail, arm.side * body.fall.lopsided, arm.side * down.x
    pose = (
        poses.REACH
        + poses.REACH_AHEAD * max(0.0, -down.z)
        + poses.REACH_BEHIND * max(0.0, down.z)
        + poses.REACH_OWN_SIDE * max(0.0, outward)
        + poses.REACH_ACROSS * max(0.0, -outward)
        + poses.REACH_LOPSIDED * lopsided
    )
    if flail > 0.0:
        angle = body.seconds * _WINDMILL + arm.side * _OUT_OF_STEP + lopsided
        circling = poses.FLAIL + poses.FLAIL_SINE * sin(angle) + poses.FLAIL_COSINE * cos(angle)
        pose = pose.toward(circling, flail)
    swing = Angles(min(pose.swing.pitch, _HIGHEST_REACH), 0.0, pose.swing.roll)
    slump = poses.SLUMP_ARM + poses.SLUMP_ARM_LOPSIDED * lopsided
    pose_arm(body, arm, slump.toward(LimbPose(swing, pose.bend), amount))


def _tuck(body: Body, foot: Foot, down: Vec2, amount: float) -> None:
    flail, side, lopsided = body.fall.flail, foot.side, foot.side * body.fall.lopsided
    pose = (
        poses.TUCK
        + poses.TUCK_AHEAD * max(0.0, -down.z)
        + poses.TUCK_BEHIND * max(0.0, down.z)
        + poses.TUCK_LOPSIDED * lopsided
    )
    if flail > 0.0:
        angle = body.seconds * _WINDMILL * _PEDAL
        circling = poses.PEDAL_SINE * sin(angle) + poses.PEDAL_COSINE * cos(angle)
        pose = pose.toward(poses.PEDAL + circling * side, flail)
    pose = (poses.SLUMP_LEG + poses.SLUMP_LEG_LOPSIDED * lopsided).toward(pose, amount)
    aim(body.pose.joints[foot.leg.hip], pose.swing.on_side(side))
    aim(body.pose.joints[foot.leg.knee], Angles(-pose.bend, 0.0, 0.0))


def _curl(body: Body, down: Vec2, amount: float) -> None:
    lopsided, drives = body.fall.lopsided, body.pose.joints
    waist = (
        poses.CURL_WAIST_AHEAD * max(0.0, -down.z)
        + poses.CURL_WAIST_BEHIND * max(0.0, down.z)
        + poses.CURL_WAIST_RIGHT * down.x
    )
    neck = poses.CURL_NECK_RIGHT * down.x - poses.CURL_NECK_AHEAD * down.z
    aim(drives[Joint.WAIST], waist * amount + poses.SLUMP_WAIST_LOPSIDED * lopsided)
    aim(drives[Joint.NECK], neck * amount + poses.SLUMP_NECK_LOPSIDED * lopsided)


def _is_spent(fall: Fall) -> bool:
    return fall.alert == 0.0 and fall.ease == 0.0 and fall.life == (0.0 if fall.dead else 1.0)


def save_self(body: Body, senses: Senses, preset: Preset, retoned: bool) -> None:
    """Sets a limp body's goals and strengths. It looks for the floor under the root.

    The spine curls away from the ground and the limbs go out to meet it. As the body lets go, they
    sink into a lopsided slump. `retoned` says whether any joint's vigour has changed.
    """
    fall = body.fall
    body.left.probe = senses.root.position.level()
    body.right.probe = senses.root.position.level()
    was_spent = _is_spent(fall)
    _judge(body, senses)
    if was_spent and _is_spent(fall) and not retoned:
        return  # nothing would change

    # Root keeps its lean until the body is down, or it would stand the body up again.
    root = body.pose.joints[Joint.ROOT]
    aim(root, root.angles * max(fall.alert, fall.ease))

    # Once down, the legs go first. The rest holds its pose as it weakens, and so sinks gently.
    will, down = fall.life * preset.self_preservation, _way_down(body, senses)
    upper, legs = smoothstep(fall.alert / _SLUMPS) * will, smoothstep(2.0 * fall.alert - 1.0) * will
    _curl(body, down, upper)
    _reach(body, LEFT_ARM, down, upper)
    _reach(body, RIGHT_ARM, down, upper)
    _tuck(body, body.left, down, legs)
    _tuck(body, body.right, down, legs)

    firm = min(1.0, fall.alert / _WEAKENS)
    left_over = max(0.0, preset.muscle_strength - preset.limp_strength) * smoothstep(fall.ease)
    exert_limp(body, preset, left_over, firm * firm * will, legs)
