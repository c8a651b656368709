"""An AnimationConstraint's MaxTorque limits each axis of Attachment0 separately."""

from math import pi, sqrt

import numpy as np
import pytest

from teeter.lab.physics.laws import Muscles
from teeter.lab.physics.rotations import X, Z, about, multiply, rotate

MAX_TORQUE = 10.0


def compute_torque(rotation, axis, max_torque):
    """Return, in the parent's axes, the torque for an error of 1 rad about the parent's `axis`."""
    muscles = Muscles(np.ones((1, 3)), np.ones((1, 3)))
    target = multiply(about(axis / np.linalg.norm(axis), [1.0]), rotation)
    muscles.aim(target, np.array([0.2]), np.array([1.0]), np.array([max_torque]))
    torque, _ = muscles.drive(rotation, np.zeros((1, 3)))
    return rotate(rotation, torque)[0]


@pytest.mark.parametrize("roll", [0.0, pi / 4, 2.0])
def test_diagonal_torque_reaches_max_torque_about_both_parent_axes(roll):
    torque = compute_torque(about(Z, [roll]), np.array([1.0, 1.0, 0.0]), MAX_TORQUE)
    assert torque == pytest.approx([MAX_TORQUE, MAX_TORQUE, 0.0], abs=1e-6)
    assert np.linalg.norm(torque) == pytest.approx(sqrt(2) * MAX_TORQUE)


@pytest.mark.parametrize("seed", range(5))
def test_limited_torque_is_the_unlimited_torque_clamped_by_component(seed):
    rng = np.random.default_rng(seed)
    rotation = multiply(about(X, [rng.uniform(-2, 2)]), about(Z, [rng.uniform(-2, 2)]))
    axis = rng.normal(size=3)
    unlimited = compute_torque(rotation, axis, 1e9)
    limit = float(np.median(abs(unlimited)))
    assert compute_torque(rotation, axis, limit) == pytest.approx(np.clip(unlimited, -limit, limit))
