"""One reaction, recorded so that it can be played, slowed and scrubbed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from viser.transforms import SO3

from ...model.character.modes import State
from ...model.maths.clock import nearest_ticks
from ...model.surroundings.probing import Box
from ..kinematics import Rig
from ..outcome import Outcome
from ..physics import play
from ..simulate import Moment, observe
from ..trial import Trial
from ..victim import Victim
from .events import MarkedEvent, find_events, get_obstacle_label

Array = NDArray[np.float64]

_STEADYING = 12  # ticks on each side that the followed point averages over
_STRAY = 1.5  # studs that the body may be from that point, over the floor
_HIGHEST = 4.0  # studs above it, beyond which the point rises with the body


@dataclass(frozen=True, slots=True)
class Plant:
    """Where and when a foot came down."""

    tick: int
    foot: str
    x: float
    y: float
    z: float


@dataclass(frozen=True, slots=True)
class Take:
    """Each array has a row for each tick. Places are in the world, in studs."""

    rig: Rig
    scenery: list[Box]
    outcome: Outcome
    hits: list[int]  # the tick of each
    events: list[MarkedEvent]
    states: list[State]
    doings: list[str]  # as a Victim says them
    positions: Array  # of each real part
    rotations: Array  # likewise, as (w, x, y, z)
    centres: Array  # of mass
    focus: Array  # the point that the view follows: on the floor, but for a high throw or a drop
    moments: list[Moment]
    plants: list[Plant]
    cuts: list[str]  # as for a Clip


def record(trial: Trial) -> Take:
    """Play a trial under physics, fall and get-up included."""
    moments: list[Moment] = []
    obstacle_labels: list[str] = []

    def watch(victim: Victim) -> None:
        moments[victim.run.now :] = [observe(victim)]
        obstacle_labels[victim.run.now :] = [get_obstacle_label(victim)]

    clip = play(trial, watch=watch)
    cframes = np.array([[*moment.parts.values()] for moment in moments])
    rotations = SO3.from_matrix(cframes[..., 3:].reshape(*cframes.shape[:2], 3, 3)).wxyz
    centres = np.array([moment.centre_of_mass for moment in moments])
    second_hit_tick = nearest_ticks(trial.second.seconds) if trial.second else None
    return Take(
        rig=trial.rig,
        scenery=clip.scenery,
        outcome=clip.outcome,
        hits=[0] if second_hit_tick is None else [0, second_hit_tick],
        events=find_events(obstacle_labels, second_hit_tick),
        states=[still.state for still in clip.stills],
        doings=[still.doing for still in clip.stills],
        positions=cframes[..., :3],
        rotations=np.asarray(rotations, np.float64),
        centres=centres,
        focus=_focus(centres, np.array([[moment.floor] for moment in moments])),
        moments=moments,
        plants=_plants(moments),
        cuts=clip.cuts,
    )


def _focus(centres: Array, floors: Array) -> Array:
    focus = np.clip(_steadied(centres), centres - _STRAY, centres + _STRAY)
    heights = centres[:, 1:2]
    wanted = _steadied(np.maximum(floors, heights - _HIGHEST))
    focus[:, 1:2] = np.clip(wanted, heights - _HIGHEST, heights)
    return focus


def _steadied(path: Array) -> Array:
    padded = np.pad(path, ((_STEADYING, _STEADYING), (0, 0)), "edge")
    window = np.hanning(2 * _STEADYING + 1)
    return np.array([np.convolve(axis, window / window.sum(), "valid") for axis in padded.T]).T


def _plants(moments: list[Moment]) -> list[Plant]:
    return [
        Plant(tick, foot, *place)
        for tick, moment in enumerate(moments)
        for foot, place in moment.plants.items()
        if tick == 0 or foot not in moments[tick - 1].plants
    ]
