"""Numbers as they are typed into a box. Nothing is rounded or clamped on the way."""

import re
from math import inf, isfinite

from ...limits import MAX_NUMBER_LENGTH
from ...negative_zero import normalize_zero

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
_INFINITIES = ("inf", "infinity", "∞", "math.huge")


def read_number(text: str) -> float | None:
    """The number that a text stands for, if any. Only a word for infinity gives infinity."""
    text = text.strip().lower()
    if text in _INFINITIES:
        return inf
    if len(text) <= MAX_NUMBER_LENGTH and _NUMBER.fullmatch(text) and isfinite(float(text)):
        return normalize_zero(float(text))
    return None
