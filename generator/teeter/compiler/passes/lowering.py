"""Hoists the preludes of `Let` expressions into statements, preserving evaluation order.

A conditionally evaluated prelude gets an `if`. That of a `while` condition moves into the loop.
"""

from collections.abc import Iterator

from ..ir import traversal, tree
from ..ir.effects import compute_block_effects, filter_heap_locations
from ..ir.tree import Expression, Statement
from ..ir.types import BOOL
from ..ir.values import is_temporary, new_temporary, spill_expression
from .copy_propagation import simplify_block


def lower_block(block: list[Statement]) -> list[Statement]:
    """Return `block` without `Let` nodes and without unused declarations."""
    prelude: list[Statement] = []
    for node in block:
        for inner in traversal.get_child_blocks(node):
            inner[:] = lower_block(inner)
        if isinstance(node, tree.Assign | tree.Declare):
            node.locals = [local for local in node.locals if local.declared_here]
        if isinstance(node, tree.Loop) and isinstance(node.header, tree.While):
            _lower_while_condition(node, node.header)
        else:
            traversal.set_inputs(node, _lower_operands(traversal.get_inputs(node), prelude))
        prelude.append(node)
    return prelude


def _lower_while_condition(loop: tree.Loop, header: tree.While) -> None:
    prelude, header.condition = _lower_branch(header.condition)
    if prelude:
        exit_check = tree.If(tree.Unary("not", header.condition), [tree.Jump("break")], [])
        loop.body[:0] = [*prelude, exit_check]
        header.condition, loop.has_break = tree.Name("true"), True


def _lower_operands(nodes: list[Expression], prelude: list[Statement]) -> list[Expression]:
    """Lower `nodes` into `prelude`, spilling each operand that precedes one with a prelude."""
    lowered: list[Expression] = []
    for node in nodes:
        operand_prelude: list[Statement] = []
        code = _lower_expression(node, operand_prelude)
        if operand_prelude:
            lowered = [spill_expression(prelude, earlier, "operand") for earlier in lowered]
            prelude += operand_prelude
        lowered.append(code)
    return lowered


def _lower_branch(node: Expression) -> tuple[list[Statement], Expression]:
    """Lower the conditionally evaluated `node`. Return its minimal prelude and its result."""
    prelude: list[Statement] = []
    result = tree.Return([_lower_expression(node, prelude)])
    return simplify_block([*prelude, result])[:-1] if prelude else [], result.values[0]


def _lower_expression(node: Expression, prelude: list[Statement]) -> Expression:
    if isinstance(node, tree.Name | tree.Literal):
        return node
    if isinstance(node, tree.Let):
        prelude += lower_block(node.prelude)
        return _lower_expression(node.result, prelude)
    if not traversal.is_short_circuit(node):
        return traversal.replace_operands(
            node, _lower_operands(traversal.get_operands(node), prelude)
        )
    first, *others = traversal.get_operands(node)
    condition = _lower_expression(first, prelude)
    branches = [_lower_branch(other) for other in others]
    if not any(operand_prelude for operand_prelude, _ in branches):
        return traversal.replace_operands(node, [condition, *(code for _, code in branches)])
    result = (
        new_temporary("chosen", node.type)
        if isinstance(node, tree.ConditionalExpression)
        else new_temporary("holds", BOOL)
    )
    logical_operator = node.operator if isinstance(node, tree.Binary) else None
    conditions = [condition, branches[0][1]]
    if logical_operator == "and":
        branches.append(([], tree.Name("false")))
    elif logical_operator == "or":
        branches.insert(0, ([], tree.Name("true")))
    code: Expression = tree.Name(result.name)
    then_branch, else_branch = (
        [*operand_prelude, tree.Assign([code], [branch])] for operand_prelude, branch in branches
    )
    prelude += [tree.Declare([result]), tree.If(condition, then_branch, else_branch)]
    if logical_operator and not filter_heap_locations(compute_block_effects(prelude[-1:]).writes):
        # Repeat the nil checks, which Luau needs for type refinement.
        for check in _find_nil_checks(conditions, logical_operator):
            code = tree.Binary(code, logical_operator, check)
    return code


def _find_nil_checks(conditions: list[Expression], logical_operator: str) -> Iterator[Expression]:
    """Yield the nil comparisons of access paths in `conditions`, joined by `logical_operator`."""
    for check in conditions:
        match check:
            case tree.Binary(left, operator, right) if operator == logical_operator:
                yield from _find_nil_checks([left, right], logical_operator)
            case tree.Binary(location, _, tree.Name("nil")) if traversal.is_access_path(location):
                if not any(map(is_temporary, traversal.collect_names([location]))):
                    yield check
