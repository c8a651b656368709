"""Seeded properties of pushes on limp bodies, of the combo timer and of the impact speed bound."""

import random
from math import sqrt

import pytest

from teeter.model.character import holds, moves
from teeter.model.character.character import is_immune
from teeter.model.maths.vectors import Vec3
from teeter.model.rules import speed_bound
from teeter.model.rules.facts import Facts
from teeter.model.rules.throws import compute_limb_velocity
from teeter.model.tuning.tunings import Reaction
from tests.model.living import Living

JAB = {"reaction": Reaction.FLINCH, "stun_seconds": 0.5}


def create_limp_character(**facts):
    living = Living(**facts)
    living.knock_down(seconds=0.0)
    living.step()
    return living


@pytest.mark.parametrize("seed", range(10))
def test_any_rate_of_fire_delivers_one_impulse_per_second(seed):
    rng, living = random.Random(seed), create_limp_character()
    hit_chance = rng.uniform(0.1, 1.0)
    for _ in range(300):
        for _ in range(rng.randint(1, 12) if rng.random() < hit_chance else 0):
            living.hit(0.0)
        living.step()
    assert 5 * 14 <= living.thrown.x <= 6 * 14


def test_a_stronger_hit_is_reduced_only_by_the_weaker_one_before_it():
    living = create_limp_character()
    living.hit(0.0, intensity=0.5)
    living.hit(0.0, intensity=3.0)
    assert living.thrown.x == pytest.approx(3 * 14)


@pytest.mark.parametrize("seed", range(10))
def test_a_throw_has_the_same_ballistic_range_in_body_lengths(seed):
    rng = random.Random(seed)
    scale, gravity = rng.uniform(0.2, 20), rng.uniform(5, 600)
    living = create_limp_character(scale=scale, gravity=gravity)
    living.hit(0.0)
    assert living.thrown.x**2 / gravity / scale == pytest.approx(14**2 / 196.2)


def test_a_light_limb_is_limited_in_speed_and_a_heavy_one_takes_the_whole_impulse():
    change = Vec3(3.0, 0.0, 0.0)
    assert compute_limb_velocity(change, 0.01, 1.0).x == pytest.approx(15)
    assert compute_limb_velocity(change, 0.5, 1.0).x == pytest.approx(6)


@pytest.mark.parametrize("seed", range(10))
def test_immunity_ends_with_the_latest_of_its_calls(seed):
    rng, living, end_tick = random.Random(seed), Living(), 0
    for _ in range(20):
        tick_count = rng.randint(1, 120)
        moves.set_immune(living.character, tick_count / 60, living.now)
        end_tick = max(end_tick, living.now + tick_count)
        living.now += rng.randint(0, 60)
    assert [is_immune(living.character, end_tick + offset) for offset in (-1, 0)] == [True, False]


@pytest.mark.parametrize("hold_ticks", [0, 600])
def test_a_hold_pauses_the_combo_timer_and_does_not_reset_it(hold_ticks):
    living = Living()
    for _ in range(19):  # 7.6 s
        living.move(**JAB)
        living.wait(24)
    holds.take_hold(living.character, False, living.facts, living.rules, living.now)
    living.wait(hold_ticks)
    holds.let_go(living.character, False, None, living.facts, living.rules, living.now)
    assert living.move(**JAB) == "Forced"
    living.wait(30)
    assert living.move(**JAB) == "Immune"


@pytest.mark.parametrize("seed", range(10))
def test_the_speed_bound_covers_a_free_fall_that_the_server_sees_late(seed):
    rng, bound, facts = random.Random(seed), speed_bound.SpeedBound(), Facts()
    height, lag_ticks = rng.uniform(3, 300), rng.randint(0, 15)
    landing_tick = round(60 * sqrt(2 * height / facts.gravity))
    for tick in range(landing_tick + 1):
        seconds = max(0, tick - lag_ticks) / 60
        facts.position = Vec3(0.0, height - facts.gravity * seconds**2 / 2, 0.0)
        facts.velocity = Vec3(0.0, -facts.gravity * seconds, 0.0)
        facts.floor.found = facts.position.y < 4.25
        speed_bound.sample_speed(bound, facts, 0.0, 1000 + tick)
    landing_speed = sqrt(2 * facts.gravity * height)
    assert landing_speed - 1e-6 <= speed_bound.get_max_speed(bound) <= landing_speed + 62
