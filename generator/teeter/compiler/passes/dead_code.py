"""Dead code elimination: removes unused variables and empty branches, keeping side effects."""

from collections import defaultdict

from ..ir import traversal, tree
from ..ir.effects import has_side_effects
from ..ir.tree import Expression, Statement
from ..ir.types import ANY
from ..source import BlankLine, Comment


def eliminate_dead_code(block: list[Statement]) -> list[Statement]:
    """Return `block` without its dead variables and empty branches."""
    return _remove_dead_statements(block, _find_live_variables(block))


def _get_assigned_variables(node: Statement) -> list[str]:
    """Return the names of the variables that `node` assigns."""
    targets = node.targets if isinstance(node, tree.Assign) else []
    return [target.text for target in targets if isinstance(target, tree.Name)]


def _find_live_variables(block: list[Statement]) -> set[str]:
    """Return the variables on which a return value, a condition or a side effect depends."""
    sources: dict[str, list[str]] = defaultdict(list)
    pending: list[str] = []
    for node in traversal.collect_statements(block):
        inputs, variables = traversal.get_inputs(node), _get_assigned_variables(node)
        names = traversal.collect_names(inputs)
        if variables and not has_side_effects(inputs):
            for variable in variables:
                sources[variable] += names
        else:
            pending += names
    for name in pending:
        pending += sources.pop(name, ())
    return set(pending)


def _is_empty_block(block: list[Statement]) -> bool:
    return all(isinstance(node, Comment | BlankLine | tree.TrailingComment) for node in block)


def _remove_dead_statements(block: list[Statement], live_variables: set[str]) -> list[Statement]:
    retained: list[Statement] = []
    for node in block:
        for inner in traversal.get_child_blocks(node):
            inner[:] = _remove_dead_statements(inner, live_variables)
        variables = _get_assigned_variables(node)
        if isinstance(node, tree.Declare):
            node.locals = [local for local in node.locals if local.name in live_variables]
            retained += [node] if node.locals else []
        elif variables and live_variables.isdisjoint(variables):
            retained += _extract_side_effects(traversal.get_inputs(node)[0])
        elif (
            isinstance(node, tree.If)
            and _is_empty_block(node.then_branch)
            and _is_empty_block(node.else_branch)
        ):
            retained += [
                *_extract_side_effects(node.condition),
                *node.then_branch,
                *node.else_branch,
            ]
        elif isinstance(node, tree.If) and not node.then_branch:
            retained.append(tree.If(tree.Unary("not", node.condition), node.else_branch, []))
        else:
            retained.append(node)
    return retained


def _extract_side_effects(code: Expression) -> list[Statement]:
    """Return the statements that preserve the side effects of `code`, whose result is unused."""
    if not has_side_effects([code]):
        return []
    call = code.operand if isinstance(code, tree.Cast) else code
    if isinstance(call, tree.Call):
        return [tree.Assign([], [call])]
    return [tree.define_local(tree.Local("_", ANY), code)]
