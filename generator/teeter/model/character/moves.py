"""What a move does: the reactions that an impact can force, and the hit-stop before them."""

from math import inf

from ..maths.clock import TICK, TICK_RATE, nearest_ticks
from ..maths.vectors import Vec2
from ..rules import combos, paths
from ..rules.facts import Facts
from ..rules.paths import SHORTEST_SLIDE, Path
from ..rules.probes import LANDING_HEIGHT
from ..skeleton.skeleton import BLOCK_HEIGHT
from ..tuning.rulebook import Rulebook, default_preset
from ..tuning.settings import SeatPolicy
from ..tuning.tunings import Impact, Reaction
from . import transitions
from .character import (
    Character,
    can_act,
    hold_still,
    is_alive,
    next_serial,
    resumes_at,
    set_mode,
    settings_of,
    take_events,
    ticks_played,
)
from .events import Event, Happened
from .modes import Mode, State, traits_of


def takes_flight(impact: Impact) -> bool:
    """Whether its reaction takes a body off its feet."""
    return impact.reaction in (Reaction.KNOCKDOWN, Reaction.LAUNCH)


def is_forced(character: Character, impact: Impact, facts: Facts, rules: Rulebook) -> bool:
    """Whether a hit bypasses poise. It is an ordinary one on a body that cannot do as it says."""
    if impact.reaction is None or not (facts.has_rig and is_alive(character, facts)):
        return False
    if character.pool is not None and character.pool.hyper_armor:
        return False
    stays_seated = facts.seated and settings_of(character, rules).seat_policy != SeatPolicy.EJECT
    return impact.reaction == Reaction.FLINCH or not stays_seated


def has_had_enough(character: Character, rules: Rulebook, now: int) -> bool:
    """Whether MaxComboSeconds keeps moves off it."""
    most = rules.settings.max_combo_seconds
    return combos.is_too_long(character.timers.combo, can_act(character), most, now)


def stop_for(character: Character, impact: Impact, now: int) -> None:
    """Starts the hit-stop of an impact, if it has one."""
    ticks = nearest_ticks(impact.hit_stop_seconds)
    if ticks > 0:
        hold_still(character, ticks, now)
        character.events.append(Event(Happened.PAUSED, ticks=ticks))


def stop_attacker(character: Character, impact: Impact, facts: Facts, now: int) -> list[Event]:
    """The entry point for the source of a hit that has landed. It can act all the while."""
    is_news = now + nearest_ticks(impact.hit_stop_seconds) > resumes_at(character, now)
    if is_news and facts.has_rig and is_alive(character, facts):
        stop_for(character, impact, now)
    return take_events(character)


def stun(
    character: Character, impact: Impact, way: Vec2, facts: Facts, rules: Rulebook, now: int
) -> None:
    """A forced flinch. One who is seated, stumbling or down stays so, and does not slide."""
    timers, start = character.timers, resumes_at(character, now)
    ticks = nearest_ticks(impact.stun_seconds)
    if impact.distance > 0.0:
        ticks = max(ticks, SHORTEST_SLIDE)
    if start + ticks >= timers.stun_until:
        timers.stun_until, timers.walk_scale = start + ticks, impact.walk_scale
    else:
        timers.walk_scale = min(timers.walk_scale, impact.walk_scale)
    if character.mode == Mode.SETTLING:
        settled = character.since + nearest_ticks(character.seconds)
        timers.stun_until = max(timers.stun_until, settled)

    on_its_feet = traits_of(character.mode).state == State.IDLE or character.mode == Mode.SETTLING
    if on_its_feet and timers.stun_until > now:
        distance = 0.0 if facts.seated else impact.distance / settings_of(character, rules).weight
        path = paths.slide(next_serial(character), way, distance, ticks, timers.walk_scale)
        transitions.enter_stun(character, path, now)
    character.events.append(Event(Happened.STUNNED, seconds=(timers.stun_until - now) * TICK))


def _altitude(character: Character, facts: Facts, now: int) -> float:
    """How far the root is above where it would land. What the server sees of a player is late, so
    it goes by the mode wherever it can.
    """
    path = character.path
    if character.mode == Mode.LAUNCHED and path is not None:
        return paths.altitude_at(path, ticks_played(character, now))
    if facts.floor.found and traits_of(character.mode).is_down:
        return 0.0
    standing = BLOCK_HEIGHT * facts.scale
    height = standing if facts.floor.found else max(standing, facts.altitude)
    return height - LANDING_HEIGHT * facts.scale


def _down_until(character: Character) -> float:
    """The tick until which it was already to stay down."""
    if character.mode == Mode.LIMP:
        return character.since + character.seconds * TICK_RATE
    return character.timers.down_until if character.mode == Mode.LAUNCHED else 0.0


def _ticks_down(impact: Impact, rules: Rulebook) -> float:
    preset = default_preset(rules)
    seconds = impact.stun_seconds if impact.stun_seconds > 0.0 else preset.ragdoll_duration
    return float(max(1, nearest_ticks(seconds))) if 0.0 < seconds < inf else inf


def launch(
    character: Character, impact: Impact, way: Vec2, facts: Facts, rules: Rulebook, now: int
) -> None:
    """A forced knockdown or launch, from the feet, the floor or the air."""
    preset, weight = default_preset(rules), settings_of(character, rules).weight
    altitude, earlier = _altitude(character, facts, now), _down_until(character)
    path = paths.flight(next_serial(character), way, impact, weight, altitude)
    set_mode(character, Mode.LAUNCHED, preset, now)
    character.path, character.since = path, resumes_at(character, now)
    character.events.append(Event(Happened.ENTERED))

    character.timers.down_ticks, character.timers.down_until = _ticks_down(impact, rules), earlier


def keep_down(character: Character, impact: Impact, rules: Rulebook, now: int) -> None:
    """A forced knockdown or launch of one who is held. It starts only the time down."""
    seconds = (now - character.since + _ticks_down(impact, rules)) * TICK
    character.seconds = max(character.seconds, seconds)


def land(character: Character, now: int) -> None:
    """Ends a launch, and goes limp. It is up again on time, at rest or not."""
    timers = character.timers
    seconds = max(timers.down_ticks, timers.down_until - now) * TICK
    transitions.go_limp(character, character.preset, seconds, None, now)
    character.pushed = True


def fly(character: Character, path: Path, now: int) -> None:
    """Lands where the path ends."""
    if now - character.since > path.ticks:  # physics has yet to play the tick that a step is for
        land(character, now)


def set_immune(character: Character, seconds: float, now: int) -> list[Event]:
    """Block hits for at least `seconds`, which may be infinite. 0 ends the immunity."""
    end_tick = now + (float(nearest_ticks(seconds)) if seconds < inf else inf)
    if character.immune_until is not None:
        end_tick = max(end_tick, character.immune_until)
    character.immune_until = end_tick if seconds > 0.0 and end_tick > now else None
    character.events.append(Event(Happened.IMMUNITY_CHANGED))
    return take_events(character)
