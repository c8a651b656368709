"""IR traversal. The children of each node are listed in Lua's evaluation order."""

from collections.abc import Callable
from typing import Any

from . import tree
from .tree import Expression, Statement

# The passes spend most of their time here, and a dispatch table is faster than `match`.
_OPERANDS: dict[type, Callable[[Any], list[Expression]]] = {
    tree.Binary: lambda node: [node.left, node.right],
    tree.Member: lambda node: [node.owner],
    tree.Call: lambda node: [node.function, *node.arguments],
    tree.Index: lambda node: [node.owner, node.index],
    tree.Unary: lambda node: [node.operand],
    tree.Cast: lambda node: [node.operand],
    tree.ConditionalExpression: lambda node: [node.condition, node.then_branch, node.else_branch],
    tree.Table: lambda node: [entry.value for entry in node.entries],
    tree.Interpolation: lambda node: node.parts,
    tree.Let: lambda node: [node.result],
}


def get_operands(node: Expression) -> list[Expression]:
    """Return the direct subexpressions of `node`."""
    operand_getter = _OPERANDS.get(type(node))
    return operand_getter(node) if operand_getter else []


def replace_operands(node: Expression, replacements: list[Expression]) -> Expression:
    """Return a copy of `node` with `replacements` as operands. Shared nodes are never mutated."""
    if not replacements:
        return node
    match node:
        case tree.Binary():
            return tree.Binary(replacements[0], node.operator, replacements[1])
        case tree.Member():
            return tree.Member(replacements[0], node.name, node.type)
        case tree.Call():
            return tree.Call(node.function, replacements[1:], node.effects, node.type)
        case tree.Index():
            return tree.Index(replacements[0], replacements[1], node.type)
        case tree.Unary():
            return tree.Unary(node.operator, replacements[0])
        case tree.Cast():
            return tree.Cast(replacements[0], node.type)
        case tree.ConditionalExpression():
            return tree.ConditionalExpression(
                replacements[0], replacements[1], replacements[2], node.type, node.may_be_falsy
            )
        case tree.Table():
            pairs = zip(node.entries, replacements, strict=True)
            entries = [
                tree.Entry(old.key, value, old.leading_comments, old.trailing_comment)
                for old, value in pairs
            ]
            return tree.Table(entries, node.type)
        case tree.Interpolation():
            return tree.Interpolation(replacements)
    return node


def is_short_circuit(node: Expression) -> bool:
    """Return whether the first operand of `node` determines which others are evaluated."""
    return isinstance(node, tree.ConditionalExpression) or (
        isinstance(node, tree.Binary) and node.operator in ("and", "or")
    )


def is_access_path(code: Expression) -> bool:
    """Return whether `code` is a literal, name, field or index chain: safe to duplicate."""
    match code:
        case tree.Name() | tree.Literal():
            return True
        case tree.Member(owner):
            return is_access_path(owner)
        case tree.Index(owner, tree.Binary(index, "+", tree.Literal()) | index):
            return is_access_path(owner) and is_access_path(index)
    return False


def get_inputs(node: Statement) -> list[Expression]:
    """Return the expressions that `node` evaluates, excluding those in its nested blocks."""
    match node:
        case tree.Assign() if node.locals:
            return node.values
        case tree.Assign():
            return [part for target in node.targets for part in get_operands(target)] + node.values
        case tree.If() as conditional:
            return [conditional.condition]
        case tree.Return(values) | tree.Loop(tree.NumericFor(_, values)):
            return values
        case tree.Loop(tree.While(value) | tree.GenericFor(_, _, value)):
            return [value]
    return []


def set_inputs(node: Statement, replacements: list[Expression]) -> None:
    """Replace the expressions that `get_inputs(node)` returns with `replacements`."""
    match node:
        case tree.Assign() if node.locals:
            node.values = replacements
        case tree.Assign():
            remaining = iter(replacements)
            node.targets = [
                replace_operands(target, [next(remaining) for _ in get_operands(target)])
                for target in node.targets
            ]
            node.values = list(remaining)
        case (tree.If() as conditional) | tree.Loop(tree.While() as conditional):
            conditional.condition = replacements[0]
        case tree.Return():
            node.values = replacements
        case tree.Loop(tree.NumericFor() as numeric_for):
            numeric_for.bounds = replacements
        case tree.Loop(tree.GenericFor() as generic_for):
            generic_for.items = replacements[0]


def get_child_blocks(node: Statement) -> list[list[Statement]]:
    """Return the blocks directly nested in `node`."""
    if isinstance(node, tree.If):
        return [node.then_branch, node.else_branch]
    return [node.body] if isinstance(node, (tree.Loop, tree.Function)) else []


def get_declared_locals(node: Statement) -> list[tree.Local]:
    """Return the locals that `node` declares, for the following statements or for its own block."""
    match node:
        case tree.Assign() | tree.Declare():
            return node.locals
        case tree.Loop(tree.NumericFor(variable)):
            return [variable]
        case tree.Loop(tree.GenericFor(index, variable)):
            return [index, variable]
        case tree.Function():
            return node.parameters
    return []


def collect_statements(block: list[Statement]) -> list[Statement]:
    """Return every statement of `block`, recursively, in source order."""
    result: list[Statement] = []
    for node in block:
        result.append(node)
        for inner in get_child_blocks(node):
            result += collect_statements(inner)
    return result


def collect_inputs(block: list[Statement]) -> list[Expression]:
    """Return the inputs of every statement of `block`, recursively."""
    return [code for node in collect_statements(block) for code in get_inputs(node)]


def collect_expressions(roots: list[Expression]) -> list[Expression]:
    """Return `roots` and all their subexpressions, in unspecified order."""
    result = list(roots)
    for node in result:
        if operand_getter := _OPERANDS.get(type(node)):
            result += operand_getter(node)
    return result


def collect_names(roots: list[Expression]) -> list[str]:
    """Return the names in `roots`, once per occurrence."""
    return [node.text for node in collect_expressions(roots) if isinstance(node, tree.Name)]


def collect_read_names(block: list[Statement]) -> list[str]:
    """Return the names that `block` reads, once per occurrence."""
    return collect_names(collect_inputs(block))
