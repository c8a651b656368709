"""Compiles comparisons, including chains, `in`, and component-wise equality of value types."""

import ast
from functools import reduce

from ..ir import tree, types
from ..ir.tree import Expression, Statement
from ..ir.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    OptionalType,
    ValueType,
    get_underlying_type,
    strip_optional,
)
from ..ir.values import Value, box_value, prepend_statements, spill_value, unbox_value
from .context import Context

_ORDERINGS: dict[type[ast.cmpop], str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


def join_conditions(logical_operator: str, conditions: list[Expression]) -> Value:
    """Join `conditions` with `logical_operator`, which is `and` or `or`."""

    def join_pair(left: Expression, right: Expression) -> Expression:
        if isinstance(right, tree.Binary) and right.operator == logical_operator:
            return tree.Binary(join_pair(left, right.left), logical_operator, right.right)
        return tree.Binary(left, logical_operator, right)

    return Value(reduce(join_pair, conditions), BOOL)


def compile_comparison(context: Context, node: ast.Compare) -> Value:
    """Compile a comparison, evaluating each operand at most once."""
    match node:
        case ast.Compare(left, [ast.In() | ast.NotIn() as op], [ast.Tuple([_, *_] as options)]):
            prelude: list[Statement] = []
            first, *remaining = (
                spill_value(prelude, context.compile_value(n), "option") for n in [left, *options]
            )
            logical_operator, test = (
                ("or", ast.Eq()) if isinstance(op, ast.In) else ("and", ast.NotEq())
            )
            conditions = [
                _compare_values(context, first, test, option, left) for option in remaining
            ]
            return prepend_statements(prelude, join_conditions(logical_operator, conditions))
    links = list(zip(node.ops, node.comparators, strict=True))
    return _compile_comparison_chain(context, context.compile_value(node.left), node.left, links)


def _compile_comparison_chain(
    context: Context, first: Value, left: ast.expr, links: list[tuple[ast.cmpop, ast.expr]]
) -> Value:
    (op, right), *remaining = links
    if isinstance(op, ast.In | ast.NotIn):
        raise context.make_error(left, "`in` requires a tuple literal; write `x in (a, b)`")
    second = context.compile_value(right)
    if not remaining:
        return Value(_compare_values(context, first, op, second, left), BOOL)
    prelude: list[Statement] = []
    first, second = spill_value(prelude, first, "bound"), spill_value(prelude, second, "middle")
    conditions = [
        _compare_values(context, first, op, second, left),
        _compile_comparison_chain(context, second, right, remaining).code,
    ]
    return prepend_statements(prelude, join_conditions("and", conditions))


def _compare_values(
    context: Context, first: Value, op: ast.cmpop, second: Value, node: ast.expr
) -> Expression:
    operand_types = {get_underlying_type(first.type), get_underlying_type(second.type)}
    are_numbers = operand_types <= {FLOAT, INT}
    are_scalars = all(isinstance(type_, types.Scalar) for type_ in operand_types)
    are_value_types = all(isinstance(type_, ValueType) for type_ in operand_types)
    symbol = _ORDERINGS.get(type(op))
    if symbol is not None:
        if not are_numbers:
            raise context.make_error(node, "only numbers can be ordered; use `==` or `!=`")
    elif not (are_numbers or len(operand_types) == 1 or NONE in operand_types):
        message = f"cannot compare {first.type} with {second.type}; use matching types"
        raise context.make_error(node, message)
    elif isinstance(op, ast.Eq | ast.NotEq):
        if are_value_types:
            equal = _compare_components(first, second)
            return equal if isinstance(op, ast.Eq) else tree.Unary("not", equal)
        if not are_scalars:
            message = "`==` on records or lists compares identity in Lua; use `is` or a field"
            raise context.make_error(node, message)
    elif (are_scalars or are_value_types) and NONE not in operand_types:
        sides = (strip_optional(first.type), strip_optional(second.type))
        if not all(side is BOOL or isinstance(side, types.Enumeration) for side in sides):
            raise context.make_error(
                node, "`is` on numbers, strings or values is unreliable; use `==`"
            )
    symbol = symbol or ("==" if isinstance(op, ast.Eq | ast.Is) else "~=")
    return tree.Binary(
        first.unnormalized_code or box_value(first),
        symbol,
        second.unnormalized_code or box_value(second),
    )


def _compare_components(first: Value, second: Value) -> Expression:
    prelude: list[Statement] = []
    sides = [spill_value(prelude, side, "side") for side in (first, second)]
    optional = [side.code for side in sides if isinstance(side.type, OptionalType)]
    conditions: list[Expression] = [tree.Binary(code, "~=", tree.Name("nil")) for code in optional]
    pairs = zip(*(unbox_value(side).codes for side in sides), strict=True)
    equal = join_conditions(
        "and",
        [
            *conditions,
            *(tree.Binary(left_code, "==", right_code) for left_code, right_code in pairs),
        ],
    )
    if len(optional) == 2:
        nil_checks = [tree.Binary(code, "==", tree.Name("nil")) for code in optional]
        equal = join_conditions(
            "or", [equal.code, tree.Binary(nil_checks[0], "and", nil_checks[1])]
        )
    return prepend_statements(prelude, equal).code
