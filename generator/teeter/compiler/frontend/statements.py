"""Compiles a function's body."""

import ast

from ..ir import tree, types
from ..ir.effects import ASSERTION_LOCATION
from ..ir.module import Module
from ..ir.types import INT, VOID, Builtin, Effects
from ..ir.values import new_temporary, spill_value
from ..source import Comment, get_end_line, parse_docstring, split_docstring
from . import calls
from .annotations import parse_annotation
from .arithmetic import add_offset
from .assignments import AssignmentCompiler
from .expressions import ExpressionCompiler
from .scope_analysis import Block, SymbolTable


def _can_fall_through(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.Return() | ast.Break() | ast.Continue()]:
            return False
        case [ast.If(_, then_branch, else_branch)]:
            return _can_fall_through(then_branch) or _can_fall_through(else_branch)
        case [ast.While(ast.Constant(True), inner)]:
            return _contains_break(inner)
    return True


def _contains_break(body: list[ast.stmt]) -> bool:
    return any(
        isinstance(node, ast.Break)
        or (isinstance(node, ast.If) and _contains_break(node.body + node.orelse))
        for node in body
    )


class FunctionCompiler:
    """Compiles one function."""

    def __init__(self, module: Module, function: types.Function) -> None:
        self._function = function
        self._source = module.source
        self._variables = SymbolTable(module, function.node.body)
        self._loops: list[tree.Loop] = []
        self.expression_compiler = ExpressionCompiler(module, self._variables)
        self._assignments = AssignmentCompiler(self.expression_compiler)

    def compile(self, name: str) -> tuple[list[Comment], tree.Function]:
        """Return the function's leading comments, including its docstring, and its IR as `name`."""
        function, node, source = self._function, self._function.node, self._source
        self._variables.types = {
            name: typed_name.type for name, typed_name in function.parameters.items()
        }
        parameters = [
            local
            for pair in self._variables.types.items()
            for local in self._variables.declare_variable(*pair)
        ]
        doc, statements = split_docstring(node.body)
        source.cursor = node.lineno
        trailing_comment = source.take_trailing_comment(node.lineno)
        leading_comments = [Comment(line, is_doc=True) for line in doc]
        if doc:
            leading_comments += source.take_comments_before(get_end_line(node.body[0]) + 1)
        leading_comments += [Comment(trailing_comment)] if trailing_comment else []
        body = self._compile_block(statements)
        if function.return_type != VOID and _can_fall_through(statements):
            raise source.make_error(node, f"`{function}` can end without a value; add a `return`")
        return leading_comments, tree.Function(name, parameters, function.return_type, body)

    def _compile_block(self, nodes: list[ast.stmt]) -> list[tree.Statement]:
        source = self._source
        block: list[tree.Statement] = []
        for index, node in enumerate(nodes):
            if index and not _can_fall_through([nodes[index - 1]]):
                raise source.make_error(node, "unreachable statement; remove it")
            block += source.take_trivia_before(node.lineno)
            if isinstance(node, ast.If | ast.While | ast.For):
                trailing_comment = source.take_trailing_comment(node.lineno)
                block += [Comment(trailing_comment)] if trailing_comment else []
                block += (
                    self._compile_if(node)
                    if isinstance(node, ast.If)
                    else [self._compile_loop(node)]
                )
                continue
            prelude = self._compile_simple_statement(node)
            trailing_comment = source.take_trailing_comment(get_end_line(node)) if prelude else None
            block += source.take_comments_before(get_end_line(node) + 1)
            block += [Comment(line) for line in parse_docstring(node) or ()]
            block += tree.append_trailing_comment(prelude, trailing_comment)
        if nodes:
            block += source.take_block_end_trivia(nodes[0].col_offset)
        return block

    def _compile_simple_statement(self, node: ast.stmt) -> list[tree.Statement]:
        expression_compiler, assignments = self.expression_compiler, self._assignments
        match node:
            case ast.Assign([ast.Tuple(targets)], value):
                return assignments.compile_assignment(targets, value)
            case ast.Assign([target], value):
                return assignments.compile_assignment([target], value)
            case ast.AnnAssign(ast.Name(name) as target, annotation_node, value):
                self._variables.types[name] = parse_annotation(
                    expression_compiler.source_scope, annotation_node
                )
                return (
                    assignments.compile_assignment([target], value, annotated=True) if value else []
                )
            case ast.AugAssign():
                return assignments.compile_augmented_assignment(node)
            case ast.Expr(ast.Call() as call):
                result = calls.compile_call(expression_compiler, call)
                if result.type == VOID:
                    return [tree.Assign([], [result.code])]
                prelude: list[tree.Statement] = []
                spill_value(prelude, result, "_")
                return prelude
            case ast.Return():
                return [self._compile_return(node)]
            case ast.Assert(test, None):
                arguments = [
                    expression_compiler.compile_condition(test),
                    tree.Literal(ast.unparse(test)),
                ]
                check = tree.Call(
                    tree.Name("assert"), arguments, Effects(writes={ASSERTION_LOCATION})
                )
                return [tree.Assign([], [check])]
            case ast.Break() if self._loops:
                self._loops[-1].has_break = True
                return [tree.Jump("break")]
            case ast.Continue() if self._loops:
                self._loops[-1].has_continue = True
                return [tree.Jump("continue")]
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return []
        message = "this statement is not in the subset; see docs/internals/subset.md for what is"
        raise self._source.make_error(node, message)

    def _compile_return(self, node: ast.Return) -> tree.Return:
        return_type = self._function.return_type
        if (node.value is None) != (return_type == VOID):
            suggestion = "write a bare `return`" if node.value else "return a value"
            raise self._source.make_error(
                node, f"`{self._function}` returns {return_type}; {suggestion}"
            )
        return tree.Return(
            self.expression_compiler.compile_as_type(node.value, return_type).codes
            if node.value
            else []
        )

    def _compile_if(self, node: ast.If) -> list[tree.Statement]:
        first_declaration = len(self._variables.declarations)
        paths: list[Block] = []

        def compile_branch(nodes: list[ast.stmt]) -> list[tree.Statement]:
            with self._variables.enter_block() as block:
                body = self._compile_block(nodes)
            if _can_fall_through(nodes):
                paths.append(block)
            return body

        branches = [
            (self.expression_compiler.compile_condition(node.test), compile_branch(node.body))
        ]
        while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
            node = node.orelse[0]
            branches.append(
                (self.expression_compiler.compile_condition(node.test), compile_branch(node.body))
            )
        chain = compile_branch(node.orelse)
        for condition, body in reversed(branches):
            chain = [tree.If(condition, body, chain)]
        return [tree.Declare(self._variables.merge_branches(paths, first_declaration)), *chain]

    def _compile_loop(self, node: ast.While | ast.For) -> tree.Loop:
        if node.orelse:
            raise self._source.make_error(node, "a loop has no `else` in Lua; use a bool")
        with self._variables.enter_block():
            if isinstance(node, ast.While):
                loop = tree.Loop(tree.While(self.expression_compiler.compile_condition(node.test)))
            else:
                loop = self._compile_for_header(node)
            self._loops.append(loop)
            loop.body += self._compile_block(node.body)
            self._loops.pop()
        return loop

    def _compile_for_header(self, node: ast.For) -> tree.Loop:
        expression_compiler = self.expression_compiler
        declare = self._variables.declare_loop_variable
        callee = (
            expression_compiler.resolve(node.iter.func) if isinstance(node.iter, ast.Call) else None
        )
        match callee, node.iter, node.target:
            case Builtin("range"), ast.Call(_, arguments, []), _ if 1 <= len(arguments) <= 3:
                bounds = self._compile_range_bounds(arguments)
                return tree.Loop(tree.NumericFor(declare(node.target, INT), bounds))
            case Builtin("enumerate"), ast.Call(_, [iterable], []), ast.Tuple([counter, item]):
                items, type_ = expression_compiler.compile_list_operand(iterable)
                index, variable = declare(counter, INT), declare(item, type_)
                lua_index = new_temporary(f"{index.name}FromOne", INT)
                from_zero = tree.Binary(tree.Name(lua_index.name), "-", tree.Literal(1))
                first = tree.define_local(index, from_zero)
                return tree.Loop(tree.GenericFor(lua_index, variable, items), [first])
        items, type_ = expression_compiler.compile_list_operand(node.iter)
        return tree.Loop(
            tree.GenericFor(new_temporary("_", INT), declare(node.target, type_), items)
        )

    def _compile_range_bounds(self, arguments: list[ast.expr]) -> list[tree.Expression]:
        values = [self.expression_compiler.compile_integer(argument) for argument in arguments]
        if len(values) == 1:
            return [tree.Literal(0), add_offset(values[0], -1)]
        step = values[2].literal_value if len(values) == 3 else 1
        if not step:
            message = "the `range` step must be known at compile time; use a nonzero literal"
            raise self._source.make_error(arguments[2], message)
        bounds = [values[0].code, add_offset(values[1], -1 if step > 0 else 1)]
        return bounds if step == 1 else [*bounds, tree.Literal(step)]
