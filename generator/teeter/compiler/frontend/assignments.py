"""Compiles assignments in Python's evaluation order: all values, then each target in turn."""

import ast

from ..ir import traversal, tree, types
from ..ir.tree import Expression, Statement
from ..ir.values import (
    Value,
    make_assignments,
    make_value,
    spill_expression,
    spill_value,
    split_value,
)
from .context import Context
from .inlining import compile_operator


class AssignmentCompiler:
    """Compiles the assignments of one function."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._variables = context.variables

    def compile_assignment(
        self, targets: list[ast.expr], node: ast.expr, *, annotated: bool = False
    ) -> list[Statement]:
        """Compile `a = node`, or `a, b = node`."""
        context, variables = self._context, self._variables
        hints = [self._get_target_type(target) for target in targets]
        prelude: list[Statement] = []
        if len(targets) == 1:
            values = [context.compile_value(node, hints[0])]
        else:
            tuple_value = spill_value(
                prelude, context.compile_tuple(node, hints), "value", copy=True
            )
            assert isinstance(tuple_value.type, types.TupleType)
            values = split_value(tuple_value, list(tuple_value.type.items))
        for target, value in zip(targets, values, strict=True):
            if variables.is_discard(target):
                spill_value(prelude, value, "_")
            elif isinstance(target, ast.Name) and not variables.find_binding(target.id):
                prelude += self._declare_variable(target, value, node, annotated)
            else:
                self._store_value(prelude, target, value, node)
        return prelude

    def compile_augmented_assignment(self, node: ast.AugAssign) -> list[Statement]:
        """Compile an augmented assignment, such as `target += value`."""
        context = self._context
        prelude: list[Statement] = []
        location = self._compile_location(prelude, node.target)
        result = compile_operator(
            context, node.op, [location, context.compile_value(node.value)], node
        )
        codes = self._spill_components(
            prelude, self._coerce_to_location(result, location, node), node.target
        )
        return prelude + make_assignments(location.codes, codes)

    def _get_target_type(self, target: ast.expr) -> types.Type | None:
        if isinstance(target, ast.Name):
            return self._variables.types.get(target.id)
        return self._context.compile_value(target).type

    def _declare_variable(
        self, target: ast.Name, value: Value, node: ast.expr, annotated: bool
    ) -> list[Statement]:
        variables = self._variables
        if value.type is types.NONE and target.id not in variables.types:
            raise self._context.make_error(target, "None has no type; write `x: X | None = None`")
        type_ = variables.types.setdefault(target.id, value.type)
        codes = self._context.coerce_value(value, type_, node).codes
        needs_annotation = (
            annotated or type_ != value.type or tree.needs_type_annotation(codes[0], type_)
        )
        return list(
            map(
                tree.define_local,
                variables.declare_variable(target.id, type_, annotated=needs_annotation),
                codes,
            )
        )

    def _store_value(
        self, prelude: list[Statement], target: ast.expr, value: Value, node: ast.AST
    ) -> None:
        target_prelude: list[Statement] = []
        location = self._compile_location(target_prelude, target)
        codes = self._spill_components(
            prelude, self._coerce_to_location(value, location, node), target
        )
        prelude += target_prelude + make_assignments(location.codes, codes)

    def _coerce_to_location(self, value: Value, location: Value, node: ast.AST) -> Value:
        if location.boxed:
            return Value(
                self._context.coerce_list_item(value, location.type, node),
                location.type,
                boxed=True,
            )
        return self._context.coerce_value(value, location.type, node)

    def _spill_components(
        self, prelude: list[Statement], value: Value, target: ast.expr
    ) -> list[Expression]:
        """Spill all of `value` first: storing one component may change an operand of the next."""
        name = target.attr if isinstance(target, ast.Attribute) else getattr(target, "id", "item")
        value.label = None
        return spill_value(prelude, value, f"new_{name}", copy=bool(value.remaining_codes)).codes

    def _compile_location(self, prelude: list[Statement], node: ast.expr) -> Value:
        """Append the subexpressions of the target `node` to `prelude`, and return its location."""
        context = self._context
        if isinstance(node, ast.Name):
            binding = self._variables.find_binding(node.id)
            if binding and binding.is_loop_variable:
                message = f"`{node.id}` is a loop variable; assign to another variable"
                raise context.make_error(node, message)
        elif context.resolve(node):
            raise context.make_error(node, "cannot assign to a constant; keep state in a record")
        elif isinstance(node, ast.Attribute):
            owner = types.strip_optional(context.compile_value(node.value).type)
            if isinstance(owner, types.ValueType):
                raise context.make_error(node, f"{owner} is immutable; assign a new value")
        target_value = context.compile_value(node)
        code = target_value.code
        while isinstance(code, tree.Let):
            prelude += code.prelude
            code = code.result
        match code:
            case tree.Index(items, tree.Binary(index, "+", tree.Literal() as offset)):
                items = spill_expression(prelude, items, "items")
                index = tree.Binary(spill_expression(prelude, index, "index"), "+", offset)
                code = traversal.replace_operands(code, [items, index])
            case _:
                parts = [
                    spill_expression(prelude, part, "owner")
                    for part in traversal.get_operands(code)
                ]
                code = traversal.replace_operands(code, parts)
        location = make_value([code, *target_value.remaining_codes], target_value.type)
        location.boxed = target_value.boxed
        return location
