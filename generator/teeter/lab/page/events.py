"""Finds the events of a reaction that the view and the plot mark."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ...model.character.modes import Mode
from ...model.rules.obstacles import Act
from ..victim import Victim

HIT_MARKER_TICKS = 30  # for which the view marks a hit, a trip or a slump

_STUMBLE_LABELS = {Act.TEETERING: "Teeter", Act.GRIPPING: "Rail grab"}
_FALL_LABELS = {Act.TRIPPED: "Trip", Act.SLUMPED: "Wall slump"}  # these end a stumble at once


@dataclass(frozen=True, slots=True)
class MarkedEvent:
    """A second hit or a response to an obstacle, and the ticks for which the view labels it."""

    label: str
    ticks: range


def get_obstacle_label(victim: Victim) -> str:
    """Return the name of the character's response to an obstacle on this tick, or ""."""
    character, nearby, stumble = victim.character, victim.body.nearby, victim.run.stumble
    act = stumble.encounter.act if stumble and stumble.encounter else Act.NONE
    if character.mode == Mode.STUMBLING:
        return _STUMBLE_LABELS.get(act, "")
    if character.mode != Mode.LIMP:
        return ""
    if nearby and nearby.roll > 0:
        return "Tumble"
    return _FALL_LABELS.get(act, "") if victim.run.now - character.since < HIT_MARKER_TICKS else ""


def find_events(obstacle_labels: Sequence[str], second_hit_tick: int | None) -> list[MarkedEvent]:
    """Return the events in order of their start. `obstacle_labels` has a label for each tick."""
    events, start_tick = [], 0
    for label, samples in groupby(obstacle_labels):
        end_tick = start_tick + len(list(samples))
        if label:
            events.append(MarkedEvent(label, range(start_tick, end_tick)))
        start_tick = end_tick
    if second_hit_tick is not None:
        ticks = range(second_hit_tick, second_hit_tick + HIT_MARKER_TICKS)
        events.append(MarkedEvent("Second hit", ticks))
    return sorted(events, key=lambda event: event.ticks.start)
