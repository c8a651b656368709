"""When a corpse is at rest, and how many corpses are kept.

A corpse is never anchored. One at rest is FROZEN: physics still moves it, but it is checked only a
few times a second and does not count toward MaxSimulated.
"""

from ..maths.clock import TICK
from ..rules.facts import Facts
from ..rules.floors import unrest
from ..tuning.rulebook import Rulebook
from . import transitions
from .character import Character, state_of
from .modes import Mode, State

_REST_SPEED = 1.0  # block-rig studs/s, relative to the floor
_REST_SECONDS = 1.0
_NO_FLOOR_REST_SECONDS = 5.0  # far longer than the top of any arc
_REST_PENALTY_TICKS = 10  # for each tick in motion, since a solver can report a one-tick spike
_DEFAULT_MAX_COPIES = 50


def exceeds_rest_speed(speed: float, scale: float) -> bool:
    """Return whether a corpse of size `scale` is in motion at `speed` (studs/s)."""
    return speed > _REST_SPEED * scale


def step_corpse(character: Character, facts: Facts, now: int) -> None:
    """Freeze a corpse that rests on its floor, and unfreeze one that the world has moved."""
    is_moving = exceeds_rest_speed(unrest(facts), facts.scale) or character.grips > 0
    if is_moving:
        character.moved = min(now, character.moved + _REST_PENALTY_TICKS)
    rest_seconds = _REST_SECONDS if facts.floor.found else _NO_FLOOR_REST_SECONDS
    if character.mode == Mode.FROZEN and is_moving:
        transitions.enter(character, Mode.DEAD, character.preset, now)
    elif character.mode == Mode.DEAD and (now - character.moved) * TICK >= rest_seconds:
        transitions.enter(character, Mode.FROZEN, character.preset, now)


def counts_toward_budget(character: Character) -> bool:
    """Return whether an NPC counts toward MaxSimulated."""
    is_active = state_of(character) != State.IDLE and character.mode != Mode.FROZEN
    return is_active and not character.rigid


def exceeds_corpse_limit(corpse_count: int, rules: Rulebook) -> bool:
    """Return whether the oldest of `corpse_count` NPC corpses and copies is to be destroyed."""
    return corpse_count > rules.settings.max_corpses


def exceeds_copy_limit(copy_count: int, is_max_corpses_set: bool) -> bool:
    """Return whether the oldest of `copy_count` copies from LeaveCorpse is to be destroyed."""
    return copy_count > _DEFAULT_MAX_COPIES and not is_max_corpses_set
