"""A body that changes hands and is thrown, and what the probes and the rate limit make of it."""

from dataclasses import dataclass

from ...model.character import bowling
from ...model.maths.rng import Rng, between
from ...model.maths.vectors import ZERO3, Vec3
from ...model.rules import bumps, impacts, probes, throws
from ...model.rules.facts import Facts
from ...model.sync import handover, humanoid_restore, rate_limit
from .dice import chance, new_dice, pick
from .tuning import Tuning

_TICKS = 300


@dataclass(slots=True)
class Owners:
    dice: Rng
    body: handover.Handover
    impact: impacts.LastImpact
    allowance: rate_limit.Allowance
    scale: float
    mover: bumps.Mover
    now: int = 0
    velocity: Vec3 = ZERO3
    action: handover.OwnershipAction = handover.OwnershipAction.KEEP
    restore: humanoid_restore.RestoreAction = humanoid_restore.RestoreAction.WAIT
    depth: float = 0.0
    believed: float = 0.0
    answers: int = 0  # a bit for each question


def start(seed: int, tuning: Tuning) -> Owners:
    dice = new_dice(seed)
    body = handover.new_handover()
    handover.set_assignable(body, chance(dice, 0.7), False)
    handover.change_owner(body, chance(dice, 0.5), 0)
    handover.begin_reaction(body, 0)
    allowance, scale = rate_limit.new_allowance(0), between(dice, 0.25, 3.0)
    return Owners(dice, body, impacts.no_impact_yet(), allowance, scale, bumps.new_mover())


def _vector(dice: Rng, most: float) -> Vec3:
    return Vec3(between(dice, -1.0, 1.0), between(dice, -1.0, 1.0), between(dice, -1.0, 1.0)) * most


def _throw(owners: Owners) -> None:
    dice, body, now = owners.dice, owners.body, owners.now
    if chance(dice, 0.03):
        handover.add_throw(
            body, throws.throw_to_scale(_vector(dice, 120.0), Facts(scale=owners.scale), 150.0), now
        )
    if chance(dice, 0.02):
        handover.add_throw(body, throws.exact_throw(_vector(dice, 120.0), owners.scale, 150.0), now)
    owners.action = handover.review(body, chance(dice, 0.99), chance(dice, 0.2), now)
    if owners.action != handover.OwnershipAction.KEEP:
        body.is_lent = owners.action == handover.OwnershipAction.LEND and chance(dice, 0.8)
        handover.change_owner(body, body.is_lent or chance(dice, 0.1), now)
    if chance(dice, 0.05):  # as after a hitch
        body.throw_tick -= 130
    throw = handover.send_throw(body, owners.velocity, now)
    if throw is not None and chance(dice, 0.7):
        owners.velocity += throws.change_from(throw, owners.velocity)
    elif chance(dice, 0.05):
        launch = throws.Launch(_vector(dice, 20.0), ZERO3.level(), body.throw)
        owners.velocity = throws.launch_velocity(launch, owners.velocity.y)


def _ask(owners: Owners) -> None:
    dice, now, scale = owners.dice, owners.now, owners.scale
    owners.depth = probes.floor_depth(3.0 * scale, between(dice, 0.0, 3.0), scale)
    owners.believed = probes.believed_share(between(dice, 0.0, 400.0), probes.TOP_FLOOR_SPEED)
    owners.answers = 0
    for answer in [
        handover.has_room(pick(dice, 60), 50.0),
        handover.can_drive(pick(dice, 10), 8.0, owners.body.since - 280, now),
        impacts.judge(owners.impact, between(dice, 0.0, 60.0), _vector(dice, 1.0), scale, now),
        impacts.believed_tick(pick(dice, 400), now) < now,
        handover.may_loosen(owners.body, owners.body.since, now),
        impacts.is_within_lag_range(owners.depth * 4.0, owners.velocity.length(), scale),
        impacts.has_decelerated(owners.velocity, owners.body.thrown_from),
        handover.may_assign(owners.body, now % 2 == 0, now % 3 > 0, owners.body.pinned),
        probes.is_wall(between(dice, -1.0, 1.0)),
        probes.may_be_sunk(owners.velocity.y),
        probes.is_teleport(between(dice, 0.0, 30.0), scale),
        rate_limit.spend(owners.allowance, pick(dice, 70), now),
    ]:
        owners.answers = 2 * owners.answers + (1 if answer else 0)


def step(owners: Owners, tuning: Tuning) -> bool:
    dice, body = owners.dice, owners.body
    owners.now += 1
    if chance(dice, 0.1 if body.pinned else 0.015):
        pinned = not body.pinned and chance(dice, 0.6)
        handover.set_assignable(body, not pinned and chance(dice, 0.7), pinned)
    if chance(dice, 0.005 if body.is_reachable else 0.01):
        body.is_reachable = not body.is_reachable
    if chance(dice, 0.01):  # the engine or the game changes the owner
        body.is_lent = False
        handover.change_owner(body, not body.on_client, owners.now)
    if owners.now < _TICKS - 90:
        _throw(owners)
    elif chance(dice, 0.1):
        owners.action = handover.end_reaction(body, owners.now)
    else:
        if chance(dice, 0.02):
            body.confirmed_tick = owners.now - pick(dice, 40)
        is_disabled, has_health = chance(dice, 0.9), chance(dice, 0.99)
        owners.restore = humanoid_restore.review_restore(body, is_disabled, has_health, owners.now)
    bowling.credit_throw(owners.mover, body)
    _ask(owners)
    return owners.now < _TICKS
