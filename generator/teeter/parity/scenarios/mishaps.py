"""A character that is watched: it jumps, rides lifts, drops, swims, and has things thrown at it."""

from dataclasses import dataclass, replace

from ...model.character import bowling, following, long_falls, moves, playback, reactions
from ...model.character.character import Character, may_be_lent, new_character
from ...model.character.modes import Mode
from ...model.character.posing import new_senses
from ...model.character.step import step as step_character
from ...model.maths.clock import TICK
from ...model.maths.frame import Frame, rotation_of
from ...model.maths.rng import Rng, between
from ...model.maths.rotations import Angles
from ...model.maths.vectors import ZERO3, Vec2, Vec3
from ...model.motion import body as motion
from ...model.motion.records import Body, Senses
from ...model.rules import bumps, clearance, drops, floors
from ...model.rules.facts import Facts
from ...model.rules.shove import Shove
from ...model.skeleton.pose import new_pose
from ...model.skeleton.skeleton import block_skeleton
from ...model.tuning.rulebook import NamedPreset, Rulebook
from ...model.tuning.settings import Settings
from ...model.tuning.tunings import Reaction
from .dice import chance, new_dice, pick
from .tuning import Tuning

_GRAVITY = 196.2
_FALLS_UNTIL = 260
_TICKS = 460


@dataclass(slots=True)
class Mishaps:
    dice: Rng
    character: Character
    facts: Facts
    shown: playback.Shown
    body: Body
    senses: Senses
    drop: drops.Drop
    mover: bumps.Mover
    height: float = 0.0
    climb: float = 0.0
    now: int = 0
    answer: Vec3 = ZERO3
    is_snagged: bool = False
    clearance: float = 0.0
    hop: float = 0.0
    answers: int = 0  # a bit for each question


def start(seed: int, tuning: Tuning) -> Mishaps:
    dice, character = new_dice(seed), new_character(_rules(tuning))
    body, drop = motion.new_body(block_skeleton(1.0), seed), drops.new_drop(0.0, 0)
    shown = playback.new_shown()
    return Mishaps(dice, character, Facts(), shown, body, new_senses(), drop, bumps.new_mover())


def _rules(tuning: Tuning) -> Rulebook:
    settings = Settings(fall_speed=50.0, knock_over_speed=20.0)
    return Rulebook(settings, [NamedPreset("Default", tuning.preset)])


def _vector(dice: Rng, most: float) -> Vec3:
    x, y = between(dice, -most, most), between(dice, -most, most)
    return Vec3(x, y, between(dice, -most, most))


def _note(run: Mishaps, answer: bool) -> None:
    run.answers = (2 * run.answers + (1 if answer else 0)) % 65536


def _drop(run: Mishaps, rules: Rulebook) -> None:
    """Stands, jumps, rides a lift down, is teleported, and then falls off it."""
    character, facts, now = run.character, run.facts, run.now
    if now == 20:
        run.climb = between(run.dice, 40.0, 60.0)
    elif now == 55:
        run.climb = -between(run.dice, 5.0, 30.0)
    elif now == 90:
        run.height += 100.0
    elif 20 < now < 55 or now > 110:
        run.climb -= _GRAVITY * TICK
    run.height += run.climb * TICK
    facts.floor.found, facts.velocity = now < 110, Vec3(0.0, run.climb, 0.0)
    facts.altitude = max(0.0, run.height + 150.0)
    is_held_up = 76 < now < 88  # its packets are
    drops.follow(run.drop, run.drop.height if is_held_up else run.height, run.climb, _GRAVITY, now)
    _note(run, drops.is_nearly_long(run.drop, _GRAVITY, 50.0))
    _note(run, drops.is_sinking(between(run.dice, 0.0, 0.1), between(run.dice, -4.0, 0.0)))
    if drops.is_long(run.drop, run.height, run.climb, _GRAVITY, 50.0, now):
        long_falls.fall(character, facts, rules, now)
    if character.aloft:
        run.senses.left_floor, run.senses.root = 0.0, Frame(Vec3(0.0, facts.altitude + 9.0, 0.0))
        playback.foresee_landing(character, run.senses)


def _throw_at(run: Mishaps, rules: Rulebook) -> None:
    dice, mover, contact, now = run.dice, run.mover, bumps.new_contact(), run.now
    mover.trusted, mover.top_speed = chance(dice, 0.7), between(dice, 0.0, 20.0)
    mover.mass = between(dice, 1.0, 60.0)
    if chance(dice, 0.05):
        bumps.give_credit(mover, _vector(dice, 40.0), now)
    for _ in range(2):
        turn = _vector(dice, 3.0)
        box = Frame(_vector(dice, 3.0), rotation_of(Angles(turn.x, turn.y, turn.z)))
        bumps.approach(contact, box, Vec3(3.0, 2.0, 4.0), chance(dice, 0.3), ZERO3, 1.0)
    contact.velocity = ZERO3 if chance(dice, 0.1) else _vector(dice, 35.0)
    contact.victim_velocity = _vector(dice, 5.0)
    closing = bumps.closing(mover, contact, now)
    run.answer, events = bowling.bump(
        run.character, mover, closing, 15.0, now, run.facts, rules, now
    )
    _note(run, len(events) > 0)
    _note(run, bumps.is_in_the_way(_vector(dice, 30.0), _vector(dice, 8.0), 20.0))
    _note(run, bumps.speed_of_anchored(between(dice, 0.0, 400.0)) > 0.0)
    _note(run, may_be_lent(run.character))


def _meddle(run: Mishaps, tuning: Tuning, rules: Rulebook) -> None:
    dice, character, facts, now = run.dice, run.character, run.facts, run.now
    facts.floor.found, facts.in_water, facts.server_drives = True, False, chance(dice, 0.5)
    facts.velocity = _vector(dice, 2.0)
    floors.take_reported(facts.floor, _vector(dice, 5.0), between(dice, -12.0, 12.0))
    if chance(dice, 0.5):
        glide = floors.new_glide()
        glide.velocity, glide.spin = _vector(dice, 150.0), between(dice, -3.0, 3.0)
        glide.stray = None if chance(dice, 0.3) else _vector(dice, 150.0)
        floors.take_measured(facts.floor, glide)
    if now % 25 == 0:
        reactions.stop(character, facts, now)
    choice = pick(dice, 6) if now % 25 == 1 else -1
    if choice == 0 or now == _TICKS - 9:
        facts.in_water = True
        reactions.shove(
            character, Shove(now, 1.0, _vector(dice, 1.0)), tuning.preset, facts, rules, now
        )
    elif choice == 1 or now == _TICKS - 34:
        impact = replace(tuning.impact, reaction=Reaction.LAUNCH, height=3.0, distance=20.0)
        moves.launch(character, impact, Vec2(0.6, 0.8), facts, rules, now)
    if now < _TICKS - 9:
        _throw_at(run, rules)
    if bowling.is_thrown(character):
        bowling.follow_body(run.mover, character, 15.0, facts, rules, now)


def _turn_floor(run: Mishaps, tuning: Tuning) -> None:
    """The drawn body gets up on a carousel, whatever the character does."""
    body, senses = run.body, run.senses
    senses.floor_spin, senses.root = between(run.dice, -2.0, 2.0), Frame(Vec3(0.0, 3.0, 0.0))
    if run.now == _FALLS_UNTIL + 1:
        motion.begin_get_up(body, senses, new_pose(), 0.3, 0.0)
    elif run.now == _FALLS_UNTIL + 30:
        motion.begin_slide(body, senses)
    elif run.now == _TICKS - 8:
        mode = run.character.mode
        playback.show(run.shown, body, senses, run.character, mode, run.facts, None, run.now)
    motion.tick(body, senses, tuning.preset, None)
    way, gap = clearance.reach_of(run.now, 1.0), between(run.dice, 0.0, 9.0)
    push = clearance.push_for(gap, way, Vec3(2.0, 1.0, 1.0), body.seconds, 1.0)
    run.clearance = clearance.limited(way.level() * push, TICK, 1.0).length()
    run.clearance += clearance.given_way(way.level() * (0.02 * gap), gap, TICK, 1.0).length()
    run.hop = following.slide_climb(5.0 * gap, run.hop, gap < 1.0, 1.0)
    run.is_snagged = clearance.is_snagged(gap, 1.0)


def step(run: Mishaps, tuning: Tuning) -> bool:
    rules = _rules(tuning)
    run.now += 1
    if run.now <= _FALLS_UNTIL:
        _drop(run, rules)
    else:
        _meddle(run, tuning, rules)
        _turn_floor(run, tuning)
    step_character(run.character, run.facts, rules, run.now)
    if run.character.mode in (Mode.STUNNED, Mode.LAUNCHED):
        run.answer = following.root_velocity(
            run.shown, run.character, run.facts, run.facts.walk * 16.0, run.now
        )
    return run.now < _TICKS
