"""MuJoCo's unit quaternion (w, x, y, z) functions, broadcast over rows like NumPy's."""

from collections.abc import Callable

import mujoco
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.maths.frame import Frame
from ...model.maths.vectors import Rot, Vec3
from ..kinematics import components

Array = NDArray[np.float64]

X, Y, Z = np.eye(3)


def _map_rows(function: Callable[..., None], result_size: int, *arrays: Array) -> Array:
    """Call `function(result, *rows)` for each row. Leading dimensions of `arrays` broadcast."""
    shape = np.broadcast(*[array[..., 0] for array in arrays]).shape
    result = np.empty((*shape, result_size))
    columns = [result.reshape(-1, result_size)]
    for array in arrays:
        contiguous = np.empty((*shape, array.shape[-1]))
        contiguous[...] = array
        columns.append(contiguous.reshape(-1, array.shape[-1]))
    for rows in zip(*columns, strict=True):
        function(*rows)
    return result


def multiply(left: Array, right: Array) -> Array:
    return _map_rows(mujoco.mju_mulQuat, 4, left, right)


def inverse(rotation: Array) -> Array:
    return np.asarray(rotation * (1, -1, -1, -1), np.float64)


def rotate(rotation: Array, vector: Array) -> Array:
    return _map_rows(mujoco.mju_rotVecQuat, 3, vector, rotation)


def about(axis: Array, angle: ArrayLike) -> Array:
    """The rotation by `angle` rad about a unit axis."""
    return _map_rows(
        lambda result, axis_row, angle_row: mujoco.mju_axisAngle2Quat(result, axis_row, *angle_row),
        4,
        axis,
        np.asarray(angle, float)[..., None],
    )


def from_angles(pitch: ArrayLike, yaw: ArrayLike, roll: ArrayLike) -> Array:
    """`CFrame.Angles`."""
    angles = np.stack(np.broadcast_arrays(pitch, yaw, roll), -1)
    return _map_rows(lambda result, row: mujoco.mju_euler2Quat(result, row, "xyz"), 4, angles)


def to_angles(rotation: Array) -> tuple[float, float, float]:
    """`CFrame:ToEulerAnglesXYZ`, which MuJoCo does not have."""
    right, up, back = rotate(rotation, np.eye(3))
    yaw = np.arcsin(np.clip(back[0], -1, 1))
    return float(np.arctan2(-back[1], back[2])), float(yaw), float(np.arctan2(-up[0], right[0]))


def to_vector(rotation: Array) -> Array:
    """The axis times the angle, the short way round."""
    return _map_rows(lambda result, row: mujoco.mju_quat2Vel(result, row, 1.0), 3, rotation)


def cross(left: Array, right: Array) -> Array:
    return np.asarray(np.cross(left, right), np.float64)


def lengths(vectors: Array) -> Array:
    return np.asarray(np.linalg.norm(vectors, axis=-1), np.float64)


def from_frame(frame: Frame) -> tuple[Array, Array]:
    """A frame's position and rotation."""
    numbers, rotation = np.array(components(frame)), np.zeros(4)
    mujoco.mju_mat2Quat(rotation, numbers[3:])
    return numbers[:3], rotation


def to_frame(position: Array, rotation: Array) -> Frame:
    matrix = np.zeros(9)
    mujoco.mju_quat2Mat(matrix, rotation)
    axes = matrix.reshape(3, 3).T.tolist()
    return Frame(Vec3(*position.tolist()), Rot(*(Vec3(*axis) for axis in axes)))
