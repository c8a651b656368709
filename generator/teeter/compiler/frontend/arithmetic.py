"""Compiles numeric operators. Lua has only doubles, so int results must exclude negative zero."""

import ast
import math

from ..ir import tree
from ..ir.constant_folding import BINARY_OPERATIONS, fold_constant, is_negative_zero
from ..ir.types import FLOAT, INT, STR, Type, get_underlying_type
from ..ir.values import Value
from ..source import Source

_SYMBOLS: dict[type[ast.operator], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Mod: "%",
    ast.FloorDiv: "//",
}
_IDENTITIES = (("-", 0.0), ("*", 1.0), ("/", 1.0))


def normalize_integer(code: tree.Expression) -> Value:
    """Return an int value for `code`, adding 0 to convert a possible -0 to 0."""
    return Value(tree.Binary(code, "+", tree.Literal(0)), INT, unnormalized_code=code)


def add_offset(value: Value, amount: int) -> tree.Expression:
    """Return the int `value` plus `amount`, folded into an existing literal if possible."""
    code = value.ignoring_zero_sign
    match code:
        case tree.Literal(int(number)):
            return tree.Literal(number + amount)
        case tree.Binary(left, "+" | "-" as sign, tree.Literal(int(number))):
            code, amount = left, amount + (number if sign == "+" else -number)
    if amount == 0:
        return code
    return tree.Binary(code, "+" if amount > 0 else "-", tree.Literal(abs(amount)))


def check_numeric_type(value: Value, node: ast.AST, source: Source) -> Type:
    """Return the type of `value`, FLOAT or INT. Raise an error at `node` for any other type."""
    type_ = get_underlying_type(value.type)
    if type_ not in (FLOAT, INT):
        message = f"{value.type} is not a number; convert it with `1.0 if condition else 0.0`"
        raise source.make_error(node, message)
    return type_


def compile_negation(value: Value, node: ast.AST, source: Source) -> Value:
    """Compile `-value`."""
    type_ = check_numeric_type(value, node, source)
    if value.literal_value is not None:
        literal_value = _validate_constant(-value.literal_value, node, source)
        if isinstance(value.code, tree.Literal) or literal_value == 0:
            return Value(tree.Literal(literal_value), type_, literal_value)
        return Value(tree.Unary("-", value.code), type_, literal_value)
    negated = tree.Unary("-", value.code)
    if type_ is INT:
        return Value(tree.Binary(tree.Literal(0), "-", value.code), INT, unnormalized_code=negated)
    return Value(negated, FLOAT)


def compile_binary_operation(
    left: Value, op: ast.operator, right: Value, node: ast.AST, source: Source
) -> Value:
    """Compile `left op right`."""
    if isinstance(op, ast.Pow):
        raise source.make_error(node, "`**` rounds differently in Luau; multiply, or use `sqrt`")
    symbol = _SYMBOLS.get(type(op))
    if symbol is None:
        raise source.make_error(
            node, "Lua 5.1 has no bit or matrix operators; use `*`, `//` and `%`"
        )
    if (
        symbol == "+"
        and get_underlying_type(left.type) is STR
        and get_underlying_type(right.type) is STR
    ):
        return Value(tree.Binary(left.code, "..", right.code), STR)
    operand_types = {
        check_numeric_type(left, node, source),
        check_numeric_type(right, node, source),
    }
    if symbol in ("%", "//") and FLOAT in operand_types:
        message = f"`{symbol}` on floats differs in Luau; use `fmod(a, b)` or `floor(a / b)`"
        raise source.make_error(node, message)
    type_ = FLOAT if FLOAT in operand_types or symbol == "/" else INT
    code = tree.Binary(left.code, symbol, right.code)
    if right.literal_value == 0 and symbol in ("/", "//", "%"):
        raise source.make_error(node, "division by zero; for infinity, use `inf` from math")
    if left.literal_value is not None and right.literal_value is not None:
        literal_value = _validate_constant(
            BINARY_OPERATIONS[symbol](left.literal_value, right.literal_value), node, source
        )
        return Value(
            tree.Literal(literal_value) if literal_value == 0 else code, type_, literal_value
        )
    if type_ is FLOAT:
        # Only these are exact identities. Adding 0.0 is not: it turns -0.0 into 0.0.
        if isinstance(right.code, tree.Literal) and (symbol, right.code.value) in _IDENTITIES:
            return Value(left.code, FLOAT)
        # Luau takes a constant on the right in one instruction, and one on the left in two.
        if (
            symbol in ("+", "*")
            and fold_constant(left.code) is not None
            and fold_constant(right.code) is None
        ):
            code = tree.Binary(right.code, symbol, left.code)
        return Value(code, FLOAT)
    if symbol in ("*", "//"):
        keeps_sign = (right.literal_value or 0) > 0 or (
            symbol == "*" and (left.literal_value or 0) > 0
        )
        return Value(code, INT) if keeps_sign else normalize_integer(code)
    # A remainder is never -0, and neither is a sum that has one operand that is not.
    if symbol == "%" or (symbol == "+" and right.unnormalized_code is None):
        code.left = left.ignoring_zero_sign
    else:
        code.right = right.ignoring_zero_sign
    return Value(code, INT)


def compile_number_literal(number: float, node: ast.AST, source: Source) -> Value:
    """Compile the int or float literal `number`."""
    type_ = INT if isinstance(number, int) else FLOAT
    return Value(tree.Literal(_validate_constant(number, node, source)), type_, number)


def _validate_constant(number: float, node: ast.AST, source: Source) -> float:
    if isinstance(number, int):
        if abs(number) > 2**53:
            raise source.make_error(node, "Lua cannot represent an int above 2^53; use a float")
    elif is_negative_zero(number):
        raise source.make_error(node, "Lua 5.1 merges the constant -0.0 with 0.0; write `0.0`")
    elif not math.isfinite(number):
        raise source.make_error(node, "this number overflows; use `inf` from math")
    return number
