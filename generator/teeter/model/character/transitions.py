"""The changes of mode that the entry points are made of. Each notes its events on the character."""

from math import inf

from ..maths.clock import TICK
from ..maths.vectors import ZERO2, ZERO3, Vec2, Vec3, raised
from ..rules import paths, poise, speed_bound, swimming
from ..rules.balance import lurch_of
from ..rules.facts import Facts
from ..rules.paths import Path
from ..rules.shove import Shove, Stance, limp_velocity, opening_for
from ..rules.throws import Throw, throw_to_scale
from ..surroundings import lookout
from ..sync.replay import new_replay
from ..tuning.rulebook import Rulebook
from ..tuning.settings import SeatPolicy
from ..tuning.tunings import Preset
from .character import (
    Character,
    is_alive,
    next_serial,
    preset_of,
    resumes_at,
    set_mode,
    settings_of,
    state_of,
    stumble_at,
)
from .events import Event, Happened
from .looking import is_gripping
from .modes import Mode, State, traits_of

_KILLING_SECONDS = 0.25  # a death this soon after a hit is that hit's doing


def _fit_to_physics(character: Character, facts: Facts, rules: Rulebook) -> None:
    """Fixes, for a whole reaction, which joints may come loose."""
    if state_of(character) == State.IDLE:
        character.rigid, character.soft = not facts.within_budget, rules.settings.soft_upper_body


def enter(character: Character, mode: Mode, preset: Preset, now: int) -> None:
    """Changes to a mode that needs nothing more said of it."""
    set_mode(character, mode, preset, now)
    character.events.append(Event(Happened.ENTERED))


def enter_stun(character: Character, path: Path, now: int) -> None:
    """Is stunned on its feet. Games see any other reaction end there."""
    set_mode(character, Mode.STUNNED, character.preset, now)
    character.path, character.since = path, resumes_at(character, now)
    character.events.append(Event(Happened.ENTERED, recovered=True))


def scaled_throw(velocity: Vec3, facts: Facts, rules: Rulebook) -> Throw:
    """A throw that was given for the block rig."""
    return throw_to_scale(velocity, facts, rules.settings.max_throw_speed)


def throw_body(character: Character, throw: Throw | None) -> None:
    """Has whoever simulates a limp body change its velocity."""
    if throw is not None:
        bound = character.timers.speed_bound
        speed_bound.record_throw(bound, throw.velocity.length(), throw.top_speed)
        character.events.append(Event(Happened.THROWN, throw=throw))


def stop_crawling(character: Character, now: int) -> None:
    """Has a crawler go limp. Any endless knockdown that it had goes on."""
    if character.mode == Mode.CRAWLING:
        enter(character, Mode.LIMP, character.preset, now)
        character.seconds = max(TICK, character.timers.down_until)


def push_body(character: Character, throw: Throw, facts: Facts, now: int) -> bool:
    """Throws one who is limp or dead, if that can move. It does not keep anyone down for longer."""
    if character.mode == Mode.FROZEN:
        throw_body(character, throw)
        enter(character, Mode.DEAD, character.preset, now)
    elif facts.seated:
        return False
    else:
        throw_body(character, throw)
        stop_crawling(character, now)
        character.pushed = True
    return True


def take_control(character: Character, facts: Facts, rules: Rulebook) -> bool:
    """Readies the body for a reaction, if it can have one. That unseats it, if the game allows."""
    may_leave_seat = settings_of(character, rules).seat_policy == SeatPolicy.EJECT
    if not (facts.has_rig and is_alive(character, facts)) or (facts.seated and not may_leave_seat):
        return False
    if facts.seated:
        character.events.append(Event(Happened.UNSEATED))
    _fit_to_physics(character, facts, rules)
    return True


def go_limp(
    character: Character, preset: Preset, seconds: float, throw: Throw | None, now: int
) -> None:
    """Goes limp for a time. 0 means until told to recover."""
    throw_body(character, throw)
    enter(character, Mode.LIMP, preset, now)
    character.seconds = seconds if seconds > 0.0 else inf


def _stance(character: Character, facts: Facts, now: int) -> Stance:
    stumble = stumble_at(character, now)
    if stumble is None:
        return Stance(facts.heading, facts.velocity.level() / facts.scale)
    return Stance(facts.heading, lurch_of(stumble), stumble.balance)


def _drift(character: Character, push: Shove, preset: Preset, facts: Facts, now: int) -> None:
    timers = character.timers
    timers.stun_until = max(timers.stun_until, resumes_at(character, now) + swimming.DRIFT_TICKS)
    timers.walk_scale = 0.0
    enter_stun(character, swimming.drift_path(next_serial(character), push, preset, facts), now)
    character.events.append(Event(Happened.STUNNED, seconds=(timers.stun_until - now) * TICK))


def _is_stumble_pending(character: Character, now: int) -> bool:
    """Whether a stumble has opened but has not moved the body by the tick `now`."""
    return character.mode == Mode.STUMBLING and now <= character.since


def stumble_or_fall(
    character: Character, push: Shove, preset: Preset, facts: Facts, rules: Rulebook, now: int
) -> Vec2:
    """Open a stumble, unless the body swims, is in the air, or has no legs or no balance left.

    Return the change of velocity, in block-rig studs/s.
    """
    if facts.in_water:
        _drift(character, push, preset, facts, now)
        return ZERO2
    stance = _stance(character, facts, now)
    opening = opening_for(push, stance, preset)
    # Were a spent stumble reopened, a stream of hits could put off its MinDuration for ever.
    spent = character.mode == Mode.STUMBLING and opening.balance == 0.0
    if spent or not facts.has_legs or (preset.ragdoll_in_air and not facts.floor.found):
        velocity = limp_velocity(push, facts.heading, preset)
        throw = scaled_throw(raised(velocity, 0.0), facts, rules)
        go_limp(character, preset, preset.ragdoll_duration, throw, now)
        return velocity
    timers, change = character.timers, opening.velocity - stance.velocity
    is_reopened = _is_stumble_pending(character, now)
    timers.opening_velocity = timers.opening_velocity + change if is_reopened else change
    lookout.start(character.lookout, facts, is_gripping(character, now), now)
    set_mode(character, Mode.STUMBLING, preset, now)
    character.replay, character.since = new_replay(opening), resumes_at(character, now)
    character.events.append(Event(Happened.ENTERED, opening=opening))
    return change


def get_up(character: Character, facts: Facts, now: int) -> None:
    """With no legs, no floor to push on or no room to rise in, the Humanoid rights itself."""
    rises = facts.has_legs and facts.floor.found and facts.has_room and not facts.in_water
    enter(character, Mode.RISING if rises else Mode.SETTLING, character.preset, now)


def end_reaction(character: Character, recovered: bool, now: int) -> None:
    """Becomes idle, or sees out a stun. One who has died or left has not `recovered`."""
    timers = character.timers
    if character.mode == Mode.IDLE:
        return
    if recovered and timers.stun_until > now:
        path = paths.slide(next_serial(character), Vec2(0.0, -1.0), 0.0, 0, timers.walk_scale)
        enter_stun(character, path, now)
        return
    timers.stun_until = 0
    speed_bound.clear_speeds(timers.speed_bound)
    set_mode(character, Mode.IDLE, character.preset, now)
    character.events.append(Event(Happened.ENTERED, recovered=recovered))
    pool = character.pool
    if pool is not None and pool.state.reeling:
        poise.regain_control(pool.state, pool.profile)
        character.events.append(Event(Happened.POOL_CHANGED))


def end_stun(character: Character, now: int) -> None:
    """Cuts short the time for which a move or a break keeps the character from acting."""
    pool, timers = character.pool, character.timers
    timers.stun_until, timers.combo.ended = 0, min(timers.combo.ended, now)
    if pool is not None and pool.state.stagger_remaining > 0.0:
        poise.end_stagger(pool.state)
        character.events.append(Event(Happened.POOL_CHANGED))


def notice_death(character: Character, facts: Facts, rules: Rulebook, now: int) -> None:
    """Makes a corpse of one who has died in a reaction, or of anyone if every death ragdolls."""
    if facts.has_health or not facts.has_rig or traits_of(character.mode).is_dead:
        return
    if state_of(character) == State.IDLE and not settings_of(character, rules).ragdoll_on_death:
        end_reaction(character, False, now)
        return
    if facts.seated:
        character.events.append(Event(Happened.UNSEATED))
    volley = character.volley
    is_flying = character.mode == Mode.LAUNCHED and now > character.since + 1  # so it has its speed
    is_killing = (now - volley.tick) * TICK <= _KILLING_SECONDS and not is_flying
    velocity = volley.unspent if is_killing else ZERO3
    if _is_stumble_pending(character, now):  # a throw survives a change of network owner
        velocity += raised(character.timers.opening_velocity, 0.0)
    if velocity.length() > 0.0:
        throw_body(character, scaled_throw(velocity, facts, rules))
    volley.unspent = ZERO3
    _fit_to_physics(character, facts, rules)
    enter(character, Mode.DEAD, preset_of(character, rules), now)
