"""Steps some parts that are near each other. It is told all that moves afresh on each frame."""

import mujoco
import numpy as np

from teeter.lab.physics import laws
from teeter.lab.physics.laws import STEP
from teeter.lab.physics.rotations import cross, inverse, lengths, multiply

from .model import build, quaternions

# The rows that engine/physics/Simulation.luau packs: one for each part, then one for each mover.
PART = np.dtype(
    [
        ("frame", float, 12),  # in its parent's space if it is welded, or else in the world
        ("collides", float),
        ("velocity", float, 3),  # of its assembly's centre of mass; of its own centre if fixed
        ("spin", float, 3),
        ("target", float, 12),  # where its drive wants it, in its parent's space
        ("drive", float, 3),  # strength, damping, most torque
    ]
)
MOVER = np.dtype(
    [
        ("part", float),
        ("turns", float),  # whether the goal is a spin
        ("one_way", float),  # whether it pushes only along its axes, and never back
        ("most", float),  # the force or torque in all
        ("damping", float),  # the force for each unit of velocity error; 0 for a rigid mover
        ("most_along", float, 3),  # the most force along each axis
        ("point", float, 3),  # in the part
        ("goal", float, 3),  # a velocity in the world
        ("axes", float, (3, 3)),
    ]
)

_MOVER_GIVE = 1e-3  # share of its push by which a mover falls short
_DEEPEST = 0.1  # studs; a part that is sunk further comes out no faster, at 6 studs/s


class Scene:
    def __init__(self, shape, numbers):
        parts = shape["parts"]
        self._split = len(parts) * PART.itemsize // 8
        self._model = model = build(shape, numbers[: self._split].view(PART)["frame"])
        self._data = mujoco.MjData(model)
        self._rows = 3 * shape["movers"]
        self._body = np.array([model.body(str(index)).id for index in range(len(parts))])
        self._part_of_geom = np.argsort(self._body)[model.geom_bodyid - 1]
        self._masks = model.geom_contype.copy(), model.geom_conaffinity.copy()

        held = np.array([part["held"] for part in parts])
        self._welded, self._fixed, self._free, self._balls = (
            np.flatnonzero(held == kind) for kind in ("weld", "fixed", "free", "ball")
        )
        self._parents = np.array([part.get("parent", 0) for part in parts])
        self._tops = np.flatnonzero(held != "weld")  # the first part of each assembly
        self._assembly = np.cumsum(held != "weld") - 1
        self._members = (self._assembly == np.arange(len(self._tops))[:, None]).astype(float)
        self._mass = model.body_mass[self._body, None]
        self._shares = self._members * self._mass.T / (self._members @ self._mass)

        carries = np.eye(model.nbody)
        for body in range(1, model.nbody):
            carries[:, body] += carries[:, model.body_parentid[body]]
        self._carried = carries[model.dof_bodyid][:, self._body]  # the parts that each dof moves
        joints = model.body_jntadr[self._body]
        self._free_q = model.jnt_qposadr[joints[self._free], None] + np.arange(7)
        self._ball_q = model.jnt_qposadr[joints[self._balls], None] + np.arange(4)
        self._ball_v = model.jnt_dofadr[joints[self._balls], None] + np.arange(3)
        if len(self._balls):
            self._add_laws(parts, shape["springs"])

    def _add_laws(self, parts, springs):
        sockets = [parts[index] for index in self._balls]
        ends = (quaternions(np.array([s["ends"][side] for s in sockets])) for side in (0, 1))
        limits = np.array([socket["limits"] for socket in sockets])
        self._sockets = laws.Sockets(self._model, list(map(str, self._balls)), *ends, limits)

        mujoco.mj_kinematics(self._model, self._data)
        inertia = np.array([self._inertia_of(index) for index in range(len(self._tops))])
        inertia[self._assembly[self._fixed]] = np.inf
        above = self._assembly[self._parents[self._balls]]
        self._muscles = laws.Muscles(inertia[above], inertia[self._assembly[self._balls]])

        self._sprung = np.searchsorted(self._balls, [spring["part"] for spring in springs])
        fields = ("in_parent", "in_child", "stiffness", "damping", "most")
        self._springs = laws.Springs(*(np.array([s[key] for s in springs]) for key in fields))

    def _tensors(self):
        """Each part's inertia about its own centre, in the world's axes."""
        axes = self._data.ximat[self._body].reshape(-1, 3, 3)
        return axes * self._model.body_inertia[self._body, None] @ axes.transpose(0, 2, 1)

    def _inertia_of(self, assembly):
        """About its centre of mass, along the axes of its first part."""
        axes = self._data.xmat[self._body[self._tops[assembly]]].reshape(3, 3)
        places = self._data.xpos[self._body]
        squares = ((places - self._shares[assembly] @ places) @ axes) ** 2
        own = np.diagonal(axes.T @ self._tensors() @ axes, axis1=1, axis2=2)
        return self._members[assembly] @ (own + self._mass * (squares.sum(1)[:, None] - squares))

    def _place(self, parts):
        model, data, body = self._model, self._data, self._body
        places, turns = parts["frame"][:, :3], quaternions(parts["frame"])
        welded, mocaps = self._welded, model.body_mocapid[body[self._fixed]]
        model.body_pos[body[welded]], model.body_quat[body[welded]] = places[welded], turns[welded]
        data.mocap_pos[mocaps], data.mocap_quat[mocaps] = places[self._fixed], turns[self._fixed]
        data.qpos[self._free_q] = np.hstack([places[self._free], turns[self._free]])
        if len(self._balls):
            for index in welded[np.isin(welded, self._parents)]:
                mujoco.mju_mulQuat(turns[index], turns[self._parents[index]], turns[index].copy())
            above = inverse(turns[self._parents[self._balls]])
            data.qpos[self._ball_q] = multiply(above, turns[self._balls])
            driven = parts[self._balls]
            self._muscles.aim(quaternions(driven["target"]), *driven["drive"].T)
        collides = parts["collides"][self._part_of_geom] > 0
        model.geom_contype[:], model.geom_conaffinity[:] = (m * collides for m in self._masks)

    def _set_moving(self, parts):
        """Gives each assembly its velocity, as nearly as its joints allow, and keeps momentum."""
        model, data = self._model, self._data
        model.dof_armature[:] = 0
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_makeM, mujoco.mj_factorM):
            stage(model, data)
        places, tops = data.xpos[self._body], parts[self._tops[self._assembly]]
        arms = places - (self._shares @ places)[self._assembly]
        linear = self._mass * (tops["velocity"] + cross(tops["spin"], arms))
        arms = places - data.subtree_com[model.body_rootid[self._body]]
        angular = (self._tensors() @ tops["spin"][:, :, None])[:, :, 0] + cross(arms, linear)
        momentum = (data.cdof * (self._carried @ np.hstack([angular, linear]))).sum(1)
        mujoco.mj_solveM(model, data, data.qvel[None], momentum[None])

    def _drive_joints(self):
        rotation = self._data.qpos[self._ball_q]
        spin = self._data.qvel[self._ball_v] = laws.tamed(self._data.qvel[self._ball_v])
        self._sockets.hold(rotation)
        torque, resistance = self._muscles.drive(rotation, spin)
        if len(sprung := self._sprung):
            pull, drag = self._springs.drive(rotation[sprung], spin[sprung])
            np.add.at(torque, sprung, pull)
            np.add.at(resistance, sprung, drag)
        self._data.qfrc_applied[self._ball_v] = torque
        self._model.dof_armature[self._ball_v] = resistance

    def _apply_movers(self, movers):
        """Turns the spare rows into demands for a velocity, which are solved with the contacts."""
        model, data = self._model, self._data
        bodies, turns = self._body[movers["part"].astype(int)], movers["turns"].astype(int)
        jacobians = np.empty((len(movers), 2, 3, model.nv))
        for both, body, point in zip(jacobians, bodies, movers["point"], strict=True):
            at = data.xpos[body] + data.xmat[body].reshape(3, 3) @ point
            mujoco.mj_jac(model, data, both[0], both[1], at, body)
        axes, most = movers["axes"], movers["most"][:, None]
        jacobian = axes @ jacobians[np.arange(len(movers)), turns]
        wanted = ((axes @ movers["goal"][:, :, None])[:, :, 0] - jacobian @ data.qvel) / STEP
        lightness = model.body_invweight0[bodies, turns][:, None] + 1e-9
        damping = movers["damping"][:, None]
        compliance = np.divide(1, damping * STEP, out=_MOVER_GIVE * lightness, where=damping > 0)

        # Each axis may use as much of the whole cap as the others do not need.
        needed = wanted / (lightness + compliance)
        needed *= np.minimum(1, most / (lengths(needed)[:, None] + 1e-12))
        spare = np.maximum(most**2 - (needed**2).sum(1, keepdims=True), 0)
        caps = np.minimum(np.sqrt(spare + needed**2), movers["most_along"])
        steady = caps / 2 * movers["one_way"][:, None]

        jacobian, rows = jacobian.reshape(-1, model.nv), np.s_[data.nf - self._rows : data.nf]
        data.qfrc_applied += steady.ravel() @ jacobian
        data.efc_J.reshape(-1, model.nv)[rows] = jacobian
        data.efc_aref[rows] = (wanted - steady * compliance).ravel()
        data.efc_frictionloss[rows] = (caps - steady).ravel()
        data.efc_R[rows] = np.repeat(compliance, 3)
        data.efc_D[rows] = 1 / data.efc_R[rows]

    def _adjust_contacts(self, parts, sliding):
        """Keeps sunken parts from being shot out, and lets fixed parts carry what they touch."""
        data, contact = self._data, self._data.contact
        live = contact.efc_address >= 0
        rows, pairs = contact.efc_address[live], self._part_of_geom[contact.geom[live]]
        stiffness, damping, impedance, _ = data.efc_KBIP[rows].T
        data.efc_aref[rows] += stiffness * impedance * np.minimum(contact.dist[live] + _DEEPEST, 0)
        if sliding[pairs].any():
            sides = parts[pairs]
            arms = contact.pos[live, None] - sides["frame"][..., :3]
            speeds = (sides["velocity"] + cross(sides["spin"], arms)) * sliding[pairs][..., None]
            slip = (speeds[:, 0] - speeds[:, 1]) * damping[:, None]
            along = contact.frame[live].reshape(-1, 3, 3) @ slip[:, :, None]
            data.efc_aref[rows[:, None] + np.arange(3)] += along[:, :, 0]
        return map(tuple, np.sort(pairs).tolist())

    def advance(self, numbers, steps, gravity):
        """Returns each assembly's place, rotation, velocity and spin, then the pairs that met."""
        model, data = self._model, self._data
        parts, movers = numbers[: self._split].view(PART), numbers[self._split :].view(MOVER)
        sliding = np.zeros(len(parts), bool)
        sliding[self._fixed] = (parts["velocity"].any(1) | parts["spin"].any(1))[self._fixed]
        model.opt.gravity[:] = 0, -gravity, 0
        self._place(parts)
        self._set_moving(parts)
        touching = set()
        for _ in range(steps):
            data.qfrc_applied[:] = 0
            if len(self._balls):
                self._drive_joints()
            mujoco.mj_step1(model, data)
            if self._rows:
                self._apply_movers(movers)
            if data.ncon:
                touching.update(self._adjust_contacts(parts, sliding))
            mujoco.mj_step2(model, data)

        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_comVel):
            stage(model, data)
        tops = self._body[self._tops]
        arms = self._shares @ data.xpos[self._body] - data.subtree_com[model.body_rootid[tops]]
        spin = data.cvel[tops, :3]
        velocity = data.cvel[tops, 3:] + cross(spin, arms)
        assemblies = np.hstack([data.xpos[tops], data.xquat[tops], velocity, spin])
        return np.concatenate([assemblies.ravel(), np.ravel(sorted(touching))])
