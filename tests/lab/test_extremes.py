"""Every legal preset can be drawn: the body stays above the floor, and nothing flies off."""

import random
from dataclasses import astuple, replace

import numpy as np
import pytest

from teeter.config import PRESETS, get_fields
from teeter.lab.physics import play
from teeter.lab.trial import Trial
from teeter.model.skeleton.joints import Joint
from teeter.model.tuning.tunings import Preset

# Waits are kept short, since their length does nothing to the physics.
BRIEF = Preset(min_duration=0.3, max_duration=1.0, ragdoll_duration=0.3, get_up_time=0.6)
WAITS = {"min_duration", "max_duration", "ragdoll_duration", "get_up_time", "get_up_duration"}


def assert_drawable(trial):
    places = np.array([[astuple(p.position) for p in still.parts] for still in play(trial).stills])
    assert places[:, : Joint.NECK + 1, 1].min() > 0
    assert places[..., 1].min() > -1  # arms meet no floor in a stumble, and MaxLean can be level
    assert places[:, 0, 1].max() < 5
    steps = np.linalg.norm(np.diff(places[:, 0], axis=0), axis=1)
    assert steps.max() < 1 + trial.preset.max_walk_speed / 60


@pytest.mark.parametrize("intensity", [1, 3])
@pytest.mark.parametrize(
    "changes",
    [
        {"muscle_strength": 0.0},
        {"muscle_strength": 0.02},
        {"muscle_strength": 0.05, "muscle_damping": 0.0},
        {"muscle_strength": 0.0, "limp_strength": 0.0, "anatomical": False},
    ],
    ids=str,
)
def test_a_body_too_weak_to_hold_its_pose_slumps(changes, intensity):
    assert_drawable(Trial(replace(BRIEF, **changes), intensity))


@pytest.mark.parametrize("seed", range(12))
def test_fields_at_the_ends_of_their_ranges(seed):
    rng = random.Random(seed)
    ends = {
        field.name: rng.choice([field.type(field.low), field.type(field.high), field.default])
        for field in get_fields(Preset)
        if field.name not in WAITS
    }
    preset = replace(BRIEF, **ends)
    assert PRESETS.find_conflict(preset) is None
    assert_drawable(Trial(preset, rng.choice([0.5, 1, 3]), seed))
