"""Infers the type of each expression and builds its IR."""

import ast
import copy
import math

from ..ir import tree, types
from ..ir.types import BOOL, FLOAT, NONE, STR, Builtin, Type, get_underlying_type, strip_optional
from ..ir.values import Value, make_conditional, make_value, unbox_value
from . import arithmetic, calls
from .annotations import make_list_type
from .comparisons import compile_comparison, join_conditions
from .context import Context
from .inlining import compile_operator

_MATH_CONSTANTS = {"math.inf": tree.Name("math.huge"), "math.pi": tree.Name("math.pi", math.pi)}
_UNSUPPORTED_EXPRESSION_MESSAGES: dict[type[ast.expr], str] = {
    ast.ListComp: "a comprehension is not in the subset; append in a `for` loop",
    ast.Dict: "a dict is not in the subset; use a record, or a list indexed by an IntEnum",
    ast.Tuple: "a tuple can only be returned or unpacked; use a record or separate values",
    ast.Slice: "a slice is not in the subset; loop over a `range`",
}


def _matches_callback_type(function: types.Function, expected: Type | None) -> bool:
    """Return whether `function` has the callback type `expected` and is not always inlined."""
    callback_types = [
        types.CallbackType(typed_name.type) for typed_name in function.parameters.values()
    ]
    is_void_function = function.return_type == types.VOID and not function.always_inline
    return (
        is_void_function and expected is not None and callback_types == [strip_optional(expected)]
    )


class ExpressionCompiler(Context):
    """Compiles the expressions of one function or constant."""

    def compile_value(self, node: ast.expr, hint: Type | None = None) -> Value:
        source = self.source_scope.source
        match node:
            case ast.Name() | ast.Attribute():
                return self._compile_name(node, hint)
            case ast.Constant(None):
                return Value(tree.Name("nil"), NONE)
            case ast.Constant(bool(boolean)):
                return Value(tree.Name("true" if boolean else "false"), BOOL)
            case ast.Constant(int(number) | float(number)):
                return arithmetic.compile_number_literal(number, node, source)
            case ast.Constant(str(text)):
                return Value(tree.Literal(text), STR)
            case ast.BinOp(left, op, right):
                return compile_operator(
                    self, op, [self.compile_value(left), self.compile_value(right)], node
                )
            case ast.Call():
                result = calls.compile_call(self, node, hint)
                if isinstance(result.type, types.TupleType):
                    message = f"this returns {result.type}, not one value; use a separate statement"
                    raise self.make_error(node, message)
                return result
            case ast.UnaryOp(ast.USub() as sign, operand):
                return compile_operator(self, sign, [self.compile_value(operand)], node)
            case ast.UnaryOp(ast.Not(), operand):
                return Value(tree.Unary("not", self.compile_condition(operand)), BOOL)
            case ast.BoolOp(boolean_op, operands):
                logical_operator = "and" if isinstance(boolean_op, ast.And) else "or"
                return join_conditions(
                    logical_operator, [self.compile_condition(operand) for operand in operands]
                )
            case ast.Compare():
                return compile_comparison(self, node)
            case ast.IfExp():
                return self._compile_conditional(node, hint)
            case ast.Subscript(owner, index):
                items, item_type = self.compile_list_operand(owner)
                index_value = self.compile_integer(index)
                if (index_value.literal_value or 0) < 0:
                    raise self.make_error(
                        index, "Lua has no negative index; write `xs[len(xs) - 1]`"
                    )
                item = tree.Index(items, arithmetic.add_offset(index_value, 1), item_type)
                return Value(item, item_type, boxed=True)
            case ast.List():
                return self._compile_list_literal(node, hint)
            case ast.JoinedStr(parts):
                return Value(
                    tree.Interpolation([self._compile_fstring_part(part) for part in parts]), STR
                )
        fallback = "this expression is not in the subset; see docs/internals/subset.md for what is"
        raise self.make_error(node, _UNSUPPORTED_EXPRESSION_MESSAGES.get(type(node), fallback))

    def compile_tuple(self, node: ast.expr, hints: list[Type | None]) -> Value:
        if isinstance(node, ast.Call):
            result = calls.compile_call(self, node)
            if isinstance(result.type, types.TupleType) and len(result.type.items) == len(hints):
                return result
        if not isinstance(node, ast.Tuple) or len(node.elts) != len(hints):
            message = f"{len(hints)} values are expected; use a tuple of that length"
            raise self.make_error(node, message)
        items = [
            self.compile_value(item, hint) for item, hint in zip(node.elts, hints, strict=True)
        ]
        items = [unbox_value(item) if item.boxed else item for item in items]
        type_ = types.TupleType(tuple(item.type for item in items))
        return make_value([code for item in items for code in item.codes], type_)

    def _compile_name(self, node: ast.Name | ast.Attribute, hint: Type | None) -> Value:
        match self.resolve(node):
            case types.Function() as function if _matches_callback_type(function, hint):
                return Value(self.compile_reference(function, node), strip_optional(hint or NONE))
            case types.Constant(type=type_) as constant if type_ is not None:
                parts = constant.parts or [constant]
                return make_value([self.compile_reference(part, node) for part in parts], type_)
            case Builtin(name) if name in _MATH_CONSTANTS:
                return Value(_MATH_CONSTANTS[name], FLOAT)
            case None if isinstance(node, ast.Name):
                return self._compile_variable(node)
            case None if isinstance(node, ast.Attribute):
                return self._compile_attribute(node)
        message = (
            f"`{ast.unparse(node)}` is not a value here; use a variable or an earlier constant"
        )
        raise self.make_error(node, message)

    def _compile_variable(self, node: ast.Name) -> Value:
        if self.bindings is not None:
            return self.bindings[node.id]
        binding = self.variables.get_binding(node)
        names: list[tree.Expression] = [tree.Name(local.name) for local in binding.locals]
        if binding.is_loop_variable:
            return Value(tree.cast_if_needed(names[0], binding.type), binding.type, boxed=True)
        return make_value(names, binding.type)

    def _compile_attribute(self, node: ast.Attribute) -> Value:
        enum = self.resolve(node.value)
        if isinstance(enum, types.Enumeration) and node.attr in enum.members:
            if enum.base is STR:
                return Value(tree.Literal(enum.members[node.attr]), enum)
            return Value(self.module.import_constant(enum.member_constants[node.attr]), enum)
        owner = self.compile_value(node.value)
        type_ = strip_optional(owner.type)
        if isinstance(type_, types.Record) and node.attr in type_.fields:
            return calls.read_field(owner, type_, node.attr)
        if isinstance(type_, types.Enumeration) and node.attr == "value":
            return Value(owner.code, type_.base)
        raise self.make_error(node, f"{type_} has no field `{node.attr}`; use one that it declares")

    def _compile_conditional(self, node: ast.IfExp, hint: Type | None) -> Value:
        condition = self.compile_condition(node.test)
        then_branch, else_branch = (
            copy.copy(self.compile_value(branch, hint)) for branch in (node.body, node.orelse)
        )
        match node.test:
            case ast.Compare(tested, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
                is_body = isinstance(op, ast.IsNot)
                branch, value = (node.body, then_branch) if is_body else (node.orelse, else_branch)
                if ast.dump(branch) == ast.dump(tested) and isinstance(
                    value.type, types.OptionalType
                ):
                    value.type, value.boxed = value.type.inner, True
        type_ = types.find_common_type(then_branch.type, else_branch.type)
        if type_ is None:
            message = f"branch types {then_branch.type} and {else_branch.type} differ; use one type"
            raise self.make_error(node, message)
        return make_conditional(condition, then_branch, else_branch, type_)

    def _compile_list_literal(self, node: ast.List, hint: Type | None) -> Value:
        type_ = strip_optional(hint) if hint else None
        if not isinstance(type_, types.ListType):
            if not node.elts:
                raise self.make_error(
                    node, "an empty list has no type; write `xs: list[float] = []`"
                )
            first = copy.copy(self)
            first.preserves_comments = False
            type_ = make_list_type(self.source_scope, first.compile_value(node.elts[0]).type, node)
        entries = [
            self.compile_table_entries(None, item, type_.item, node)[0] for item in node.elts
        ]
        return Value(tree.Table(entries, type_), type_)

    def _compile_fstring_part(self, node: ast.expr) -> tree.Expression:
        if not isinstance(node, ast.FormattedValue):
            return self.compile_value(node).code
        value = self.compile_value(node.value)
        if get_underlying_type(value.type) is not STR or node.conversion != -1 or node.format_spec:
            message = "Lua formats values differently; put only plain strings in an f-string"
            raise self.make_error(node.value, message)
        return value.code
