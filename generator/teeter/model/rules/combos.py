"""How long a character has been without control, so that no combo is endless. Times are ticks."""

from dataclasses import dataclass

from ..maths.clock import TICK_RATE

_RESPITE = 60  # of control, after which a combo that went on too long is forgotten


@dataclass(slots=True)
class Combo:
    """The latest spell without control, whatever caused it."""

    began: int = 0
    ended: int = 0  # or when it will, if that is known
    longest: int = 0  # of the earlier spells since the last respite
    updated_tick: int = 0  # of the last call of `advance_timer`, or of the last change of mode


def lose_control(combo: Combo, now: int) -> None:
    """Starts a spell, unless the last one has yet to give a whole tick of control."""
    if now > combo.ended:
        rested = now - combo.ended >= _RESPITE
        combo.longest = 0 if rested else max(combo.longest, combo.ended - combo.began)
        combo.began, combo.ended = now, now


def advance_timer(combo: Combo, is_paused: bool, now: int) -> None:
    """Advance `combo` to the tick `now`. If `is_paused`, the elapsed ticks do not count."""
    if is_paused:
        combo.began += now - combo.updated_tick
    combo.updated_tick = now


def is_too_long(combo: Combo, in_control: bool, most_seconds: float, now: int) -> bool:
    """Whether a spell has lasted that long, with no respite since."""
    ended = min(combo.ended, now) if in_control else now
    spell = max(combo.longest, ended - combo.began)
    return now - ended < _RESPITE and spell >= most_seconds * TICK_RATE
