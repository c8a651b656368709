"""Compiles the top-level definitions of a module: records, enums, constants and functions."""

import ast
from dataclasses import dataclass, field

from ..ir import traversal, tree, types
from ..ir.constant_folding import fold_constant, is_negative_zero
from ..ir.effects import has_side_effects
from ..ir.module import Module, get_luau_name
from ..ir.types import Builtin, Definition, ValueType
from ..names import to_constant_case
from ..passes.pipeline import run_constant_passes, run_function_passes
from ..source import BlankLine, Comment, get_end_line, parse_docstring
from .annotations import parse_annotation, parse_signature
from .classes import ClassCompiler, check_name_collisions, define_class
from .context import is_copied_on_import
from .expressions import ExpressionCompiler
from .inlining import find_inlining_blocker
from .scope_analysis import SymbolTable
from .statements import FunctionCompiler

_MAX_INLINE_OPERATIONS = 8


@dataclass
class _Declaration:
    """A definition's source position and its compiled statements."""

    node: ast.stmt
    first_line: int
    doc: list[str] = field(default_factory=list)
    code: list[tree.Statement] = field(default_factory=list)
    uses: list[Definition] = field(default_factory=list)
    used_names: set[str] = field(default_factory=set)
    """For a function, the Luau names used in its body."""


def has_runtime_value(definition: Definition) -> bool:
    """Return whether `definition` has a value at run time, rather than being only a type."""
    if isinstance(definition, types.Enumeration):
        return definition.base is types.INT
    return not isinstance(definition, types.Record)


class ModuleCompiler:
    """Compiles the body of a module whose imports are already in its namespace."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._source = module.source
        self._declarations: dict[Definition, _Declaration] = {}
        self._constants: list[types.Constant] = []

    def compile(self) -> None:
        module, source = self._module, self._source
        module.body += self._collect_definitions()
        self._allocate_names()
        # Types first, then signatures, then constants: each step needs only the ones before.
        declared: set[Definition] = set()
        for category in (
            types.Enumeration,
            ValueType,
            types.Record,
            types.Function,
            types.Constant,
        ):
            for definition, item in self._declarations.items():
                if isinstance(definition, category) and definition not in declared:
                    declared.add(definition)
                    self._declare_definition(definition, item)
        for definition, item in self._declarations.items():
            if isinstance(definition, types.Function):
                self._compile_function(definition, item)
            elif isinstance(definition, ValueType):
                self._check_methods(definition, item)
        order: list[Definition] = []
        for definition in self._declarations:
            self._order_definition(definition, order, [])
        module.body += self._assemble_body(order)
        source.cursor = 1
        module.body += [BlankLine(), *source.take_comments_before(len(source.lines) + 1)]

    def _collect_definitions(self) -> list[tree.Statement]:
        """Register the definitions, and return the comments among the imports."""
        source = self._source
        preamble: list[tree.Statement] = []
        item, next_line = None, 1
        for node in source.body:
            doc = parse_docstring(node)
            if doc is not None and item:
                item.doc = doc
            elif doc is not None or isinstance(node, ast.Import | ast.ImportFrom):
                source.cursor = next_line
                preamble += source.take_comments_before(get_end_line(node) + 1)
            else:
                definition = self._create_definition(node)
                if definition.name in self._module.namespace:
                    raise source.make_error(
                        node, f"`{definition}` is defined twice; rename one definition"
                    )
                self._module.namespace[definition.name] = definition
                item = self._declarations[definition] = _Declaration(node, next_line)
            next_line = get_end_line(node) + 1
            # Indented comments after a function's last statement belong to that function.
            while next_line <= len(source.lines) and source.lines[next_line - 1][:1].isspace():
                next_line += 1
        return preamble

    def _create_definition(self, node: ast.stmt) -> Definition:
        module = self._module
        match node:
            case ast.FunctionDef(name):
                return types.Function(name, module, node)
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name), _, ast.expr()):
                return types.Constant(name, module)
            case ast.ClassDef():
                return define_class(module, node)
        message = "a module may contain only imports and definitions; move this into a function"
        raise self._source.make_error(node, message)

    def _allocate_names(self) -> None:
        """Allocate Luau names, first for the module's definitions, which importers reference."""
        module = self._module
        check_name_collisions(
            module, [(get_luau_name(d), item.node) for d, item in self._declarations.items()]
        )
        imported = [d for d in module.namespace.values() if isinstance(d, Definition)]
        for definition in [*self._declarations, *imported]:
            if has_runtime_value(definition):
                module.get_local_name(definition)

    def _declare_definition(self, definition: Definition, item: _Declaration) -> None:
        source, node = self._source, item.node
        source.cursor = item.first_line
        item.code += source.take_trivia_before(node.lineno)
        if isinstance(definition, types.Function):
            parse_signature(definition)
            has_value_types = any(isinstance(other, ValueType) for other in self._declarations)
            definition.always_inline = has_value_types and not find_inlining_blocker(
                definition.node.body
            )
        elif isinstance(definition, types.Constant):
            self._compile_constant(definition, item)
        elif isinstance(node, ast.ClassDef):
            item.code += ClassCompiler(self._module).compile_class(definition, node)

    def _compile_constant(self, constant: types.Constant, item: _Declaration) -> None:
        module, node = self._module, item.node
        assert isinstance(node, ast.Assign | ast.AnnAssign) and node.value
        expression_compiler = ExpressionCompiler(module, SymbolTable(module))
        annotation_node = node.annotation if isinstance(node, ast.AnnAssign) else None
        if annotation_node and module.resolve(annotation_node) != Builtin("typing.Final"):
            value = expression_compiler.compile_as_type(
                node.value, parse_annotation(module, annotation_node)
            )
        else:
            value = expression_compiler.compile_value(node.value)
            value = expression_compiler.coerce_value(value, value.type, node)
        constant.type = type_ = value.type
        if isinstance(type_, ValueType):
            del module.locals[constant]
            names = (f"{constant.name}_{to_constant_case(suffix)}" for suffix in type_.suffixes)
            constant.parts = [types.Constant(name, module, type=types.FLOAT) for name in names]
            definitions = [
                *self._declarations,
                *(part for c in self._constants for part in c.parts),
            ]
            check_name_collisions(
                module, [(get_luau_name(d), node) for d in [*definitions, *constant.parts]]
            )
        self._constants.append(constant)
        prelude, codes = run_constant_passes(value.codes, module)
        trailing_comment = self._source.take_trailing_comment(get_end_line(node))
        item.code += self._source.take_comments_before(get_end_line(node))
        item.code += [*(Comment(line, is_doc=True) for line in item.doc), *prelude]
        for part, code in zip(constant.parts or [constant], codes, strict=True):
            assert part.type
            number = fold_constant(code) if part.type in (types.FLOAT, types.INT) else None
            part.constant_value = None if is_negative_zero(number) else number
            needs_annotation = isinstance(
                part.type, types.OptionalType
            ) or tree.needs_type_annotation(code, part.type)
            item.code.append(
                tree.define_local(
                    tree.Local(module.get_local_name(part), part.type, needs_annotation), code
                )
            )
        item.code = tree.append_trailing_comment(item.code, trailing_comment)
        # Constants keep their order, since computing one may change what the next one reads.
        item.uses = [*self._constants[-2:-1], *expression_compiler.uses]

    def _compile_function(self, function: types.Function, item: _Declaration) -> None:
        compiler = FunctionCompiler(self._module, function)
        leading_comments, code = compiler.compile(self._module.locals[function])
        item.code += [*leading_comments, code]
        item.uses = list(compiler.expression_compiler.uses)
        item.used_names = compiler.expression_compiler.variables.used_names

    def _check_methods(self, owner: ValueType, item: _Declaration) -> None:
        """Type-check the methods of `owner`. They emit only comments, after the type."""
        for method in owner.methods.values():
            self._source.cursor = item.node.lineno
            comments = self._source.take_comments_before(method.node.lineno)
            comments += FunctionCompiler(self._module, method).compile(method.name)[0]
            for index, comment in enumerate(comments):
                item.code.append(Comment(comment.text if index else f"{method}: {comment.text}"))

    def _order_definition(
        self, definition: Definition, order: list[Definition], dependents: list[Definition]
    ) -> None:
        """Append `definition` to `order` after its dependencies, as Lua's scoping requires."""
        definition = next((c for c in self._constants if definition in c.parts), definition)
        item = self._declarations[definition]
        if definition in order or definition in dependents[-1:]:
            return
        if definition in dependents:
            message = (
                f"`{definition}` and `{dependents[-1]}` depend on each other; remove one dependency"
            )
            raise self._source.make_error(item.node, message)
        for used in item.uses:
            self._order_definition(used, order, [*dependents, definition])
        order.append(definition)
        if isinstance(definition, types.Function):
            assert isinstance(item.code[-1], tree.Function)
            run_function_passes(definition, item.code[-1], item.used_names, self._module)
            definition.inline_across_modules = _can_inline_across_modules(
                definition, item.code[-1], item.uses
            )

    def _assemble_body(self, order: list[Definition]) -> list[tree.Statement]:
        """Return the code of `order`, without private definitions that inlining left unused."""
        module, used = self._module, set[str]()
        private_names = {
            name for d, name in module.locals.items() if d.is_private and d.module is module
        }
        body: list[tree.Statement] = []
        for definition in reversed(order):
            unused = private_names - used
            code = [
                node
                for node in self._declarations[definition].code
                if not _is_dead_definition(node, unused)
            ]
            used.update(traversal.collect_read_names(code))
            if not all(
                isinstance(node, Comment | BlankLine | tree.TrailingComment) for node in code
            ):
                needs_blank_lines = not isinstance(definition, types.Constant)
                body[:0] = [BlankLine(), *code, BlankLine()] if needs_blank_lines else code
        return body


def _can_inline_across_modules(
    function: types.Function, code: tree.Function, uses: list[Definition]
) -> bool:
    """Return whether `function` costs about as much as a call and has only accessible `uses`."""
    if (
        function in uses
        or find_inlining_blocker(function.node.body)
        or not all(map(_is_accessible_to_importers, uses))
    ):
        return False
    nodes = traversal.collect_expressions(traversal.collect_inputs(code.body))
    return sum(bool(traversal.get_operands(node)) for node in nodes) <= _MAX_INLINE_OPERATIONS


def _is_accessible_to_importers(used: Definition) -> bool:
    is_number = isinstance(used, types.Constant) and is_copied_on_import(used)
    return (
        not used.is_private
        or is_number
        or (isinstance(used, types.Function) and used.inline_across_modules)
    )


def _is_dead_definition(node: tree.Statement, unused: set[str]) -> bool:
    match node:
        case tree.Function(name) | tree.Assign(locals=[tree.Local(name)]):
            return name in unused and not has_side_effects(traversal.get_inputs(node))
    return False
