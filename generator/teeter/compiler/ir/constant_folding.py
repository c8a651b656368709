"""Evaluates constant numeric expressions at compile time."""

import math
import operator
from collections.abc import Callable

from . import tree

BINARY_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "//": operator.floordiv,
}


def fold_constant(code: tree.Expression) -> float | None:
    """Return the value of `code` if it is a finite constant expression, or else None."""
    number: float | None = None
    match code:
        case tree.Name():
            return code.constant_value
        case tree.Literal(value) if not isinstance(value, str):
            return value
        case tree.Unary("-", operand) if (number := fold_constant(operand)) is not None:
            return -float(number)
        case tree.Binary(left, "+" | "-" | "*" | "/" as symbol, right):
            second = fold_constant(right)
            if (
                second is None
                or (first := fold_constant(left)) is None
                or (symbol, second) == ("/", 0)
            ):
                return None
            number = BINARY_OPERATIONS[symbol](float(first), float(second))
    return number if number is not None and math.isfinite(number) else None


def is_negative_zero(number: float | None) -> bool:
    """Return whether `number` is -0.0, which Lua 5.1's constant table merges with 0.0."""
    return number == 0 and math.copysign(1.0, number) < 0
