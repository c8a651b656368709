"""Prints statements, in either dialect."""

import textwrap

from ..ir import tree, types
from ..ir.module import Module
from ..ir.tree import Dialect, Expression, Statement
from ..source import BlankLine, Comment
from .expression_printer import (
    LINE_WIDTH,
    TAB_WIDTH,
    ExpressionPrinter,
    Fragment,
    attach_entry_comments,
    make_bracketed_list,
    make_chain,
    print_comment,
)

_BREAK_FLAG = "__broke"  # no compiled name has two underscores before a letter
_COMPOUND_OPERATORS = ("+", "-", "*", "/", "//", "%", "..")


class StatementPrinter:
    """Prints the statements of one module as indented lines."""

    def __init__(self, module: Module, dialect: Dialect) -> None:
        self._expression_printer = ExpressionPrinter(module, dialect)
        self._is_luau = dialect is Dialect.LUAU
        self._loops: list[tree.Loop] = []
        self.referenced_modules = self._expression_printer.referenced_modules

    def print_block(self, statements: list[Statement], depth: int) -> list[str]:
        """Print `statements` at indentation `depth`, collapsing consecutive blank lines."""
        lines: list[str] = []
        start = 0
        for statement in statements:
            if isinstance(statement, tree.TrailingComment):
                trailing_comment = print_comment(Comment(statement.text))
                if len(lines) == start + 1:
                    lines[start] += f" {trailing_comment}"
                else:
                    lines.insert(start, "\t" * depth + trailing_comment)
            elif not isinstance(statement, BlankLine):
                start = len(lines)
                lines += self._print_statement(statement, depth)
            elif lines and lines[-1]:
                start = len(lines) + 1
                lines.append("")
        return lines[:-1] if lines and not lines[-1] else lines

    def _print_line(
        self, depth: int, before: str, text: Fragment | None = None, after: str = ""
    ) -> list[str]:
        code = text.wrap_lines(depth, len(before) + len(after)) if text else ""
        if not before and code.startswith("("):  # Lua would read it as a call of the line above
            before, after = "do ", f"{after} end"
        return ("\t" * depth + before + code + after).split("\n")

    def _print_expression_list(self, nodes: list[Expression]) -> Fragment:
        texts = [self._expression_printer.print_expression(node) for node in nodes]
        return make_chain(
            [("", text, "," if n < len(texts) else "") for n, text in enumerate(texts, 1)]
        )

    def _print_statement(self, node: Statement, depth: int) -> list[str]:
        expression_printer = self._expression_printer
        match node:
            case tree.Assign():
                return self._print_assignment(node, depth)
            case Comment():
                return self._print_line(depth, print_comment(node))
            case tree.Declare(declared):
                return [
                    "\t" * depth + f"local {self._print_typed_name(local)}" for local in declared
                ]
            case tree.If():
                return self._print_if(node, depth)
            case tree.Loop():
                return self._print_loop(node, depth)
            case tree.Jump(keyword) if self._is_luau:
                return self._print_line(depth, keyword)
            case tree.Jump("break") if self._loops[-1].has_continue:
                return [
                    *self._print_line(depth, f"{_BREAK_FLAG} = true"),
                    *self._print_line(depth, "break"),
                ]
            case tree.Jump():
                return self._print_line(depth, "break")
            case tree.Return([]):
                return self._print_line(depth, "return")
            case tree.Return(values):
                return self._print_line(depth, "return ", self._print_expression_list(values))
            case tree.Function():
                return self._print_function(node, depth)
            case tree.Field(name, type_):
                return self._print_line(depth, f"{name}: {expression_printer.print_type(type_)},")
            case tree.TypeDefinition() if self._is_luau:
                return self._print_type_definition(node, depth)
        return []

    def _print_store(self, depth: int, target: str, value: Fragment) -> list[str]:
        if target.startswith("("):
            return self._print_line(depth, f"do {target}", value, " end")
        return self._print_line(depth, target, value)

    def _print_typed_name(self, local: tree.Local) -> str:
        return (
            f"{local.name}: {self._expression_printer.print_type(local.type)}"
            if self._is_luau
            else local.name
        )

    def _print_assignment(self, node: tree.Assign, depth: int) -> list[str]:
        expression_printer = self._expression_printer
        if node.locals:
            is_table = isinstance(node.values[0], tree.Table)  # may result from copy propagation
            names = (
                self._print_typed_name(local) if local.annotated or is_table else local.name
                for local in node.locals
            )
            start = f"local {', '.join(names)} ="
            if len(node.locals) == 1 or depth * TAB_WIDTH + len(start) <= LINE_WIDTH // 2:
                return self._print_line(
                    depth, f"{start} ", self._print_expression_list(node.values)
                )
            lines = textwrap.wrap(
                start, LINE_WIDTH - (depth + 1) * TAB_WIDTH, subsequent_indent="\t"
            )
            heading = ["\t" * depth + line for line in lines]
            return heading + self._print_line(
                depth + 1, "", self._print_expression_list(node.values)
            )
        match node:
            case tree.Assign([], [call]):
                return self._print_line(depth, "", expression_printer.print_expression(call))
            case tree.Assign([target], [tree.Binary(left, symbol, right)]) if (
                self._is_luau and symbol in _COMPOUND_OPERATORS and left == target
            ):
                return self._print_store(
                    depth,
                    f"{expression_printer.print_expression(left).flat} {symbol}= ",
                    expression_printer.print_expression(right),
                )
        return self._print_store(
            depth,
            f"{self._print_expression_list(node.targets).flat} = ",
            self._print_expression_list(node.values),
        )

    def _print_condition_header(
        self, depth: int, keyword: str, condition: Expression, closing: str
    ) -> list[str]:
        text = self._expression_printer.print_expression(condition)
        lines = self._print_line(depth, f"{keyword} ", text, f" {closing}")
        if len(lines) == 1:
            return lines
        indent = "\t" * (depth + 1)
        # A wrapped condition goes between its keywords, with all its operands aligned.
        pieces = text.pieces if text.closing is None else (("", text, ""),)
        inner = [
            indent + prefix + piece.wrap_lines(depth + 1, len(prefix)) + suffix
            for prefix, piece, suffix in pieces
        ]
        return [*self._print_line(depth, keyword), *inner, *self._print_line(depth, closing)]

    def _print_if(self, node: tree.If, depth: int, keyword: str = "if") -> list[str]:
        lines = self._print_condition_header(depth, keyword, node.condition, "then")
        lines += self.print_block(node.then_branch, depth + 1)
        match node.else_branch:
            case [tree.If() as else_if]:
                return lines + self._print_if(else_if, depth, "elseif")
            case [_, *_]:
                lines += [
                    *self._print_line(depth, "else"),
                    *self.print_block(node.else_branch, depth + 1),
                ]
        return lines + self._print_line(depth, "end")

    def _print_loop(self, node: tree.Loop, depth: int) -> list[str]:
        match node.header:
            case tree.While(condition):
                lines = self._print_condition_header(depth, "while", condition, "do")
            case tree.NumericFor(variable, bounds):
                lines = self._print_line(
                    depth, f"for {variable.name} = ", self._print_expression_list(bounds), " do"
                )
            case tree.GenericFor(index, variable, items):
                iterator = self._expression_printer.print_expression(
                    tree.Call(tree.Name("ipairs"), [items])
                )
                lines = self._print_line(
                    depth, f"for {index.name}, {variable.name} in ", iterator, " do"
                )
        self._loops.append(node)
        if node.has_continue and not self._is_luau:
            # Lua 5.1 has no `continue`, so the body breaks out of a loop that runs once.
            lines += (
                self._print_line(depth + 1, f"local {_BREAK_FLAG} = false")
                if node.has_break
                else []
            )
            lines += [
                *self._print_line(depth + 1, "repeat"),
                *self.print_block(node.body, depth + 2),
            ]
            lines += self._print_line(depth + 1, "until true")
            lines += (
                self._print_line(depth + 1, f"if {_BREAK_FLAG} then break end")
                if node.has_break
                else []
            )
        else:
            lines += self.print_block(node.body, depth + 1)
        self._loops.pop()
        return lines + self._print_line(depth, "end")

    def _print_function(self, node: tree.Function, depth: int) -> list[str]:
        parameters = make_bracketed_list(
            "(", [Fragment(self._print_typed_name(local)) for local in node.parameters], ")"
        )
        has_return_type = self._is_luau and node.return_type != types.VOID
        is_value_type = isinstance(node.return_type, types.ValueType)
        results = types.TupleType((node.return_type,)) if is_value_type else node.return_type
        return_annotation = (
            f": {self._expression_printer.print_type(results)}" if has_return_type else ""
        )
        lines = self._print_line(
            depth, f"local function {node.name}", parameters, return_annotation
        )
        return [*lines, *self.print_block(node.body, depth + 1), *self._print_line(depth, "end")]

    def _print_type_definition(self, node: tree.TypeDefinition, depth: int) -> list[str]:
        start = f"{'export ' if node.exported else ''}type {node.name} ="
        if isinstance(node.shape, tree.Fields):
            fields = self.print_block(node.shape.lines, depth + 1)
            return [*self._print_line(depth, f"{start} {{"), *fields, *self._print_line(depth, "}")]
        if not isinstance(node.shape, list):
            return self._print_line(
                depth, f"{start} {self._expression_printer.print_type(node.shape)}"
            )
        texts = [self._expression_printer.print_expression(entry.value) for entry in node.shape]
        union = Fragment(
            " " + " | ".join(text.flat for text in texts),
            pieces=attach_entry_comments(node.shape, [("| ", text, "") for text in texts]),
            closing="",
            must_break=any(
                entry.leading_comments or entry.trailing_comment for entry in node.shape
            ),
        )
        return [line for line in self._print_line(depth, start, union) if line.strip()]
