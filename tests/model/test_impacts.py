"""Which contacts are reported as impacts, over random landings."""

import random
from itertools import pairwise

from teeter.model.maths.vectors import Vec3
from teeter.model.rules import impacts

SEEDS = range(300)
FLOOR, WALL, CEILING = Vec3(0.0, 1.0, 0.0), Vec3(1.0, 0.0, 0.0), Vec3(0.0, -1.0, 0.0)


def reported(contacts, scale=1.0):
    """Those of the (tick, speed, normal) contacts that are impacts."""
    last = impacts.no_impact_yet()
    return [
        (tick, speed, normal)
        for tick, speed, normal in contacts
        if impacts.judge(last, speed, normal, scale, tick)
    ]


def tumble(rng):
    ticks = sorted(rng.randint(0, 200) for _ in range(40))
    return [(tick, rng.uniform(0.0, 90.0), rng.choice([FLOOR, WALL, CEILING])) for tick in ticks]


def landing(rng, tick, speed):
    """Fifteen parts that touch within a third of a second, some a little faster than the first."""
    later = sorted(tick + rng.randint(0, 20) for _ in range(14))
    return [(tick, speed, FLOOR), *((at, speed * rng.uniform(0.0, 1.2), FLOOR) for at in later)]


def test_each_landing_is_one_impact_at_its_first_touch():
    for seed in SEEDS:
        rng = random.Random(seed)
        first = landing(rng, rng.randint(0, 30), rng.uniform(15.0, 120.0))
        second = landing(rng, first[0][0] + rng.randint(22, 100), rng.uniform(15.0, 120.0))
        assert reported(first + second) == [first[0], second[0]], seed


def test_a_contact_is_hidden_only_by_a_recent_impact_that_was_about_as_hard():
    for seed in SEEDS:
        contacts = tumble(random.Random(seed))
        found = reported(contacts)
        assert all(speed >= 15.0 for _, speed, _ in found)
        for tick, speed, normal in contacts:
            assert speed < 15.0 or any(
                0 <= tick - at <= 21 and speed <= hard * (1.25 if normal == surface else 1.0)
                for at, hard, surface in found
            ), seed


def test_impacts_in_quick_succession_only_ever_grow_harder():
    for seed in SEEDS:
        found = reported(tumble(random.Random(seed)))
        for (tick, speed, _), (next_tick, next_speed, _) in pairwise(found):
            assert next_tick - tick > 20 or next_speed > speed, seed


def test_a_giant_has_the_same_impacts_at_speeds_to_its_scale():
    for seed in SEEDS:
        contacts = tumble(random.Random(seed))
        giant = reported([(tick, 4.0 * speed, normal) for tick, speed, normal in contacts], 4.0)
        assert [(tick, speed / 4.0, normal) for tick, speed, normal in giant] == reported(contacts)


def test_a_speed_that_is_not_a_number_is_no_impact_and_hides_none():
    assert reported([(0, float("nan"), FLOOR), (1, 20.0, FLOOR)]) == [(1, 20.0, FLOOR)]


def test_losing_over_a_fifth_of_the_forward_speed_in_a_frame_is_a_deceleration():
    previous = Vec3(50.0, 0.0, 0.0)
    assert impacts.has_decelerated(previous, Vec3(39.0, 80.0, 0.0))
    assert not impacts.has_decelerated(previous, Vec3(41.0, 0.0, 0.0))
