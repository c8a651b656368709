"""Moves on one character, and a client that follows, steers or looks on, a little late."""

from dataclasses import dataclass, replace
from math import inf

from ...model.character import following, hits, messages, mirror, moves, playback, posing, reactions
from ...model.character.character import (
    Character,
    can_act,
    copy_of,
    hold_still,
    is_immune,
    is_still,
    may_be_lent,
    mode_name,
    new_character,
    stumble_at,
)
from ...model.character.course import reach_for
from ...model.character.events import Event, Happened
from ...model.character.modes import Root
from ...model.character.step import step as step_character
from ...model.maths.clock import TICK
from ...model.maths.frame import Frame, upright
from ...model.maths.rng import SEED_COUNT, Rng, between
from ...model.maths.vectors import ZERO3, Vec3
from ...model.motion import body as motion
from ...model.motion.records import Body, Phase, Senses
from ...model.rules import impacts, poise, speed_bound, throws
from ...model.rules.facts import Facts
from ...model.rules.shove import Shove
from ...model.rules.throws import Launch
from ...model.skeleton.pose import Pose, new_pose
from ...model.skeleton.skeleton import block_skeleton
from ...model.tuning import checks
from ...model.tuning.rulebook import Rulebook
from ...model.tuning.settings import SeatPolicy, Settings
from ...model.tuning.tunings import Impact, Reaction
from .dice import chance, new_dice, pick
from .tuning import Tuning, rulebook_of

_TICKS = 110
_REACTIONS = [
    Reaction.FLINCH,
    Reaction.FLINCH,
    Reaction.STAGGER,
    Reaction.KNOCKDOWN,
    Reaction.LAUNCH,
]


@dataclass(slots=True)
class Bout:
    dice: Rng
    server: Character
    client: Character
    facts: Facts
    settings: Settings
    shown: playback.Shown
    body: Body
    senses: Senses
    root: Frame
    drives: bool  # the client, which otherwise looks on
    events: list[Event]  # of this tick
    now: int = 0
    result: poise.Result | None = None
    launch: Launch | None = None
    way: Root = Root.WALKING
    velocity: Vec3 = ZERO3
    thrown: Vec3 = ZERO3
    mode: str = ""
    answers: int = 0  # a bit for each of the questions that the shell asks


def start(seed: int, tuning: Tuning) -> Bout:
    dice = new_dice(seed)
    settings = Settings(max_combo_seconds=between(dice, 0.5, 2.5), seat_policy=SeatPolicy.EJECT)
    settings.ragdoll_on_death, settings.max_throw_speed = (
        chance(dice, 0.5),
        between(dice, 0.0, 200.0),
    )
    server, facts = new_character(Rulebook(settings, [])), Facts(scale=between(dice, 0.5, 2.0))
    client, body = copy_of(server), motion.new_body(block_skeleton(facts.scale), seed)
    server.pool = poise.new_pool(tuning.profile)
    if chance(dice, 0.5):
        server.settings = Settings(weight=between(dice, 0.5, 4.0))
    root = upright(Vec3(0.0, body.skeleton.height, 0.0), between(dice, -3.0, 3.0))
    shown, senses = playback.new_shown(), Senses(standing_height=body.skeleton.height)
    return Bout(dice, server, client, facts, settings, shown, body, senses, root, seed % 2 == 0, [])


def _some(dice: Rng, low: float, high: float) -> float:
    return between(dice, low, high) if chance(dice, 0.7) else 0.0


def _direction(dice: Rng) -> Vec3:
    return Vec3(between(dice, -0.6, 0.6), between(dice, -0.2, 0.5), between(dice, -0.6, 0.6))


def _move(dice: Rng, impact: Impact) -> Impact:
    """The tuning's own impact, now and then."""
    if chance(dice, 0.2):
        return impact
    if chance(dice, 0.05):  # as far and as fast as any can go
        return replace(impact, reaction=Reaction.LAUNCH, distance=500.0, height=-500.0)
    return replace(
        impact,
        reaction=_REACTIONS[pick(dice, len(_REACTIONS))],
        stun_seconds=_some(dice, 0.0, 0.8),
        walk_scale=min(1.0, between(dice, 0.0, 1.5)),
        distance=_some(dice, 0.0, 12.0),
        height=_some(dice, -6.0, 10.0),
        hang_seconds=_some(dice, 0.0, 0.3),
        hit_stop_seconds=_some(dice, 0.0, 0.12),
    )


def _tell(bout: Bout, events: list[Event], impact: Impact) -> None:
    for event in events:
        bout.events.append(event)
        if event.kind == Happened.ENTERED:
            mirror.follow_mode(bout.client, messages.entered(bout.server, event, False), bout.now)
        elif event.kind == Happened.PAUSED:
            hold_still(bout.client, event.ticks, bout.now)
        elif event.kind == Happened.FLINCHED:
            way = _direction(bout.dice)
            playback.flinch(bout.body, messages.Flinched(impact, 0, 1, 1.0, way, ZERO3))
        elif event.throw is not None:
            both = throws.both_throws(throws.Throw(bout.thrown, 100.0), event.throw)
            change = throws.change_from(both, bout.facts.velocity)
            bout.thrown = throws.compute_limb_velocity(change, 0.3, bout.facts.scale)
            bout.launch = throws.from_rest()


def _call(bout: Bout, impact: Impact, rules: Rulebook) -> list[Event]:
    """One of the calls that a game can make, other than a hit."""
    dice, server, facts, now = bout.dice, bout.server, bout.facts, bout.now
    call = pick(dice, 10)
    if call == 0:
        return moves.set_immune(server, inf if chance(dice, 0.1) else _some(dice, 0.0, 0.5), now)
    if call == 1:
        return moves.stop_attacker(server, impact, facts, now)
    if call == 2:
        return reactions.stop(server, facts, now)
    if call == 3:
        facts.has_health = True
        return reactions.reset(server, now)
    if call == 4:
        return reactions.recover(server, facts, now)
    if call == 8:
        push = Shove(pick(dice, SEED_COUNT), 0.3, _direction(dice))
        reactions.shove(server, push, server.preset, facts, rules, now)
        return reactions.recover(server, facts, now)  # so that it settles
    if call == 5:
        return reactions.knock_down(server, reactions.Knockdown(), facts, rules, now)
    return reactions.push_limp(server, _direction(dice) * 200.0, call == 6, facts, rules, now)


def _change_world(bout: Bout) -> None:
    dice, facts, pool = bout.dice, bout.facts, bout.server.pool
    facts.floor.found, facts.altitude = chance(dice, 0.8), between(dice, 0.0, 12.0)
    facts.seated, facts.has_health = chance(dice, 0.1), chance(dice, 0.93)
    facts.has_legs, facts.has_force_field = chance(dice, 0.85), chance(dice, 0.05)
    facts.gravity, facts.in_water = _some(dice, 1.0, 400.0), chance(dice, 0.15)
    facts.velocity, facts.walk = _direction(dice) * 20.0, _direction(dice).level()
    if pool is not None:
        pool.hyper_armor = chance(dice, 0.15)


def _room(dice: Rng, reach: float) -> float:
    return between(dice, 0.0, reach) if chance(dice, 0.04) else inf


def _draw(bout: Bout) -> None:
    dice, client, shown, body, senses = bout.dice, bout.client, bout.shown, bout.body, bout.senses
    facts, now, mode = bout.facts, bout.now, playback.mode_to_show(client, bout.drives, bout.now)
    senses.root = bout.root
    posing.sense(senses, facts, 0.0)
    if playback.is_behind(shown, client, mode):
        lying: Pose | None = new_pose() if playback.needs_lying_pose(shown, mode) else None
        bout.launch = playback.launch_into(shown, client, mode, facts)
        playback.show(shown, body, senses, client, mode, facts, lying, now)
    bout.way = playback.root_motion(client, mode, False, now)

    course = shown.course
    if course is not None:
        played = following.tick_of(course, client, 1, now)
        reach = reach_for(course, played)
        course.ahead, course.above = _room(dice, reach), _room(dice, reach)
        course.below, course.wall_normal = _room(dice, reach), -course.path.way
        course.floor_velocity = facts.walk
        if bout.drives or chance(dice, 0.04):
            bout.root = course.goal  # stands in for physics, which an onlooker hears of late
        following.follow(shown, course, body, senses, played, not bout.drives, TICK)
    bout.velocity = following.root_velocity(shown, client, facts, facts.walk * 16.0, now)
    stumble = stumble_at(client, now)
    if course is not None and body.phase == Phase.SLIDING:
        stumble = course.stumble
    ticks = following.ticks_while_still(body, posing.Detail.FULL) if is_still(client, now) else 1
    for _ in range(ticks):
        motion.tick(body, senses, client.preset, stumble)


def step(bout: Bout, tuning: Tuning) -> bool:
    dice, rules, server = bout.dice, rulebook_of(tuning, bout.settings), bout.server
    bout.now, bout.events = bout.now + 1, []
    now, impact = bout.now, _move(dice, tuning.impact)
    _tell(bout, step_character(server, bout.facts, rules, now), impact)
    _draw(bout)
    if chance(dice, 0.03):
        _change_world(bout)
    if chance(dice, 0.05):
        hit = hits.Hit(impact, pick(dice, SEED_COUNT), _direction(dice), between(dice, 0.0, 3.0))
        result, events = hits.land_hit(server, hit, bout.facts, rules, now)
        bout.result = result
        _tell(bout, events, impact)
    if chance(dice, 0.025):
        _tell(bout, _call(bout, impact, rules), impact)
    if chance(dice, 0.02):
        bout.client = mirror.adopt(bout.client, copy_of(server))

    bout.mode, bout.answers = mode_name(server), 0
    for answer in [
        can_act(server),
        is_immune(server, now),
        may_be_lent(server),
        playback.may_jump(bout.client, bout.way),
        following.should_slow_walk(
            bout.client, bout.facts, bout.facts.walk * 16.0, _some(dice, 0.0, 400.0)
        ),
        impacts.is_within_contact_range(speed_bound.get_max_speed(server.timers.speed_bound), 2.0),
        checks.find_ignored_field(replace(impact, reaction=None)) is None,
        checks.find_ignored_field(impact) is None,
    ]:
        bout.answers = 2 * bout.answers + (1 if answer else 0)
    return now < _TICKS
