"""The quaternion functions agree with SciPy's, for single rotations and for rows."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from teeter.lab.physics import rotations


def to_rotation(quaternion):
    return Rotation.from_quat(np.roll(quaternion, -1, -1))


@pytest.mark.parametrize(("left_shape", "right_shape"), [((), ()), ((9,), ()), ((9,), (9,))])
def test_operations_match_scipy(left_shape, right_shape):
    rng = np.random.default_rng(1)
    angles = rng.uniform(-1.5, 1.5, (*left_shape, 3))
    vector, angle = rng.normal(size=(*right_shape, 3)), rng.uniform(-7, 7, right_shape)
    left, right = rotations.from_angles(*angles.T), rotations.about(rotations.Y, angle)
    expected_left = Rotation.from_euler("XYZ", angles)
    expected_right = Rotation.from_rotvec(np.multiply.outer(angle, rotations.Y))

    product = rotations.multiply(rotations.inverse(left), right)
    expected_product = expected_left.inv() * expected_right
    assert to_rotation(product).as_matrix() == pytest.approx(expected_product.as_matrix())
    assert rotations.to_vector(product) == pytest.approx(expected_product.as_rotvec())
    assert rotations.rotate(left, vector) == pytest.approx(expected_left.apply(vector))


def test_angles_survive_a_round_trip():
    angles = (2.5, -1.2, -3.0)
    assert rotations.to_angles(rotations.from_angles(*angles)) == pytest.approx(angles)


def test_no_rows_give_no_rows():
    assert rotations.multiply(np.empty((0, 4)), np.empty((0, 4))).shape == (0, 4)
