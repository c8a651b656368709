"""Under holds that all have a CrawlSpeed, a body that has come to rest starts to crawl."""

from math import inf

from ..maths.clock import TICK
from ..rules.facts import Facts
from ..rules.floors import REST_SPEED, unrest
from . import transitions
from .character import Character, is_due
from .modes import Mode

_FALL_SECONDS = 1.0  # for a body to go down, as the server sees a player's
_REST_SECONDS = 0.2
_PATIENCE_SECONDS = 4.0  # on a floor, for a body that never comes to rest
_AIR_SECONDS = 0.1  # with no floor, before a crawler falls
_LOOK_TICKS = 20  # between two looks for water
_SECONDS_DOWN = 0.6  # for one who is let go where there is no room to get up


def speed_under(first: float | None, second: float | None) -> float | None:
    """Of one who is under two holds. Any hold with no speed keeps it still."""
    if first is None or second is None or min(first, second) == 0.0:
        return None
    return min(first, second)


def is_crawler(character: Character) -> bool:
    """Whether the rules here decide its next step."""
    is_waiting = character.mode == Mode.LIMP and character.crawl_speed is not None
    return character.mode == Mode.CRAWLING or is_waiting


def _may_start(character: Character, now: int) -> bool:
    """A knockdown runs out first, unless it is endless."""
    has_fallen = (now - character.since) * TICK >= _FALL_SECONDS
    return has_fallen and (is_due(character, now) or character.seconds == inf)


def needs_room(character: Character, now: int) -> bool:
    """Whether its next step reads `has_room` and `in_water`."""
    if character.mode == Mode.CRAWLING:
        return character.holds == 0 or now % _LOOK_TICKS == 0
    return _may_start(character, now)


def _wait(character: Character, facts: Facts, now: int) -> None:
    is_patient = (now - character.since) * TICK < _PATIENCE_SECONDS
    if not facts.floor.found or (is_patient and unrest(facts) > REST_SPEED * facts.scale):
        character.moved = now
    rested = (now - character.moved) * TICK >= _REST_SECONDS
    if rested and _may_start(character, now) and not facts.in_water:
        character.timers.down_until = inf if character.seconds == inf else 0.0
        transitions.enter(character, Mode.CRAWLING, character.preset, now)


def step(character: Character, facts: Facts, now: int) -> None:
    """One who is let go gets up from the crawl, if there is room and nothing else keeps it down."""
    if character.mode == Mode.LIMP:
        _wait(character, facts, now)
        return
    if facts.floor.found:
        character.moved = now
    is_free = character.holds == 0 and character.timers.down_until < inf
    if is_free and facts.has_room:
        transitions.get_up(character, facts, now)
    elif is_free:
        transitions.go_limp(character, character.preset, _SECONDS_DOWN, None, now)
    elif (
        character.crawl_speed is None
        or facts.in_water
        or (now - character.moved) * TICK >= _AIR_SECONDS
    ):
        transitions.stop_crawling(character, now)
