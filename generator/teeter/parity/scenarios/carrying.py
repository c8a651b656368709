"""A character that is held, carried, hit and let go, and a peer that follows its grip."""

from dataclasses import dataclass, replace

from ...model.character import grips, hits, holds, reactions
from ...model.character.character import Character, is_silent, mode_name, new_character
from ...model.character.events import Event
from ...model.character.step import step as step_character
from ...model.maths.clock import TICK
from ...model.maths.rng import Rng, between
from ...model.maths.vectors import ZERO3, Vec3
from ...model.rules.facts import Facts, new_facts
from ...model.rules.throws import Throw
from ...model.tuning.rulebook import Rulebook
from ...model.tuning.settings import Settings
from ...model.tuning.tunings import Reaction
from .dice import chance, new_dice, pick
from .tuning import Tuning, rulebook_of

_TICKS = 200


@dataclass(slots=True)
class Carrying:
    dice: Rng
    character: Character
    facts: Facts
    chase: grips.Chase
    events: list[Event]  # of this tick
    now: int = 0
    name: str = ""
    part: Vec3 = ZERO3
    speed: float = 0.0
    is_parted: bool = False
    is_silent: bool = False
    can_carry: bool = False
    must_fetch: bool = False
    is_within_reach: bool = False


def start(seed: int, tuning: Tuning) -> Carrying:
    character = new_character(Rulebook(Settings(), []))
    return Carrying(new_dice(seed), character, new_facts(), grips.new_chase(ZERO3, None), [])


def _vector(dice: Rng, most: float) -> Vec3:
    return Vec3(between(dice, -1.0, 1.0), between(dice, -1.0, 1.0), between(dice, -1.0, 1.0)) * most


def _call(carrying: Carrying, tuning: Tuning, rules: Rulebook) -> list[Event]:
    dice, character, facts, now = carrying.dice, carrying.character, carrying.facts, carrying.now
    call = pick(dice, 20)
    if call < 3:
        facts.has_rig = chance(dice, 0.9)
        return holds.take_hold(character, chance(dice, 0.5), facts, rules, now)
    if call < 7 and character.holds > 0:
        velocity: Vec3 | None = _vector(dice, 200.0) if chance(dice, 0.5) else None
        return holds.let_go(character, character.grips > 0, velocity, facts, rules, now)
    if call == 7:
        hit = hits.Hit(replace(tuning.impact, reaction=Reaction.LAUNCH, height=3.0))
        _, events = hits.land_hit(character, hit, facts, rules, now)
        return events
    if call in (10, 11):
        pellet = hits.Hit(tuning.impact, intensity=between(dice, 0.0, 2.0), joint=pick(dice, 15))
        _, events = hits.land_hit(character, pellet, facts, rules, now)
        return events
    if call == 8:
        facts.has_health = True
        return reactions.reset(character, now)
    if call == 9 and chance(dice, 0.5):
        facts.has_health = False
        speed, height = between(dice, 0.0, 1.5), between(dice, 0.0, 2.5)
        throw: Throw | None = Throw(_vector(dice, 40.0), 150.0) if chance(dice, 0.3) else None
        original = reactions.Original(False, speed, height, throw)
        return reactions.lie_dead(character, original, facts, now)
    return step_character(character, facts, rules, now)


def _follow(carrying: Carrying) -> None:
    dice = carrying.dice
    point = carrying.chase.point + _vector(dice, 30.0 if chance(dice, 0.05) else 0.3)
    if chance(dice, 0.05):
        carrying.chase = grips.new_chase(point, carrying.chase)
    chase = carrying.chase
    goal, speed, is_parted = grips.pull(chase, point, carrying.part, 1.0, TICK)
    carrying.speed, carrying.is_parted = speed, is_parted
    carrying.part += (goal - carrying.part) * between(dice, 0.0, 1.0)
    if carrying.character.grips > 0:
        grips.look_on(chase, point, carrying.part, TICK)
    else:
        grips.look_after(chase, carrying.part, TICK)


def step(carrying: Carrying, tuning: Tuning) -> bool:
    character = carrying.character
    carrying.now, carrying.facts.has_rig = carrying.now + 1, True
    carrying.events = _call(carrying, tuning, rulebook_of(tuning, Settings()))
    _follow(carrying)
    carrying.name, carrying.is_silent = mode_name(character), is_silent(character)
    carrying.can_carry = holds.can_carry(character, carrying.facts.has_health)
    carrying.must_fetch = holds.must_fetch(carrying.chase.point.length(), 0, carrying.now)
    floor_depth = grips.compute_floor_depth(carrying.part.y)
    if grips.is_above_floor(carrying.part.x, carrying.part.y):
        floor_depth = -floor_depth
    carrying.is_within_reach = grips.is_within_reach(floor_depth, 1.0)
    return carrying.now < _TICKS
