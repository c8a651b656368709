"""The context of an expression: name resolution and the type checks common to all expressions."""

import ast
import copy
from abc import ABC, abstractmethod
from typing import Self

from ..ir import tree, types
from ..ir.module import Module, get_luau_name
from ..ir.types import (
    BOOL,
    FLOAT,
    INT,
    STR,
    Builtin,
    Definition,
    Scope,
    Type,
    get_underlying_type,
    strip_optional,
)
from ..ir.values import Value, box_value, convert_value
from ..source import CompileError, get_end_line
from .scope_analysis import SymbolTable


class Context(ABC):
    """The compilation context of the expressions in one function or constant."""

    def __init__(self, module: Module, variables: SymbolTable) -> None:
        self.module = module
        """The module that receives the generated code."""
        self.source_scope: Scope = module
        """The module of the Python source. Differs from `module` for defaults and inlined code."""
        self.variables = variables
        self.bindings: dict[str, Value] | None = None
        """In a default or an inlined function, the bindings that replace `variables`."""
        self.inline_stack: tuple[types.Function, ...] = ()
        self.preserves_comments = True
        self.uses: dict[Definition, None] = {}

    @abstractmethod
    def compile_value(self, node: ast.expr, hint: Type | None = None) -> Value:
        """Compile `node` to a single value. `hint` gives the type of an empty list."""

    @abstractmethod
    def compile_tuple(self, node: ast.expr, hints: list[Type | None]) -> Value:
        """Compile `node`, a tuple or a call that returns one, with one item per hint."""

    def make_error(self, node: ast.AST, message: str) -> CompileError:
        return self.source_scope.source.make_error(node, message)

    def create_inline_context(self, source_scope: Scope, bindings: dict[str, Value]) -> Self:
        """Return a context that compiles code from `source_scope` into this context's module."""
        other = copy.copy(self)
        other.source_scope, other.bindings, other.preserves_comments = source_scope, bindings, False
        return other

    def resolve(self, node: ast.expr) -> Definition | Scope | Builtin | None:
        """Return the definition that `node` refers to, or None if its root is a variable."""
        root = node.value if isinstance(node, ast.Attribute) else node
        variables = self.variables.names if self.bindings is None else self.bindings
        if isinstance(root, ast.Name) and root.id in variables:
            return None
        return self.source_scope.resolve(node)

    def compile_reference(self, definition: Definition, node: ast.AST) -> tree.Name:
        """Return the expression that references `definition`: a function, constant or IntEnum."""
        module, number = self.module, types.get_constant_value(definition)
        if definition.module is module:
            self.uses[definition] = None
        elif isinstance(definition, types.Constant) and is_copied_on_import(definition):
            return module.import_constant(definition)
        elif definition.is_private:
            message = f"this code is inlined into another module, which needs `{definition}`; "
            raise self.make_error(node, message + "remove its leading underscore")
        elif definition in module.locals:
            module.require_module(definition.module)
            module.imports[definition] = None
        else:
            return tree.Name(
                f"{module.require_module(definition.module)}.{get_luau_name(definition)}"
            )
        return tree.Name(module.get_local_name(definition), number)

    def check_assignable(self, actual: Type, expected: Type, node: ast.AST) -> None:
        """Raise an error at `node` unless `actual` is assignable to `expected`."""
        if types.is_assignable(actual, expected):
            return
        if get_underlying_type(actual) is INT and strip_optional(expected) is FLOAT:
            raise self.make_error(node, "expected float, got int; write `1.0` or `float(n)`")
        raise self.make_error(node, f"expected {expected}, got {actual}; use matching types")

    def coerce_value(self, value: Value, expected: Type, node: ast.AST) -> Value:
        """Type-check `value` and convert it to the representation of `expected`."""
        self.check_assignable(value.type, expected, node)
        return convert_value(value, expected)

    def compile_as_type(self, node: ast.expr, expected: Type) -> Value:
        """Compile `node`, which must be assignable to `expected`."""
        if isinstance(expected, types.TupleType):
            return self.coerce_value(self.compile_tuple(node, list(expected.items)), expected, node)
        return self.coerce_value(self.compile_value(node, expected), expected, node)

    def coerce_list_item(self, value: Value, expected: Type, node: ast.AST) -> tree.Expression:
        """Type-check `value` against the item type `expected`, and box it."""
        self.check_assignable(value.type, expected, node)
        return box_value(value)

    def compile_integer(self, node: ast.expr) -> Value:
        """Compile `node`, an index or a `range` bound, which must be an int."""
        value = self.compile_value(node)
        if get_underlying_type(value.type) is not INT:
            raise self.make_error(
                node, f"{value.type} is not a valid index; use an int or `floor(x)`"
            )
        return value

    def compile_condition(self, node: ast.expr) -> tree.Expression:
        """Compile `node`, which must be a bool because 0 and "" are truthy in Lua."""
        value = self.compile_value(node)
        if strip_optional(value.type) is not BOOL:
            tests: dict[Type, str] = {FLOAT: "{} != 0.0", INT: "{} != 0", STR: '{} != ""'}
            is_list = isinstance(value.type, types.ListType)
            test = tests.get(value.type, "len({}) > 0" if is_list else "{} is not None")
            suggestion = test.format(ast.unparse(node))
            raise self.make_error(node, f"{value.type} is not a condition; write `{suggestion}`")
        return value.code

    def compile_list_operand(self, node: ast.expr) -> tuple[tree.Expression, Type]:
        """Compile `node`, which must be a list. Return its code and its item type."""
        value = self.compile_value(node)
        type_ = strip_optional(value.type)
        if not isinstance(type_, types.ListType):
            raise self.make_error(node, f"{value.type} is not a sequence in the subset; use a list")
        return tree.cast_if_needed(value.code, type_), type_.item

    def compile_table_entries(
        self, key: str | None, node: ast.expr, expected: Type, table: ast.expr
    ) -> list[tree.Entry]:
        """Compile `node` as the field `key`, or as a list item if `key` is None, with comments."""
        source, end = self.source_scope.source, get_end_line(node)
        has_comments = self.preserves_comments and node.lineno != table.lineno
        leading_comments = source.take_comments_before(node.lineno) if has_comments else []
        if key is None:
            entries = [
                tree.Entry(
                    None, self.coerce_list_item(self.compile_value(node, expected), expected, node)
                )
            ]
        else:
            entries = make_field_entries(key, self.compile_as_type(node, expected))
        entries[0].leading_comments = leading_comments
        entries[0].trailing_comment = (
            source.take_trailing_comment(end)
            if has_comments and end < get_end_line(table)
            else None
        )
        return entries


def is_copied_on_import(constant: types.Constant) -> bool:
    """Return whether importers copy `constant`. Only an uppercase name cannot shadow a variable."""
    return constant.constant_value is not None and constant.name.isupper()


def make_field_entries(key: str, value: Value) -> list[tree.Entry]:
    """Return the table entries that store `value` in the record field `key`."""
    parts = zip(types.get_components(value.type), value.codes, strict=True)
    return [tree.Entry(key + suffix, code) for (suffix, _), code in parts]
