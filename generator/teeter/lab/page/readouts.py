"""The page's results as HTML, rendered from the macros in `web/fragments.html.j2`."""

from collections.abc import Sequence

from ...config.error_messages import format_value
from ...model.tuning.tunings import Reaction
from ..sweep import SweepRow
from .plot_layout import PlotLayout
from .take import Take
from .templates import render_fragment

Colour = tuple[int, int, int]

BRAND = (52, 96, 214)
LANES = (BRAND, (224, 134, 24))
OVERLAYS = {
    "Centre of mass": (48, 42, 54),
    "Capture point": (22, 178, 104),
    "Left plant": (240, 104, 76),
    "Right plant": (66, 160, 230),
}

_MOST_LISTED = 8


def problem(error: Exception | str) -> str:
    """Why something cannot be shown or done."""
    return render_fragment("problem", text=str(error))


def note(text: str) -> str:
    """What has been done."""
    return render_fragment("note", text=text)


def listed(names: Sequence[str]) -> str:
    """Names for a sentence, as plain text. A long list is cut short."""
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(map(format_value, names[:_MOST_LISTED])) + more


def odds(rows: Sequence[SweepRow], has_second_hit: bool = False) -> str:
    """A card for each character: its fall rate, the interval and the medians."""
    return render_fragment("odds", rows=rows, colours=LANES, has_second_hit=has_second_hit)


def no_odds(move: Reaction | None) -> str:
    """What stands in for the cards when there is no stumble."""
    return render_fragment("no_odds", reaction=move)


def verdicts(takes: Sequence[Take]) -> str:
    """How each character's reaction ends."""
    return render_fragment("verdicts", takes=takes, colours=LANES)


def render_captions(takes: Sequence[tuple[str, Take]], tick: int) -> str:
    """Return each character's title, and its state at `tick` unless that is 0."""
    lanes = [(title, take.doings[: tick + 1][-1] if tick else "") for title, take in takes]
    return render_fragment("captions", lanes=lanes, colours=LANES)


def plot(takes: Sequence[Take], tick: int) -> str:
    """Balance over time, with each character's states and events, and a line at `tick`."""
    return render_fragment("plot", layout=PlotLayout(takes, tick), colours=LANES)


def legend() -> str:
    """What the overlays are."""
    return render_fragment("legend", colours=OVERLAYS)


def snippet(luau: str) -> str:
    """Code, with a button that copies it."""
    return render_fragment("snippet", luau=luau)
