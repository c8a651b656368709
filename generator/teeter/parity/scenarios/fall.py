"""A limp body that tumbles, lands, is thrown again and may die."""

from dataclasses import dataclass

from ...model.character.posing import new_senses
from ...model.maths.clock import TICK
from ...model.maths.frame import Frame, rotation_of, upright
from ...model.maths.rng import Rng, between
from ...model.maths.rotations import Angles
from ...model.maths.vectors import ZERO2, ZERO3, Vec2, Vec3
from ...model.motion import body as motion
from ...model.motion import falling
from ...model.motion.r6 import compute_socket_slack
from ...model.motion.records import Body, Senses
from ...model.motion.toppling import update_toppling
from ...model.rules.facts import new_facts
from ...model.rules.throws import Launch
from ...model.skeleton.skeleton import block_skeleton
from .dice import chance, new_dice
from .tuning import Tuning

_TICKS = 130
_GRAVITY = 196.2


@dataclass(slots=True)
class Tumble:
    dice: Rng
    body: Body
    senses: Senses
    spin: Vec2 = ZERO2
    ticks: int = 0
    push: Launch | None = None
    socket_slack: float = 0.0


def _throw(tumble: Tumble) -> None:
    dice, senses = tumble.dice, tumble.senses
    speed = 0.0 if chance(dice, 0.25) else 25.0
    x, z = between(dice, -speed, speed), between(dice, -speed, speed)
    senses.velocity = Vec3(x, between(dice, -20.0, 80.0), z)
    senses.left_floor = None if chance(dice, 0.2) else 0.0
    facing = ZERO2 if chance(dice, 0.2) else Vec2(between(dice, -1.0, 1.0), -1.0)
    tumble.spin = falling.toppling_spin(Vec2(x, z), facing, tumble.body.skeleton.scale)
    motion.begin_limp(tumble.body)


def _step_standing(tumble: Tumble) -> None:
    """Step the toppling rule as if the body were at rest on its feet on most ticks."""
    senses, facts = new_senses(), new_facts()
    senses.root = upright(Vec3(0.0, senses.standing_height, 0.0), between(tumble.dice, -3.0, 3.0))
    senses.left_floor = None if chance(tumble.dice, 0.02) else 0.0
    facts.scale = tumble.body.skeleton.scale
    tumble.push = update_toppling(tumble.body, senses, facts, 0, TICK)


def start(seed: int, tuning: Tuning) -> Tumble:
    dice = new_dice(seed)
    body = motion.new_body(block_skeleton(between(dice, 0.5, 3.0)), seed)
    tumble = Tumble(dice, body, new_senses())
    tumble.senses.root = Frame(Vec3(0.0, body.skeleton.height, 0.0))
    tumble.senses.coarse = chance(dice, 0.2)
    _throw(tumble)
    return tumble


def step(tumble: Tumble, tuning: Tuning) -> bool:
    body, senses, root = tumble.body, tumble.senses, tumble.senses.root
    if chance(tumble.dice, 0.005):
        _throw(tumble)
    if chance(tumble.dice, 0.005):
        falling.set_dead(body, not body.fall.dead)

    senses.velocity -= Vec3(0.0, _GRAVITY * TICK, 0.0)
    height, lowest = root.position.y + senses.velocity.y * TICK, 0.5 * body.skeleton.scale
    rotation = root.rotation
    if height > lowest:
        rotation @= rotation_of(Angles(tumble.spin.x, 0.0, tumble.spin.z) * TICK)
    else:
        senses.velocity = ZERO3
    senses.root = Frame(Vec3(0.0, max(height, lowest), 0.0), rotation)

    motion.tick(body, senses, tuning.preset, None)
    _step_standing(tumble)
    tumble.socket_slack = compute_socket_slack(body.seconds)
    tumble.ticks += 1
    return tumble.ticks < _TICKS
