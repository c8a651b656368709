"""The order of a hit: it pushes what is limp, shows a flinch, drains poise, and a break reacts.

A move skips the poise, and forces its own reaction.
"""

from dataclasses import dataclass, replace
from math import sqrt

from ..maths.clock import nearest_ticks
from ..maths.vectors import ZERO3, Vec3, raised
from ..rules import paths, poise
from ..rules.combos import lose_control
from ..rules.facts import Facts
from ..rules.poise import Outcome, Pool, Result
from ..rules.shove import MAX_INTENSITY, Shove, facing, level_direction
from ..rules.throws import limit_push, replacing
from ..skeleton.joints import NO_JOINT
from ..tuning.rulebook import Rulebook, default_preset, preset_named
from ..tuning.settings import SeatPolicy
from ..tuning.tunings import Impact, Preset, Reaction, Response, Tier
from . import moves, transitions
from .character import Character, Volley, is_alive, is_invulnerable, settings_of, take_events
from .events import Event, Happened
from .modes import Mode, State, traits_of

_FLINCHES_A_TICK = 4  # on one character; more pellets than this would not show
_THROW_SPEED = 14.0  # block-rig studs/s, for a push of 1
_LAUNCH = 0.7  # the upward part of a direction that lifts a staggered character off its feet


@dataclass(frozen=True, slots=True)
class Hit:
    """One hit."""

    impact: Impact
    seed: int = 0  # of any stumble that it causes
    direction: Vec3 = ZERO3  # in which it travels, a unit vector; zero is the way the body faces
    intensity: float = 1.0  # >= 0
    poise_damage: float | None = None  # exactly this, in place of the impact's
    joint: int = NO_JOINT  # whose part is struck


def plain_hit(impact: Impact, seed: int) -> Hit:
    """One of intensity 1, the way that the body faces."""
    return Hit(impact, seed)


def direction_of(hit: Hit, facts: Facts) -> Vec3:
    """The way that a hit travels, in the world."""
    return hit.direction if hit.direction.length() > 0.0 else raised(facing(facts.heading), 0.0)


def intensity_of(hit: Hit) -> float:
    """The hit's intensity, within bounds."""
    return min(hit.intensity, MAX_INTENSITY)


def push_of(hit: Hit) -> float:
    """The intensity of the stumble that a hit causes."""
    return hit.impact.push * intensity_of(hit)


def _poise_damage_of(hit: Hit) -> float:
    if hit.poise_damage is not None:
        return hit.poise_damage
    return hit.impact.poise_damage * intensity_of(hit)


def _throw_of(hit: Hit, facts: Facts, weight: float) -> Vec3:
    """The change of velocity that a hit would give a limp block rig."""
    along = direction_of(hit, facts) * (_THROW_SPEED * push_of(hit))
    return Vec3(along.x, along.y + hit.impact.lift * intensity_of(hit), along.z) / weight


def _deathblow_of(hit: Hit, facts: Facts, weight: float) -> Vec3:
    """Likewise for a corpse, which a move throws about as it would have carried the living."""
    if not moves.takes_flight(hit.impact):
        return _throw_of(hit, facts, weight)
    way = level_direction(hit.direction, facts.heading)
    return paths.throw_like(way, hit.impact, weight) / sqrt(facts.scale)


def _seconds_down(preset: Preset, tier: Tier) -> float:
    """How long a knockdown lasts. 0 waits for Recover."""
    if preset.ragdoll_duration == 0.0:
        return 0.0
    return max(preset.ragdoll_duration, tier.stagger_seconds)


def _launches(character: Character, hit: Hit) -> bool:
    """Whether a move takes a body on a path. One that is held stays limp, and is only thrown."""
    return moves.takes_flight(hit.impact) and character.holds == 0


def _push_limb(
    character: Character, joint: int, velocity: Vec3, facts: Facts, rules: Rulebook, now: int
) -> None:
    """Apply a rate-limited impulse to the part of `joint`. `velocity` is in block-rig studs/s."""
    limited_velocity = limit_push(character.timers.push_limiter, velocity, facts, now)
    if limited_velocity != ZERO3:
        throw = transitions.scaled_throw(limited_velocity, facts, rules)
        transitions.push_body(character, replace(throw, joint=joint), facts, now)


def _push(
    character: Character, hit: Hit, forced: bool, facts: Facts, rules: Rulebook, now: int
) -> None:
    """Throws a body that is limp or dead. Any other keeps the throw, in case it has been killed."""
    if character.grips > 0:
        return  # it would only snap back to its holder
    alive, weight = is_alive(character, facts), settings_of(character, rules).weight
    velocity = _throw_of(hit, facts, weight)
    if forced or not alive:
        velocity = _deathblow_of(hit, facts, weight)
    is_floored = character.mode == Mode.CRAWLING and forced and moves.takes_flight(hit.impact)
    is_limp = character.mode == Mode.LIMP or is_floored
    if alive and (not is_limp or (forced and _launches(character, hit))):
        character.volley.unspent += velocity
    elif is_floored or character.timers.limp_start_tick == now:
        # The hits of the tick that fells a body add up, whether they precede its death or not.
        throw = transitions.scaled_throw(velocity, facts, rules)
        transitions.push_body(character, throw, facts, now)
    elif moves.takes_flight(hit.impact) and (forced or not alive):
        throw = replacing(transitions.scaled_throw(velocity, facts, rules))
        transitions.push_body(character, throw, facts, now)
    else:
        _push_limb(character, hit.joint, velocity, facts, rules, now)


def _flinch(character: Character) -> None:
    character.volley.flinches += 1
    if character.volley.flinches <= _FLINCHES_A_TICK:
        character.events.append(Event(Happened.FLINCHED))


def _drain(volley: Volley, pool: Pool, amount: float) -> Result:
    """Takes poise. Once a volley has broken the pool, the rest of it can deepen that break."""
    state, profile = pool.state, pool.profile
    if volley.break_count == 0 or volley.break_count != state.break_count:
        result = poise.apply_poise_damage(state, profile, amount, pool.hyper_armor)
        if result.outcome == Outcome.BROKE:
            volley.overshoot, volley.break_count = result.overshoot, state.break_count
        return result

    damage = poise.effective_poise_damage(profile, amount, pool.hyper_armor)
    volley.overshoot += damage
    tier_index = poise.tier_index_for(poise.normalise_tiers(profile.tiers), volley.overshoot)
    if tier_index <= state.last_tier_index:
        return Result(Outcome.IMMUNE if damage > 0.0 else Outcome.NOTHING)
    poise.deepen_break(state, profile, tier_index)
    return Result(Outcome.BROKE, damage, volley.overshoot, tier_index)


def _stagger(
    character: Character, hit: Hit, preset: Preset, facts: Facts, rules: Rulebook, now: int
) -> Vec3:
    """Returns the part of the hit's throw that the lurch stands for."""
    weight = settings_of(character, rules).weight
    push = Shove(hit.seed, push_of(hit) / weight, direction_of(hit, facts))
    return raised(transitions.stumble_or_fall(character, push, preset, facts, rules, now), 0.0)


def _react(
    character: Character, hit: Hit, tier: Tier, facts: Facts, rules: Rulebook, now: int
) -> Vec3:
    """Adds a tier's reaction, which never keeps a limp body down. Returns the throw it spent."""
    response, traits = poise.response_of(tier), traits_of(character.mode)
    direction = direction_of(hit, facts)
    falls = response == Response.KNOCKDOWN or (direction.y >= _LAUNCH and not facts.in_water)
    is_crawling = character.mode == Mode.CRAWLING
    if response == Response.FLINCH or (traits.state == State.RAGDOLL and not is_crawling):
        return ZERO3
    if (traits.is_down and not falls) or not transitions.take_control(character, facts, rules):
        return ZERO3

    preset = preset_named(rules, tier.preset)
    if not falls:
        return _stagger(character, hit, preset, facts, rules, now)
    velocity = _throw_of(hit, facts, settings_of(character, rules).weight)
    throw = transitions.scaled_throw(velocity, facts, rules)
    transitions.go_limp(character, preset, _seconds_down(preset, tier), throw, now)
    return velocity


def _answer_break(
    character: Character, hit: Hit, result: Result, facts: Facts, rules: Rulebook, now: int
) -> Vec3:
    """Follows a break. Immunity then lasts for as long as control is lost."""
    pool = character.pool
    if pool is None or result.tier_index != pool.state.last_tier_index:
        return ZERO3  # the pool has been reset or destroyed since
    character.events.append(Event(Happened.POOL_BROKE, result=result))
    tier = poise.normalise_tiers(pool.profile.tiers)[result.tier_index]
    combo = character.timers.combo
    if character.mode == Mode.IDLE:
        lose_control(combo, now)
    combo.ended = max(combo.ended, now + nearest_ticks(pool.state.stagger_remaining))
    spent = _react(character, hit, tier, facts, rules, now)
    pool.state.reeling = character.mode != Mode.IDLE
    return spent


def _force(character: Character, hit: Hit, facts: Facts, rules: Rulebook, now: int) -> None:
    """Adds a move's reaction. One who is down cannot stumble."""
    impact, way = hit.impact, level_direction(hit.direction, facts.heading)
    if impact.reaction == Reaction.FLINCH:
        moves.stun(character, impact, way, facts, rules, now)
    elif _launches(character, hit):
        transitions.take_control(character, facts, rules)
        moves.launch(character, impact, way, facts, rules, now)
    elif moves.takes_flight(impact) and character.mode == Mode.LIMP:
        moves.keep_down(character, impact, rules, now)
    elif not traits_of(character.mode).is_down:
        transitions.take_control(character, facts, rules)
        spent = _stagger(character, hit, default_preset(rules), facts, rules, now)
        character.volley.unspent -= spent
        character.lookout.is_forced = True


def land_hit(
    character: Character, hit: Hit, facts: Facts, rules: Rulebook, now: int
) -> tuple[Result, list[Event]]:
    """Lands a hit, and says what it did to the character's pool."""
    if is_invulnerable(character, facts, now):
        return Result(Outcome.IMMUNE), take_events(character)
    transitions.notice_death(character, facts, rules, now)
    alive = is_alive(character, facts)
    result: Result = Result(Outcome.NOTHING)
    if alive and facts.seated and settings_of(character, rules).seat_policy == SeatPolicy.IGNORE:
        return result, take_events(character)
    if character.volley.tick != now:
        character.volley = Volley(now)
    volley, pool = character.volley, character.pool

    forced = moves.is_forced(character, hit.impact, facts, rules)
    if forced and moves.has_had_enough(character, rules, now):
        _flinch(character)
        return Result(Outcome.IMMUNE), take_events(character)
    if facts.has_rig:
        # A flight waits for each hit-stop, so a stream of them could keep it up for ever.
        if not (character.mode == Mode.LAUNCHED and moves.has_had_enough(character, rules, now)):
            moves.stop_for(character, hit.impact, now)
        _push(character, hit, forced, facts, rules, now)
        _flinch(character)
    if forced:
        result = Result(Outcome.FORCED)
        _force(character, hit, facts, rules, now)
    elif alive and pool is not None:
        result = _drain(volley, pool, _poise_damage_of(hit))
        if result.outcome == Outcome.HELD:
            character.events.append(Event(Happened.POOL_CHANGED))
        elif result.outcome == Outcome.BROKE:
            spent = _answer_break(character, hit, result, facts, rules, now)
            volley.unspent -= spent
    return result, take_events(character)


def follow_break(
    character: Character, hit: Hit, result: Result, facts: Facts, rules: Rulebook, now: int
) -> list[Event]:
    """Reacts to a break that the game made through the pool's own methods, as if from `hit`."""
    _answer_break(character, hit, result, facts, rules, now)
    return take_events(character)
