"""Plays, slows and scrubs the takes, and keeps the stage, the plot and the time slider in step."""

from ...model.maths.clock import TICK, TICK_RATE
from . import readouts
from .link import View
from .stage import Mark, Stage
from .take import Take

SPEEDS = {"Full speed": 1.0, "Half": 0.5, "Quarter": 0.25, "Tenth": 0.1}

_LOOP_PAUSE = 30  # ticks for which a loop holds the last pose


class Player:
    """A playhead over one or two titled takes."""

    def __init__(self, stage: Stage) -> None:
        self.mark = Mark(None, (0.0, -1.0))
        self._stage = stage
        self._takes: list[tuple[str, Take]] = []
        self._at, self._last = 0.0, 0  # ticks; the last is 0 while nothing is loaded
        self._playing, self._loop, self._overlays = False, False, True
        self._speed = next(iter(SPEEDS))
        self._shown: object = None  # all that the stage and the readouts were last drawn from

    def unload(self) -> None:
        """Withdraw the result. The characters stand as they did before the hit."""
        self._at, self._last = 0.0, 0

    def load(self, takes: list[tuple[str, Take]]) -> None:
        """Play new takes, except the first of all: the page opens on a standing figure."""
        if self._takes or self._playing:
            self.replay()
        self._takes, self._shown = takes, None
        self._last = max(len(take.states) for _, take in takes) - 1

    def replay(self) -> None:
        """Play from the hit."""
        self._at, self._playing = 0.0, True

    def take(self, control: str, value: str | bool) -> None:
        """Act on one of the player's controls."""
        match control:
            case "hit":
                self.replay()
            case "play" if self._at >= self._last:
                self.replay()
            case "play":
                self._playing = not self._playing
            case "time":
                self._stop_at(int(value))
            case "step":
                self._stop_at(self._tick + int(value))
            case "speed":
                self._speed = str(value)
            case "loop":
                self._loop = bool(value)
            case "overlays":
                self._overlays = bool(value)

    @property
    def _tick(self) -> int:
        return min(int(self._at), self._last)

    def _stop_at(self, tick: int) -> None:
        self._at, self._playing = min(max(tick, 0), self._last), False

    def advance(self, seconds: float) -> View:
        """Let real time pass, pose the stage, and say what has changed on the page."""
        if self._playing:
            self._at += seconds * TICK_RATE * SPEEDS[self._speed]
            if self._loop and self._at >= self._last + _LOOP_PAUSE:
                self.replay()
        tick = self._tick
        view: View = {
            "time": {"max": self._last, "value": str(tick)},
            "seconds": {"textContent": f"{tick * TICK:.2f} s"},
            "speed": {"value": self._speed},
            "loop": {"checked": self._loop},
            "overlays": {"checked": self._overlays},
        }
        showing = tick, self._last, self._overlays, self.mark
        if self._takes and self._shown != showing:
            self._shown, takes = showing, [take for _, take in self._takes]
            self._stage.show(self._takes, tick, self._overlays, self.mark)
            captions = readouts.render_captions(self._takes, tick) if self._last else ""
            view["captions"] = {"innerHTML": captions}
            view["verdicts"] = {"innerHTML": readouts.verdicts(takes) if self._last else ""}
            view["plot"] = {"innerHTML": readouts.plot(takes, tick) if self._last else ""}
        return view
