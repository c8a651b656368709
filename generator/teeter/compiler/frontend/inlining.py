"""Inlines the methods of value types and small functions at their call sites."""

import ast
from dataclasses import replace

from ..ir import types
from ..ir.tree import Statement
from ..ir.types import Function, ValueType, strip_optional
from ..ir.values import Value, make_conditional, prepend_statements, spill_value, split_value
from ..source import parse_docstring
from . import arithmetic
from .annotations import parse_annotation
from .context import Context

# For each operator: its symbol, its method name, and the label of its result.
_OPERATORS: dict[type[ast.AST], tuple[str, str, str]] = {
    ast.Add: ("+", "add", "sum"),
    ast.Sub: ("-", "sub", "difference"),
    ast.Mult: ("*", "mul", "product"),
    ast.Div: ("/", "truediv", "quotient"),
    ast.MatMult: ("@", "matmul", "product"),
    ast.USub: ("-", "neg", "opposite"),
}
OPERATOR_METHODS = {f"__{side}{name}__" for _, name, _ in _OPERATORS.values() for side in ("", "r")}


def find_inlining_blocker(body: list[ast.stmt]) -> ast.stmt | None:
    """Return the statement of `body` that prevents inlining, or None.

    An inlinable body contains only variable assignments and `if` statements that return, and ends
    by returning a value.
    """
    for index, node in enumerate(body):
        match node:
            case ast.Return(ast.expr()) if node is body[-1]:
                return None
            case ast.If(_, then_branch, else_branch) if (
                remaining := else_branch + body[index + 1 :]
            ):
                return find_inlining_blocker(then_branch) or find_inlining_blocker(remaining)
            case ast.Assign([ast.Tuple(names)]) if all(isinstance(n, ast.Name) for n in names):
                continue
            case ast.Assign([ast.Name()]) | ast.AugAssign(ast.Name()):
                continue
            case ast.AnnAssign(ast.Name(), _, ast.expr()):
                continue
        if parse_docstring(node) is None:
            return node
    return body[-1]


def inline_call(
    context: Context, function: Function, arguments: dict[str, Value], node: ast.AST
) -> Value:
    """Return the result of inlining `function`. `arguments` are in evaluation order."""
    if function in context.inline_stack:
        message = f"`{function}` is inlined, so it cannot be recursive; use a loop"
        raise context.make_error(node, message + " in a function")
    prelude: list[Statement] = []
    bindings = {name: spill_value(prelude, value, name) for name, value in arguments.items()}
    inner = context.create_inline_context(function.module, bindings)
    inner.inline_stack = (*context.inline_stack, function)
    result = _inline_body(inner, function.node.body, function.return_type)
    return replace(prepend_statements(prelude, result), label=function.name)


def _inline_body(outer: Context, body: list[ast.stmt], return_type: types.Type) -> Value:
    bindings = dict(outer.bindings or {})
    context = outer.create_inline_context(outer.source_scope, bindings)
    prelude: list[Statement] = []

    def bind_variable(name: str, value: Value) -> None:
        if name in bindings and name != "_":
            value = context.coerce_value(value, bindings[name].type, node)
        bindings[name] = spill_value(prelude, replace(value, label=None), name)

    for index, node in enumerate(body):
        match node:
            case ast.Return(ast.expr() as result):
                return prepend_statements(prelude, context.compile_as_type(result, return_type))
            case ast.If(test, then_branch, else_branch):
                condition = context.compile_condition(test)
                first = _inline_body(context, then_branch, return_type)
                second = _inline_body(context, else_branch + body[index + 1 :], return_type)
                return prepend_statements(
                    prelude, make_conditional(condition, first, second, return_type)
                )
            case ast.Assign([ast.Name(name)], value):
                bind_variable(
                    name,
                    context.compile_value(value, bindings[name].type if name in bindings else None),
                )
            case ast.AnnAssign(ast.Name(name), annotation_node, ast.expr() as value):
                bind_variable(
                    name,
                    context.compile_as_type(
                        value, parse_annotation(context.source_scope, annotation_node)
                    ),
                )
            case ast.AugAssign(ast.Name(name) as target, op, value):
                bind_variable(
                    name,
                    compile_operator(
                        context,
                        op,
                        [context.compile_value(target), context.compile_value(value)],
                        node,
                    ),
                )
            case ast.Assign([ast.Tuple(targets)], value):
                items = spill_value(
                    prelude, context.compile_tuple(value, [None] * len(targets)), "result"
                )
                assert isinstance(items.type, types.TupleType)
                for name_node, item in zip(
                    targets, split_value(items, [*items.type.items]), strict=True
                ):
                    bind_variable(ast.unparse(name_node), item)
    raise AssertionError(body)


def compile_operator(context: Context, op: ast.AST, operands: list[Value], node: ast.AST) -> Value:
    """Compile `op` on `operands`: arithmetic on numbers, or an operator method of a value type."""
    operand_types = [strip_optional(operand.type) for operand in operands]
    owners = [type_ for type_ in operand_types if isinstance(type_, ValueType)]
    if not owners:
        if isinstance(operand_types[0], types.ListType):
            raise context.make_error(node, "lists have no operators; append in a `for` loop")
        if isinstance(op, ast.operator):
            return arithmetic.compile_binary_operation(
                operands[0], op, operands[1], node, context.source_scope.source
            )
        return arithmetic.compile_negation(operands[0], node, context.source_scope.source)
    symbol, name, label = _OPERATORS.get(type(op), ("", "", ""))
    reflected = operand_types[0] is not owners[0]
    method = owners[0].methods.get(f"__r{name}__" if reflected else f"__{name}__")
    if method is None or len(method.parameters) != len(operands):
        suggestion = (
            f"write it on the left of `{symbol}`" if reflected else "use one that it defines"
        )
        raise context.make_error(node, f"{owners[0]} has no such operator; {suggestion}")
    typed_names = list(method.parameters.items())
    arguments = {
        parameter: context.coerce_value(operand, typed_name.type, node)
        for operand, (parameter, typed_name) in zip(
            operands, typed_names[:: -1 if reflected else 1], strict=True
        )
    }
    return replace(inline_call(context, method, arguments, node), label=label)
