"""The search, on responses whose answers are known, and on the model."""

from dataclasses import replace
from math import exp, inf

import pytest

from teeter.config import PRESETS, find_field
from teeter.lab.scripted.walking import Walk
from teeter.lab.sweep import measure, open_machine
from teeter.lab.trial import NoVerdict
from teeter.lab.tune import Search, tune
from teeter.model.tuning.tunings import Preset

DEFAULT = Preset()


def solve(response, goal, start):
    return Search(response, goal, start).run(step / 10 for step in range(11))


def test_rising_and_falling_responses():
    assert solve(lambda x: x * x, 0.3, 0.9) == pytest.approx(0.3**0.5, abs=0.003)
    assert solve(lambda x: 1 - x, 0.234, 0.1) == pytest.approx(0.766, abs=0.003)


@pytest.mark.parametrize(("start", "expected"), [(0.4, 0.1464), (0.6, 0.8536)])
def test_of_two_answers_the_nearer_is_taken(start, expected):
    assert solve(lambda x: 4 * x * (1 - x), 0.5, start) == pytest.approx(expected, abs=0.002)


def test_a_peak_between_the_scanned_values_is_found():
    def peak(x):
        return exp(-(((x - 0.43) / 0.03) ** 2))

    assert peak(solve(peak, 0.9, 0.0)) == pytest.approx(0.9, abs=0.003)


@pytest.mark.parametrize("goal", [0.2, 0.7])
def test_a_flat_response_leaves_the_value_alone(goal):
    assert solve(lambda _: 0.2, goal, 0.37) == 0.37


def test_a_jump_is_given_up_on_quickly():
    search = Search(lambda x: 0.1 if x < 0.55 else 0.9, 0.4, 0.2)
    assert search.run([0.0, 1.0]) == 0.2
    assert len(search.rates) < 40


def test_values_that_are_ruled_out_are_never_the_answer():
    assert solve(lambda x: x if x <= 0.5 else None, 0.8, 0.9) == 0.5
    assert solve(lambda _: None, 0.8, 0.9) is None


def tuned(preset, key, goal, intensity=1.0):
    return tune("Mine", preset, find_field(Preset, key), goal, intensity, Walk.NONE)


@pytest.mark.parametrize(
    ("preset", "key", "goal"),
    [
        (DEFAULT, "MisstepChance", 0.3),
        (PRESETS.built_in["Heavy"], "LurchSpeed", 0.5),
        (replace(DEFAULT, max_duration=inf), "MaxDuration", 0.15),
    ],
)
def test_an_answer_holds_within_two_points_on_seeds_that_tune_never_saw(preset, key, goal):
    solution = tuned(preset, key, goal)
    answer = replace(preset, **{find_field(Preset, key).name: solution.value})
    with open_machine() as machine:
        row = measure(machine, "Mine", answer, 1.0, Walk.NONE, range(5_000_000, 5_010_000))
    assert solution.limits is None
    assert PRESETS.find_conflict(answer) is None
    assert row.fall_rate == pytest.approx(goal, abs=0.02)


def test_max_duration_stops_at_min_duration():
    lowest, highest = tuned(replace(DEFAULT, min_duration=0.37), "MaxDuration", 0.9).limits
    assert lowest.fall_rate < highest.fall_rate < 0.9
    assert min(lowest.value, highest.value) >= 0.37


def test_values_that_never_reach_a_verdict_are_passed_over():
    endless = replace(DEFAULT, recover_balance=2.0, max_duration=inf, balance_drain=0.0)
    assert tuned(endless, "BalanceDrain", 1.0, intensity=0.0).confirmed.fall_rate == 1
    with pytest.raises(NoVerdict, match="whatever MaxLean is"):
        tuned(endless, "MaxLean", 0.5, intensity=0.0)
