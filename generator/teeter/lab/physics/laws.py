"""Roblox's three kinds of joint constraint, for any number of MuJoCo ball joints at once.

The preview and the test world both take their joints from here. Each law works on a joint's
rotation and spin relative to its parent, in the child's axes. A drive gives a torque and a
resistance: the inertia to add for that step, which makes the step implicit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import pi, tau

import mujoco
import numpy as np

from .rotations import Array, X, Y, about, cross, inverse, lengths, multiply, rotate, to_vector

STEP = 1 / 240  # seconds, as in Roblox
CORE = 0.8  # share of a part's size that meets its body's other parts; whole boxes touch at rest
CORE_SOFTNESS = (0.04, 1)  # MuJoCo's solref for those meetings
DEFAULTS = f"""
  <default>
    <geom type="box" contype="0" conaffinity="0" solref="{2 * STEP} 1" solimp="0.99 0.99 0.001"/>
    <tendon limited="true" range="-1 1e9" solreflimit="{2 * STEP} 1" solimplimit="0.99 0.99 0.001"/>
  </default>
"""
"""MJCF that makes contacts and limits as hard as a step allows."""

_CLOSING_SPEED = 8.0  # rad/s at which a joint that starts outside its limits is brought inside
_TOP_SPIN = 120.0  # rad/s of a joint: half a radian a step, beyond which errors feed on themselves


def tamed(spin: Array) -> Array:
    """Joints' spins, slowed to what a step can follow."""
    slowed: Array = spin * (_TOP_SPIN / np.maximum(lengths(spin), _TOP_SPIN))[:, None]
    return slowed


def _capped(torque: Array, resistance: Array, most: Array) -> tuple[Array, Array]:
    share = np.minimum(1, most / (lengths(torque) + 1e-12))[:, None]
    return torque * share, resistance * share


def _clamp_each_axis(
    torque: Array, resistance: Array, max_torque: Array, rotation: Array
) -> tuple[Array, Array]:
    """Clamp `torque` to `max_torque` about each axis of the parent, and scale `resistance` too.

    `rotation` is the child's relative to the parent. Arguments and results are in the child's axes.
    """
    parent_axes = rotate(inverse(rotation)[:, None], np.eye(3))
    components = (parent_axes * torque[:, None]).sum(2, keepdims=True)
    fractions = np.minimum(1, max_torque[:, None, None] / (abs(components) + 1e-12))
    clamped = (parent_axes * components * fractions).sum(1)
    return clamped, resistance * (parent_axes**2 * fractions).sum(1)


class Muscles:
    """AnimationConstraints: acceleration = w² error - 2 damping w spin, w = 2 pi 60 strength.

    Roblox says that one does not see the mass further down its chain. So here it sees only the two
    assemblies that it joins, each about its own centre of mass: the weakest reading of the law.

    MaxTorque limits the torque about each axis of Attachment0 separately. The parent's axes are
    used for those: they are the same on a rig whose attachments are not rotated.
    """

    def __init__(self, parent_inertia: Array, child_inertia: Array) -> None:
        self._inertia = 1 / (1 / child_inertia + 1 / parent_inertia)

    def aim(self, target: Array, strength: Array, damping: Array, most: Array) -> None:
        """Takes each joint's goal, AngularStrength, AngularDamping and MaxTorque."""
        rate = tau * 60 * strength[:, None]
        self._target, self._most = target, most
        self._stiffness = self._inertia * rate**2
        self._damping = self._inertia * 2 * damping[:, None] * rate + self._stiffness * STEP

    def drive(self, rotation: Array, spin: Array) -> tuple[Array, Array]:
        error = to_vector(multiply(inverse(rotation), self._target))
        torque = self._stiffness * error - self._damping * spin
        return _clamp_each_axis(torque, self._damping * STEP, self._most, rotation)


@dataclass(frozen=True, slots=True)
class Springs:
    """TorsionSpringConstraints, which act only on the angle between two attachments' Y axes."""

    in_parent: Array  # one of those axes
    in_child: Array  # the other
    stiffness: Array
    damping: Array
    most: Array  # MaxTorque

    def drive(self, rotation: Array, spin: Array) -> tuple[Array, Array]:
        rest = rotate(inverse(rotation), self.in_parent)
        axis = cross(self.in_child, rest)
        sine = lengths(axis) + 1e-12
        axis /= sine[:, None]
        angle = np.arctan2(sine, (rest * self.in_child).sum(1))
        damping = self.damping + self.stiffness * STEP
        size = self.stiffness * angle - damping * (spin * axis).sum(1)
        resistance = damping[:, None] * STEP * abs(axis) * abs(axis).sum(1, keepdims=True)
        return _capped(size[:, None] * axis, resistance, self.most)


def add_socket(
    spec: mujoco.MjSpec,
    parent: mujoco.MjsBody,
    child: mujoco.MjsBody,
    pivots: tuple[Array, Array],
    friction: float,
) -> None:
    """Hangs a named child on a ball joint, at a point given in the parent and in the child.

    The joint gets two tendons, which are slack until `Sockets` sets them.
    """
    child.pos = pivots[0] - pivots[1]
    ball = child.add_joint(name=child.name, type=mujoco.mjtJoint.mjJNT_BALL, pos=pivots[1])
    ball.frictionloss = friction
    for limit in ("cone", "twist"):
        tendon = spec.add_tendon(name=f"{child.name} {limit}")
        for end, holder in (("parent", parent), ("child", child)):
            # Any place but the centre of the part or of its mass leaves a site free to move.
            tendon.wrap_site(holder.add_site(name=f"{tendon.name} {end}", pos=[1, 2, 3]).name)


class Sockets:
    """BallSocketConstraints' limits: a cone about X, and a range of twist about it.

    MuJoCo has neither, but a tendon between the tips of two unit vectors limits the angle between
    them. For the cone they are the two X axes. For the twist they are the child's Y axis and where
    it would be at mid-range, which moves with the swing.
    """

    def __init__(
        self,
        model: mujoco.MjModel,
        children: Sequence[str],
        in_parent: Array,
        in_child: Array,
        degrees: Array,
    ) -> None:
        """Takes each socket's two attachments' rotations, and its cone, least and most twist."""
        self._model, self._in_parent, self._in_child = model, in_parent, in_child
        cone, lower, upper = np.radians(degrees).T
        self._middle = about(X, (lower + upper) / 2)
        self.limits: Array = np.stack([cone, (upper - lower) / 2], 1)
        """For each joint, the most swing, and the most twist from mid-range, in rad."""
        self._allowed = np.full_like(self.limits, pi)

        def sites(role: str) -> list[int]:
            return [model.site(f"{child} {role}").id for child in children]

        joints = [model.joint(child).id for child in children]
        pivots = model.jnt_pos[joints]
        self._pivots = pivots + model.body_pos[model.jnt_bodyid[joints]]
        model.site_pos[sites("cone parent")] = self._pivots + rotate(in_parent, X)
        model.site_pos[sites("cone child")] = pivots + rotate(in_child, X)
        model.site_pos[sites("twist child")] = pivots + rotate(in_child, Y)
        self._children, self._cone_sites = model.jnt_bodyid[joints], sites("cone parent")
        self._moving_sites = np.array(sites("twist parent"))
        self._tendons = np.array(
            [[model.tendon(f"{c} {limit}").id for limit in ("cone", "twist")] for c in children]
        )
        model.tendon_invweight0[self._tendons] = model.dof_invweight0[
            model.jnt_dofadr[joints], None
        ]

    def move(self, shifts: Array) -> None:
        """Moves each socket in its parent, and the child with it."""
        self._model.body_pos[self._children] += shifts
        self._model.site_pos[self._cone_sites] += shifts
        self._pivots += shifts

    def hold(self, rotation: Array) -> Array:
        """Sets the limits for one step, and returns each joint's angles, laid out as `limits`."""
        turn = multiply(multiply(inverse(self._in_parent), rotation), self._in_child)
        twist = turn * (1, 1, 0, 0)
        twist /= lengths(twist)[:, None] + 1e-12
        centred = multiply(multiply(turn, inverse(twist)), self._middle)
        tips = rotate(multiply(self._in_parent, centred), Y)
        self._model.site_pos[self._moving_sites] = self._pivots + tips

        cosines = np.stack([lengths(turn[:, :2]), abs((twist * self._middle).sum(1))], 1)
        angles: Array = 2 * np.arccos(np.minimum(cosines, 1))
        closing = np.minimum(self._allowed - _CLOSING_SPEED * STEP, angles)
        self._allowed = np.maximum(self.limits, closing)
        self._model.tendon_range[self._tendons, 1] = 2 * np.sin(self._allowed / 2)
        return angles
