"""A character's life through the model's entry points, and a client's copy that follows it."""

from dataclasses import dataclass

from ...model.character import corpses, hits, messages, mirror, playback, reactions
from ...model.character.character import (
    Character,
    can_act,
    copy_of,
    is_in_motion,
    is_stunned,
    new_character,
    state_of,
)
from ...model.character.events import Event, Happened
from ...model.character.modes import Loose, Mode, Root, State, traits_of
from ...model.character.step import hear, may_be_limp, needs_room
from ...model.character.step import step as step_character
from ...model.maths.clock import TICK, paced
from ...model.maths.rng import SEED_COUNT, Rng, between
from ...model.maths.vectors import Vec2, Vec3
from ...model.rules import poise
from ...model.rules.facts import Facts, new_facts
from ...model.rules.shove import Shove
from ...model.rules.throws import Launch
from ...model.tuning.rulebook import Rulebook
from ...model.tuning.settings import SeatPolicy, Settings
from .dice import chance, new_dice, pick
from .tuning import Tuning, rulebook_of

_TICKS = 300


@dataclass(slots=True)
class Brawl:
    dice: Rng
    server: Character
    client: Character
    facts: Facts
    settings: Settings
    events: list[Event]  # of this tick
    now: int = 0
    result: poise.Result | None = None
    launch: Launch | None = None
    state: State = State.IDLE
    root: Root = Root.WALKING
    loose: Loose = Loose.NONE
    answers: int = 0  # a bit for each of the questions that the shell asks


def start(seed: int, tuning: Tuning) -> Brawl:
    dice, facts = new_dice(seed), new_facts()
    policies = [SeatPolicy.FLINCH, SeatPolicy.EJECT, SeatPolicy.IGNORE]
    settings = Settings(ragdoll_on_death=chance(dice, 0.5), seat_policy=policies[pick(dice, 3)])
    settings.soft_upper_body = chance(dice, 0.5)
    server = new_character(Rulebook(settings, []))
    facts.scale = between(dice, 0.5, 3.0)
    client = copy_of(server)
    server.pool = poise.new_pool(tuning.profile)
    return Brawl(dice, server, client, facts, settings, [])


def _direction(dice: Rng) -> Vec3:
    way = Vec3(between(dice, -0.6, 0.6), between(dice, -0.2, 0.9), between(dice, -0.6, 0.6))
    return way * (0.0 if chance(dice, 0.1) else 1.0)


def _change_world(dice: Rng, facts: Facts) -> None:
    facts.floor.found, facts.has_room = chance(dice, 0.85), chance(dice, 0.85)
    facts.floor.under_middle = facts.floor.found and chance(dice, 0.9)
    facts.in_water, facts.seated = chance(dice, 0.1), chance(dice, 0.4)
    facts.has_rig, facts.has_health = chance(dice, 0.95), chance(dice, 0.75)
    facts.server_drives, facts.within_budget = chance(dice, 0.5), chance(dice, 0.7)
    facts.velocity = _direction(dice) * max(0.0, between(dice, -30.0, 20.0))
    facts.walk = Vec2(between(dice, -1.0, 1.0), between(dice, -1.0, 1.0))
    facts.heading = between(dice, -3.0, 3.0)


def _tell(brawl: Brawl, events: list[Event]) -> None:
    """Passes what happened on to the client, with no delay."""
    server, pool = brawl.server, brawl.server.pool
    for event in events:
        brawl.events.append(event)
        if event.kind == Happened.ENTERED:
            shown = playback.Shown(brawl.client.mode)
            mirror.follow_mode(brawl.client, messages.entered(server, event, False), brawl.now)
            brawl.launch = playback.launch_into(shown, brawl.client, server.mode, brawl.facts)
        if event.change is not None:
            mirror.follow_input(brawl.client, event.change)
        if event.result is not None and pool is not None:
            message = messages.pool_broke(pool, event.result)
            brawl.result = mirror.result_of(message) if mirror.tells_all(message, pool) else None


def _volley(brawl: Brawl, pool: poise.Pool, tuning: Tuning, rules: Rulebook) -> None:
    dice = brawl.dice
    for _ in range(1 + pick(dice, 6)):
        damage: float | None = None
        if chance(dice, 0.7):
            damage = between(dice, 0.0, 0.5 * pool.state.max_poise)
        seed, intensity = pick(dice, SEED_COUNT), between(dice, 0.0, 4.0)
        hit = hits.Hit(tuning.impact, seed, _direction(dice), intensity, damage)
        result, events = hits.land_hit(brawl.server, hit, brawl.facts, rules, brawl.now)
        brawl.result = result
        _tell(brawl, events)
    if chance(dice, 0.1):
        brawl.facts.has_health = False  # the volley kills
        _tell(brawl, reactions.die(brawl.server, brawl.facts, rules, brawl.now))


def _call(brawl: Brawl, pool: poise.Pool, tuning: Tuning, rules: Rulebook) -> list[Event]:
    """One of the calls that a game can make, other than a hit."""
    dice, server, facts, now = brawl.dice, brawl.server, brawl.facts, brawl.now
    call, seed, way = pick(dice, 14), pick(dice, SEED_COUNT), _direction(dice)
    if call < 4:
        push = Shove(seed, between(dice, 0.0, 2.0), way)
        return reactions.shove(server, push, tuning.preset, facts, rules, now)
    if call < 6:
        order = reactions.Knockdown(None, between(dice, 0.0, 0.5), way * 300.0)
        plain = reactions.Knockdown(tuning.preset)
        return reactions.knock_down(server, order if call == 4 else plain, facts, rules, now)
    if call < 8:
        return reactions.recover(server, facts, now)
    if call == 8:
        return reactions.stop(server, facts, now)
    if call == 9:
        return reactions.reset(server, now) if chance(dice, 0.7) else reactions.leave(server, now)
    if call == 10:
        result = poise.force_break(pool.state, pool.profile, pick(dice, len(pool.profile.tiers)))
        hit = hits.plain_hit(tuning.impact, seed)
        if chance(dice, 0.2):
            poise.reset(pool.state)  # as a listener to the break may
        return hits.follow_break(server, hit, result, facts, rules, now)
    if call == 11:
        poise.set_profile(pool, tuning.profile)
        mirror.forget(brawl.client, now)
    reactions.disturb(server, between(dice, 0.0, 0.3), way)
    return reactions.die(server, facts, rules, now)


def _ask(brawl: Brawl, rules: Rulebook) -> None:
    dice, client = brawl.dice, brawl.client
    mode = playback.mode_to_show(client, chance(dice, 0.5), brawl.now)
    brawl.root = playback.root_motion(client, mode, chance(dice, 0.1), brawl.now)
    brawl.state = state_of(client)
    brawl.loose = playback.loose_joints(client, mode)
    brawl.answers = 0
    for answer in [
        can_act(brawl.server),
        is_stunned(brawl.server),
        is_in_motion(brawl.server, brawl.now),
        may_be_limp(brawl.server),
        needs_room(brawl.server, brawl.now),
        corpses.exceeds_corpse_limit(pick(dice, 9), rules),
        corpses.exceeds_copy_limit(pick(dice, 99), chance(dice, 0.5)),
        corpses.counts_toward_budget(brawl.server),
        traits_of(mode).takes_input,
        playback.is_loose(brawl.loose, pick(dice, 15)),
    ]:
        brawl.answers = 2 * brawl.answers + (1 if answer else 0)


def step(brawl: Brawl, tuning: Tuning) -> bool:
    dice, rules, pool = brawl.dice, rulebook_of(tuning, brawl.settings), brawl.server.pool
    frame = between(dice, 0.0, 3.0 * TICK)
    brawl.now, brawl.events = paced(brawl.now, brawl.now * TICK + 2.0 * frame, frame), []
    now = brawl.now
    if chance(dice, 0.06):
        _change_world(dice, brawl.facts)
    if pool is not None:
        if chance(dice, 0.04):
            _volley(brawl, pool, tuning, rules)
        if chance(dice, 0.05):
            _tell(brawl, _call(brawl, pool, tuning, rules))
        poise.advance(pool.state, pool.profile, frame)
    if chance(dice, 0.05):
        brawl.server = copy_of(brawl.server)  # which must change nothing
    if chance(dice, 0.02):
        brawl.client = mirror.adopt(brawl.client, copy_of(brawl.server))

    report = None if brawl.facts.server_drives else mirror.report(brawl.client, brawl.facts, now)
    if report is not None:
        _tell(brawl, hear(brawl.server, report.change, now))
    _tell(brawl, step_character(brawl.server, brawl.facts, rules, now))
    _ask(brawl, rules)
    return now < _TICKS or (brawl.server.mode == Mode.DEAD and now < 2 * _TICKS)
