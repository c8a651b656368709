import random
from copy import copy
from dataclasses import replace

import pytest

from teeter.model.character import reactions
from teeter.model.character.character import can_act
from teeter.model.character.modes import Mode
from teeter.model.character.step import PATIENCE_SECONDS, hear
from teeter.model.maths.vectors import Vec2, Vec3
from teeter.model.rules.facts import Floor
from teeter.model.rules.obstacles import EncounterKind, Obstacle, Surroundings
from teeter.model.sync import input_rules
from teeter.model.sync.input_rules import sight
from teeter.model.sync.inputs import InputChange, Source
from tests.model.living import ALONG_X, Living
from tests.model.stumbling import DEFAULT

NO_FLOOR = {"floor": Floor(False, False), "has_room": False}


@pytest.mark.parametrize(
    ("facts", "seconds", "mode"),
    [
        ({}, 3, Mode.RISING),
        ({"floor": Floor(velocity=ALONG_X * 30.0)}, 3, Mode.RISING),
        ({"velocity": ALONG_X * 10.0}, 8, Mode.RISING),
        (NO_FLOOR, 8, Mode.SETTLING),
        ({"has_room": False}, 8, Mode.SETTLING),
        ({**NO_FLOOR, "in_water": True, "velocity": ALONG_X * 5.0}, 3, Mode.SETTLING),
    ],
)
def test_a_get_up_waits_for_rest_and_room_within_a_limit(facts, seconds, mode):
    one = Living(**facts)
    one.knock_down()
    assert (one.seconds_until_change(), one.mode) == (seconds, mode)
    assert (one.seconds_until_change(), one.mode) == (DEFAULT.get_up_time, Mode.IDLE)


@pytest.mark.parametrize("facts", [{"velocity": ALONG_X * 10.0}, NO_FLOOR])
def test_a_body_that_a_hit_has_pushed_gets_up_on_time(facts):
    one = Living(**facts)
    one.knock_down()
    one.hit()
    assert one.seconds_until_change() == 3


def test_a_duration_of_zero_waits_to_be_told():
    one = Living()
    one.knock_down(seconds=0.0)
    assert one.seconds_until_change() is None
    assert reactions.recover(one.character, one.facts, one.now)


@pytest.mark.parametrize(
    ("facts", "seconds"),
    [
        ({}, 1),
        (NO_FLOOR, 5),
        ({"velocity": ALONG_X * 2.0}, None),
        ({"floor": Floor(velocity=ALONG_X * 2.0)}, 1),
    ],
)
def test_a_corpse_freezes_only_when_it_lies_still_and_never_gets_up(facts, seconds):
    one = Living(**facts)
    one.knock_down()
    one.facts.has_health = False
    one.step()
    assert one.seconds_until_change() == seconds
    assert one.mode == (Mode.DEAD if seconds is None else Mode.FROZEN)
    one.facts.has_health = True
    assert not reactions.recover(one.character, one.facts, one.now)
    assert not reactions.stop(one.character, one.facts, one.now)


def test_a_shove_falls_at_once_in_the_air_or_when_a_second_hit_leaves_nothing():
    aloft, floating = Living(**NO_FLOOR), Living(replace(DEFAULT, ragdoll_in_air=False), **NO_FLOOR)
    spent = Living()
    for one in (aloft, floating, spent, spent, spent, spent):
        one.shove()
    assert [one.mode for one in (aloft, floating, spent)] == [Mode.LIMP, Mode.STUMBLING, Mode.LIMP]


def test_stop_gives_control_back_and_leaves_the_tiers_extra_immunity():
    one = Living()
    one.hit(500.0)
    reactions.stop(one.character, one.facts, one.now)
    assert can_act(one.character)
    assert one.character.pool.state.immunity_remaining == pytest.approx(1.2)


def test_every_reaction_ends_by_its_deadlines_with_a_silent_driver_in_any_surroundings():
    longest = DEFAULT.max_duration + 0.5 + 3 + PATIENCE_SECONDS + DEFAULT.get_up_time
    for seed in range(40):
        dice, one = random.Random(seed), Living(server_drives=False)
        began = one.now
        one.shove(seed, 1.7)
        while one.mode != Mode.IDLE:
            one.facts.floor.found, one.facts.has_room = dice.random() < 0.9, dice.random() < 0.5
            one.facts.velocity = Vec3(dice.random() * 4, 0.0, 0.0)
            one.step()
            assert (one.now - began) / 60 <= longest


def troubled_stumble(seed):
    """The state of a stumble on each tick, and its events."""
    rng, one, states = random.Random(seed), Living(), []
    facts = one.facts
    facts.server_drives = rng.random() < 0.5
    one.shove(seed)
    while one.mode == Mode.STUMBLING:
        match rng.randrange(300):
            case 0:
                facts.floor = Floor(rng.random() < 0.7, rng.random() < 0.5)
            case 1:
                wall = Obstacle(
                    EncounterKind.WALL, Vec2(rng.uniform(0.0, 9.0), 0.0), Vec2(1.0, 0.0)
                )
                sight(one.character.replay, Surroundings([wall]), one.now - one.character.since)
            case 2:
                facts.walk = Vec2(rng.uniform(-1.0, 1.0), 0.0)
            case 3:
                reactions.disturb(one.character, rng.uniform(0.0, 0.02), ALONG_X)
            case 4 | 5 | 6:
                facts.server_drives = not facts.server_drives
            case 7 | 8 | 9:
                one.now += rng.choice([-1, 1, 30])
        if not facts.server_drives and rng.random() < 0.15:
            tick = one.now - one.character.since + rng.randint(-10, 10)
            one.events += hear(one.character, InputChange(Source.DRIVER, tick), one.now)
        one.step()
        replay = one.character.replay
        states.append((one.mode, replay.reported, replay.owed, copy(replay.final.stumble)))
    return states, one.events


def test_the_short_cut_for_quiet_ticks_changes_nothing(monkeypatch):
    short = [troubled_stumble(seed) for seed in range(100)]
    monkeypatch.setattr(input_rules, "play_if_quiet", lambda *_: False)
    assert [troubled_stumble(seed) for seed in range(100)] == short
