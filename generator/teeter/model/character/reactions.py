"""The entry points by which a game starts and ends reactions. They bypass poise.

Each changes the character and returns what happened. No events means that it did nothing.
"""

from dataclasses import dataclass
from math import inf

from ..maths.vectors import ZERO2, Vec3
from ..rules import poise
from ..rules.combos import Combo
from ..rules.facts import Facts
from ..rules.shove import Shove, level_direction
from ..rules.throws import Throw, exact_throw, replacing
from ..sync.input_rules import note_disturbance
from ..tuning.rulebook import Rulebook
from ..tuning.tunings import Preset
from . import transitions
from .character import Character, Volley, preset_of, replay_of, take_events
from .events import Event, Happened
from .modes import Loose, Mode, traits_of

_LYING_HEIGHT = 1.8  # block-rig studs, of the root
_STILL_SPEED = 1.0  # block-rig studs/s


@dataclass(frozen=True, slots=True)
class Knockdown:
    """An order to go limp."""

    preset: Preset | None = None  # or else that of the reaction under way, or the default
    seconds: float | None = None  # or else the preset's; 0 waits to be told to recover
    velocity: Vec3 | None = None  # a throw, in real studs/s


def shove(
    character: Character, push: Shove, preset: Preset, facts: Facts, rules: Rulebook, now: int
) -> list[Event]:
    """Starts a stumble or adds to one, unless the character is dead, down or must stay seated."""
    if not traits_of(character.mode).is_down and transitions.take_control(character, facts, rules):
        transitions.stumble_or_fall(character, push, preset, facts, rules, now)
    return take_events(character)


def knock_down(
    character: Character, order: Knockdown, facts: Facts, rules: Rulebook, now: int
) -> list[Event]:
    """Goes limp, or starts its time down again, unless it is dead or must stay seated."""
    if transitions.take_control(character, facts, rules):
        preset = order.preset if order.preset is not None else preset_of(character, rules)
        seconds = order.seconds if order.seconds is not None else preset.ragdoll_duration
        throw: Throw | None = None
        if order.velocity is not None:
            throw = exact_throw(order.velocity, facts.scale, rules.settings.max_throw_speed)
        transitions.go_limp(character, preset, seconds, throw, now)
        character.timers.is_awaiting_recover = character.seconds == inf
    return take_events(character)


def push_limp(
    character: Character, velocity: Vec3, replaces: bool, facts: Facts, rules: Rulebook, now: int
) -> list[Event]:
    """Adds to the velocity of a body that is limp, in real studs/s, or replaces it."""
    is_limp = traits_of(character.mode).loose == Loose.ALL or character.mode == Mode.CRAWLING
    if facts.has_rig and is_limp:
        throw = exact_throw(velocity, facts.scale, rules.settings.max_throw_speed)
        transitions.push_body(character, replacing(throw) if replaces else throw, facts, now)
    return take_events(character)


def recover(character: Character, facts: Facts, now: int) -> list[Event]:
    """Gets up now, or steadies from a stumble or in the air. Control is back when that is over."""
    is_free = facts.has_health and character.holds == 0
    if is_free and character.mode in (Mode.STUMBLING, Mode.LIMP, Mode.LAUNCHED):
        if character.mode == Mode.LIMP:
            transitions.get_up(character, facts, now)
        else:
            transitions.enter(character, Mode.SETTLING, character.preset, now)
        transitions.end_stun(character, now)
    return take_events(character)


def stop(character: Character, facts: Facts, now: int) -> list[Event]:
    """Gives control back at once, with no get-up. The dead stay as they are."""
    if facts.has_health and not traits_of(character.mode).is_dead:
        transitions.end_stun(character, now)
        transitions.end_reaction(character, True, now)
    return take_events(character)


def reset(character: Character, now: int) -> list[Event]:
    """Makes a character as new, a corpse included. Its options and its pool's size are kept."""
    character.timers.stun_until = 0
    transitions.end_reaction(character, not traits_of(character.mode).is_dead, now)
    character.volley, character.timers.combo = Volley(), Combo()
    if character.immune_until is not None:
        character.immune_until = None
        character.events.append(Event(Happened.IMMUNITY_CHANGED))
    pool = character.pool
    if pool is not None:
        pool.hyper_armor = False
        poise.reset(pool.state)
        character.events.append(Event(Happened.POOL_CHANGED))
    return take_events(character)


def die(character: Character, facts: Facts, rules: Rulebook, now: int) -> list[Event]:
    """Makes a corpse of one who has no health, without waiting for the next step."""
    transitions.notice_death(character, facts, rules, now)
    return take_events(character)


@dataclass(frozen=True, slots=True)
class Original:
    """A body, as a corpse is copied from it."""

    rigid: bool
    speed: float  # of its root
    height: float  # and in the world
    throw: Throw | None  # one that has yet to move it


def lie_dead(character: Character, original: Original, facts: Facts, now: int) -> list[Event]:
    """Makes a corpse of a new copy of a body. One that lies still is frozen at once, so that it
    keeps its pose.
    """
    floor, scale = facts.floor, facts.scale
    is_low = floor.found and original.height - floor.height < _LYING_HEIGHT * scale
    is_still = is_low and original.speed < _STILL_SPEED * scale and original.throw is None
    character.rigid = original.rigid
    transitions.throw_body(character, original.throw)
    transitions.enter(character, Mode.FROZEN if is_still else Mode.DEAD, character.preset, now)
    return take_events(character)


def leave(character: Character, now: int) -> list[Event]:
    """Ends whatever it was doing, because its body is out of the world."""
    transitions.end_reaction(character, False, now)
    return take_events(character)


def disturb(character: Character, amount: float, direction: Vec3) -> None:
    """Costs a stumble some balance on its next step, and kicks it along any level direction."""
    replay = replay_of(character)
    if replay is not None:
        is_level = direction.x != 0.0 or direction.z != 0.0
        kick = level_direction(Vec3(direction.x, 0.0, direction.z), 0.0) if is_level else ZERO2
        note_disturbance(replay, amount, kick)
