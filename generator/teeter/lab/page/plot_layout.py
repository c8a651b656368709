"""Computes the coordinates of the balance plot, in SVG units. `fragments.html.j2` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ...model.character.modes import State
from ...model.maths.clock import TICK_RATE
from .take import Take

_LEFT, _RIGHT, _TOP, _BASELINE = 18, 298, 15, 81  # the plot area; balance is 0 at the baseline
_STATE_ROW_HEIGHT, _MARKER_ROW_HEIGHT = 15, 12
_CHARACTER_WIDTH = 5.5  # estimated


@dataclass(frozen=True, slots=True)
class StateBar:
    """An interval in one state. `label` is empty if it would not fit in `width`."""

    x: float
    y: float
    width: float
    label: str
    is_ragdoll: bool


@dataclass(frozen=True, slots=True)
class PlotMarker:
    """An event at `x`, whose label starts at `label_x`."""

    x: float
    y: float
    label_x: float
    label: str


@dataclass(frozen=True, slots=True)
class PlotLane:
    """One character's shapes."""

    balance_lines: list[list[tuple[float, float]]]  # the points of each stumble
    state_bars: list[StateBar]
    markers: list[PlotMarker]


class PlotLayout:
    """The balance of each of `takes` over time, its states and events, and a playhead at `tick`."""

    left, right, top = _LEFT, _RIGHT, _TOP

    def __init__(self, takes: Sequence[Take], tick: int) -> None:
        self._last_tick = max(len(take.states) for take in takes) - 1
        self.duration = self._last_tick / TICK_RATE
        self.playhead_x = self._to_x(tick)
        self.grid_lines = {"1": _TOP, "½": (_TOP + _BASELINE) / 2, "0": _BASELINE}
        self.bottom = _BASELINE + 4  # increases with each row that is added
        self.lanes = [
            PlotLane(self._compute_lines(take), self._add_state_row(take), self._add_markers(take))
            for take in takes
        ]

    def _to_x(self, tick: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * min(tick / self._last_tick, 1), 1)

    def _compute_lines(self, take: Take) -> list[list[tuple[float, float]]]:
        lines: list[list[tuple[float, float]]] = [[]]
        for tick, moment in enumerate(take.moments):
            if moment.balance is not None:
                y = _BASELINE + (_TOP - _BASELINE) * moment.balance
                lines[-1].append((self._to_x(tick), round(y, 1)))
            elif lines[-1]:
                lines.append([])
        return lines

    def _add_state_row(self, take: Take) -> list[StateBar]:
        bars, start_tick = [], 0
        for (state, name), samples in groupby(zip(take.states, take.doings, strict=True)):
            end_tick = start_tick + len(list(samples))
            x = self._to_x(start_tick)
            width = round(max(0.0, self._to_x(end_tick) - x - 1), 1)
            label = name if width > _CHARACTER_WIDTH * len(name) else ""
            bars.append(StateBar(x, self.bottom, width, label, state == State.RAGDOLL))
            start_tick = end_tick
        self.bottom += _STATE_ROW_HEIGHT
        return bars

    def _add_markers(self, take: Take) -> list[PlotMarker]:
        """Start a new row for each label that would overlap the previous one."""
        markers, occupied_until_x = [], float(_RIGHT)
        for event in take.events:
            x, width = self._to_x(event.ticks.start), _CHARACTER_WIDTH * len(event.label) + 3
            start_x = x if x + width <= _RIGHT else x - width
            if start_x <= occupied_until_x:
                self.bottom += _MARKER_ROW_HEIGHT
            occupied_until_x = start_x + width
            y = self.bottom - _MARKER_ROW_HEIGHT
            markers.append(PlotMarker(x, y, start_x + 3, event.label))
        return markers
