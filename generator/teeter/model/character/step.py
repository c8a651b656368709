"""The passing of time, on the server.

Every wait ends on a deadline that no client can move, except one that the game asked to be endless.
"""

from ..maths.clock import TICK
from ..rules import combos, paths, speed_bound
from ..rules.balance import Verdict
from ..rules.facts import Facts
from ..rules.floors import REST_SPEED, unrest
from ..sync import input_rules
from ..sync.inputs import InputChange
from ..sync.replay import Replay
from ..tuning.rulebook import Rulebook
from . import corpses, crawls, long_falls, looking, moves, transitions
from .character import (
    Character,
    is_down_indefinitely,
    is_due,
    replay_of,
    take_events,
    ticks_played,
)
from .events import Event, Happened
from .modes import Mode, traits_of

PATIENCE_SECONDS = 5.0  # how long a get-up that is due waits for rest and room

_REST_SECONDS = 0.2


def _relay(character: Character, change: InputChange | None) -> None:
    if change is not None:
        character.events.append(Event(Happened.INPUT_CHANGED, change=change))


def _stumble(character: Character, replay: Replay, facts: Facts, now: int) -> None:
    preset, tick = character.preset, now - character.since
    if tick < 0:
        return  # a hit-stop holds it up
    if not input_rules.play_if_quiet(replay, preset, facts, tick):
        if facts.server_drives:
            _relay(character, input_rules.drive(replay, facts, tick))
        _relay(character, input_rules.observe(replay, facts, tick))
        if replay.owed > 0.0:
            _relay(character, input_rules.collect_disturbances(replay, tick))
        _relay(character, input_rules.rule(replay, preset, tick))
        if replay.final.stumble.encounter is not None:
            looking.announce(character, replay.final.stumble.encounter)

    verdict = replay.final.stumble.verdict
    if verdict == Verdict.FELL or not facts.has_legs:
        transitions.go_limp(character, preset, preset.ragdoll_duration, None, now)
    elif verdict == Verdict.RECOVERED:
        transitions.enter(character, Mode.SETTLING, preset, now)


def _lie(character: Character, facts: Facts, now: int) -> None:
    if unrest(facts) > REST_SPEED * facts.scale or not facts.floor.found:
        character.moved = now
    if character.holds > 0:
        character.moved = now
    if not needs_room(character, now):
        return
    # Waiting for rest after a push would let hits keep a body down.
    rested = character.pushed or (now - character.moved) * TICK >= _REST_SECONDS
    cramped = facts.floor.found and not facts.has_room
    overdue = (now - character.since) * TICK - character.seconds
    if (rested and not cramped) or facts.in_water or overdue >= PATIENCE_SECONDS:
        transitions.get_up(character, facts, now)


def _is_over(character: Character, facts: Facts, now: int) -> bool:
    """Whether it is back on its feet, or the game has sat it down. A seat ends no stun."""
    if character.mode == Mode.STUNNED:
        return now >= character.timers.stun_until
    if facts.seated:
        return not traits_of(character.mode).is_dead
    return character.mode in (Mode.SETTLING, Mode.RISING) and is_due(character, now)


def needs_room(character: Character, now: int) -> bool:
    """Whether the next step reads `has_room` and `in_water`, which cost a probe each."""
    if crawls.is_crawler(character):
        return crawls.needs_room(character, now)
    return character.mode == Mode.LIMP and character.holds == 0 and is_due(character, now)


def _compute_commanded_speed(character: Character, facts: Facts, now: int) -> float:
    """Return the speed (studs/s) at which a launch or a stumble drives the root, or else 0."""
    path, replay = character.path, replay_of(character)
    if character.mode == Mode.LAUNCHED and path is not None:
        return paths.flight_velocity(path, ticks_played(character, now) + 1).length()
    return 0.0 if replay is None else replay.final.stumble.speed * facts.scale


def step(character: Character, facts: Facts, rules: Rulebook, now: int) -> list[Event]:
    """Brings a character up to a tick. It makes at most one change of mode."""
    mode, replay, timers = character.mode, character.replay, character.timers
    combos.advance_timer(timers.combo, is_down_indefinitely(character), now)
    commanded_speed = _compute_commanded_speed(character, facts, now)
    speed_bound.sample_speed(timers.speed_bound, facts, commanded_speed, now)
    if not facts.has_rig:
        transitions.end_reaction(character, False, now)
    elif not facts.has_health and not traits_of(mode).is_dead:
        transitions.notice_death(character, facts, rules, now)
    elif mode == Mode.STUMBLING and replay is not None and not facts.seated:
        _stumble(character, replay, facts, now)
    elif _is_over(character, facts, now):
        transitions.end_reaction(character, True, now)
    elif character.aloft:
        long_falls.land(character, facts, now)
    elif crawls.is_crawler(character):
        crawls.step(character, facts, now)
    elif mode == Mode.LIMP:
        _lie(character, facts, now)
    elif traits_of(mode).is_dead:
        corpses.step_corpse(character, facts, now)
    elif mode == Mode.LAUNCHED and character.path is not None:
        moves.fly(character, character.path, now)
    return take_events(character)


def hear(character: Character, report: InputChange, now: int) -> list[Event]:
    """Takes a report from the character's driver."""
    replay = replay_of(character)
    if replay is not None:
        _relay(character, input_rules.hear(replay, report, now - character.since))
    return take_events(character)


def may_be_limp(character: Character) -> bool:
    """Whether its driver can have it limp. One who stumbles falls before the server has agreed."""
    return character.mode in (Mode.STUMBLING, Mode.LAUNCHED, Mode.LIMP, Mode.DEAD)
