"""Prints expressions and types: operator precedence, dialect differences and line wrapping."""

from dataclasses import dataclass

from ..ir import tree, types
from ..ir.constant_folding import fold_constant, is_negative_zero
from ..ir.module import Module, get_luau_name
from ..ir.tree import Dialect, Expression
from ..ir.types import Type
from ..source import Comment

LINE_WIDTH = 100
TAB_WIDTH = 4

_CONDITIONAL, _COMPARISON, _UNARY, _ATOM, _PREFIX = 0, 3, 7, 8, 9
_PRECEDENCE = {"or": 1, "and": 2, "..": 4, "+": 5, "-": 5, "*": 6, "/": 6, "//": 6, "%": 6}
_SCALARS = {"float": "number", "int": "number", "bool": "boolean", "str": "string", "None": "nil"}
_ESCAPES = {code: f"\\{code:03}" for code in [*range(32), 127]}
_ESCAPES |= str.maketrans({"\n": "\\n", "\t": "\\t", "\\": "\\\\"})
_QUOTED = _ESCAPES | str.maketrans({'"': '\\"'})
_INTERPOLATED = _ESCAPES | str.maketrans({"`": "\\`", "{": "\\{"})


@dataclass(slots=True)
class Fragment:
    """Printed code in single-line form, and the pieces into which it wraps if that is too long."""

    flat: str
    precedence: int = _PREFIX
    opening: str = ""
    pieces: tuple[tuple[str, "Fragment", str], ...] = ()
    """Each piece gets a line, between its own prefix and suffix."""
    closing: str | None = None
    """None when the first piece stays on the opening line, as in a chain of operators."""
    must_break: bool = False

    def wrap_lines(self, depth: int, used_columns: int) -> str:
        """Wrap the code at indentation `depth`, with `used_columns` already occupied."""
        fits = depth * TAB_WIDTH + used_columns + len(self.flat) <= LINE_WIDTH
        if not self.pieces or (fits and not self.must_break):
            return self.flat
        lines, pieces = [self.opening], self.pieces
        if self.closing is None:
            (prefix, first, suffix), pieces = pieces[0], pieces[1:]
            inner = depth + 1 if pieces else depth
            first_used_columns = (
                used_columns
                + len(prefix)
                + (0 if pieces else len(suffix))
                - (inner - depth) * TAB_WIDTH
            )
            lines = [prefix + first.wrap_lines(inner, first_used_columns) + suffix]
        for prefix, piece, suffix in pieces:
            code = piece.wrap_lines(depth + 1, len(prefix) + len(suffix[:1]))
            lines.append("\t" * (depth + 1) + prefix + code + suffix)
        if self.closing is not None:
            lines.append("\t" * depth + self.closing)
        return "\n".join(lines)


def print_comment(comment: Comment) -> str:
    """Print a comment."""
    return f"{'---' if comment.is_doc else '--'} {comment.text}".rstrip()


def make_bracketed_list(opening: str, items: list[Fragment], closing: str) -> Fragment:
    """Return `items` between `opening` and `closing`, wrapping to one item per line."""
    flat = opening + ", ".join(item.flat for item in items) + closing
    pieces = tuple(("", item, "," if n < len(items) else "") for n, item in enumerate(items, 1))
    return Fragment(flat, _PREFIX, opening, pieces, closing, any(item.must_break for item in items))


def make_chain(pieces: list[tuple[str, Fragment, str]], precedence: int = _PREFIX) -> Fragment:
    """Return a fragment whose `pieces` after the first wrap onto continuation lines."""
    flat = " ".join(prefix + piece.flat + suffix for prefix, piece, suffix in pieces)
    must_break = any(piece.must_break for _, piece, _ in pieces)
    return Fragment(flat, precedence, "", tuple(pieces), None, must_break)


def attach_entry_comments(
    entries: list[tree.Entry], pieces: list[tuple[str, Fragment, str]]
) -> tuple[tuple[str, Fragment, str], ...]:
    """Return the `pieces` of a table or union with the comments of `entries` attached."""
    lines: list[tuple[str, Fragment, str]] = []
    for entry, (prefix, piece, suffix) in zip(entries, pieces, strict=True):
        lines += [("", Fragment(print_comment(item)), "") for item in entry.leading_comments]
        lines.append(
            (
                prefix,
                piece,
                f"{suffix} -- {entry.trailing_comment}" if entry.trailing_comment else suffix,
            )
        )
    return tuple(lines)


class ExpressionPrinter:
    """Prints the expressions and types of one module."""

    def __init__(self, module: Module, dialect: Dialect) -> None:
        self._module = module
        self.is_luau = dialect is Dialect.LUAU
        self.referenced_modules: set[types.Scope] = set()
        """The other modules whose types the printed code references."""

    def print_type(self, type_: Type) -> str:
        """Print a type."""
        match type_:
            case types.Scalar():
                return _SCALARS.get(type_.value, type_.value)
            case types.ListType(item):
                return f"{{ {self.print_type(item)} }}"
            case types.OptionalType(types.CallbackType() as callback):
                return f"({self.print_type(callback)})?"
            case types.OptionalType(inner_type):
                return f"{self.print_type(inner_type)}?"
            case types.CallbackType(record):
                return f"({self.print_type(record)}) -> ()"
            case types.TupleType():
                items = (self.print_type(item) for _, item in types.get_components(type_))
                return f"({', '.join(items)})"
        if type_.module is self._module:
            return get_luau_name(type_)
        if type_.is_private:
            return "any"
        self.referenced_modules.add(type_.module)
        return f"{self._module.require_module(type_.module)}.{get_luau_name(type_)}"

    def print_expression(self, node: Expression, min_precedence: int = _CONDITIONAL) -> Fragment:
        """Print `node`, in parentheses if its precedence is below `min_precedence`."""
        text = self._print_node(node if self.is_luau else _lower_to_lua51(node))
        return text if text.precedence >= min_precedence else make_bracketed_list("(", [text], ")")

    def _print_node(self, node: Expression) -> Fragment:
        match node:
            case tree.Name(name):
                return Fragment(name)
            case tree.Member(tree.Name("nil"), name):  # in a branch that is never taken
                return Fragment(f"(nil).{name}", _PREFIX)
            case tree.Member(owner, name):
                return make_chain([("", self.print_expression(owner, _PREFIX), f".{name}")])
            case tree.Literal(str(text)):
                return Fragment(f'"{text.translate(_QUOTED)}"', _ATOM)
            case tree.Literal(number):
                return Fragment(repr(number), _UNARY if repr(number)[0] == "-" else _ATOM)
            case tree.Binary():
                return self._print_binary(node)
            case tree.Call(function, [*others, tree.Table() as table]) if len(others) < 2:
                opening = "".join(f"{self.print_expression(other).flat}, " for other in others)
                return make_chain(
                    [
                        (
                            f"{self.print_expression(function).flat}({opening}",
                            self.print_expression(table),
                            ")",
                        )
                    ]
                )
            case tree.Call(function, arguments):
                opening = f"{self.print_expression(function).flat}("
                return make_bracketed_list(
                    opening, [self.print_expression(argument) for argument in arguments], ")"
                )
            case tree.Index(owner, index):
                return make_chain(
                    [
                        (
                            "",
                            self.print_expression(owner, _PREFIX),
                            f"[{self.print_expression(index).flat}]",
                        )
                    ]
                )
            case tree.Unary(operator, operand):
                prefix = "not " if operator == "not" else operator
                return make_chain([(prefix, self.print_expression(operand, _ATOM), "")], _UNARY)
            case tree.ConditionalExpression():
                return self._print_conditional(node)
            case tree.Cast(operand, type_):
                return make_chain(
                    [("", self.print_expression(operand, _ATOM), f" :: {self.print_type(type_)}")],
                    _CONDITIONAL,
                )
            case tree.Table(entries):
                return self._print_table(entries)
            case tree.Interpolation(parts):
                return Fragment(f"`{''.join(map(self._print_interpolation_part, parts))}`", _ATOM)
            case tree.Let():
                raise AssertionError(node)

    def _print_binary(self, node: tree.Binary) -> Fragment:
        precedence = _PRECEDENCE.get(node.operator, _COMPARISON)
        pieces: list[tuple[str, Fragment, str]] = []
        left: Expression = node
        # Only the left side joins the chain: `a + (b + c)` rounds differently from `a + b + c`.
        while (
            isinstance(left, tree.Binary)
            and _PRECEDENCE.get(left.operator, _COMPARISON) == precedence
        ):
            pieces.append(
                (f"{left.operator} ", self.print_expression(left.right, precedence + 1), "")
            )
            left = left.left if self.is_luau else _lower_to_lua51(left.left)
            if precedence == _COMPARISON:
                break
        return make_chain(
            [("", self.print_expression(left, precedence + 1), ""), *reversed(pieces)], precedence
        )

    def _print_conditional(self, node: tree.ConditionalExpression) -> Fragment:
        pieces: list[tuple[str, Fragment, str]] = []
        remaining: Expression = node
        while isinstance(remaining, tree.ConditionalExpression):
            pieces.append(
                ("elseif " if pieces else "if ", self.print_expression(remaining.condition, 1), "")
            )
            pieces.append(("then ", self.print_expression(remaining.then_branch, 1), ""))
            remaining = remaining.else_branch
        return make_chain([*pieces, ("else ", self.print_expression(remaining), "")], _CONDITIONAL)

    def _print_table(self, entries: list[tree.Entry]) -> Fragment:
        pieces = [
            (f"{e.key} = " if e.key else "", self.print_expression(e.value), ",") for e in entries
        ]
        inside = ", ".join(prefix + piece.flat for prefix, piece, _ in pieces)
        must_break = any(entry.leading_comments or entry.trailing_comment for entry in entries)
        must_break |= any(piece.must_break for _, piece, _ in pieces)
        flat = f"{{ {inside} }}" if entries else "{}"
        return Fragment(flat, _ATOM, "{", attach_entry_comments(entries, pieces), "}", must_break)

    def _print_interpolation_part(self, part: Expression) -> str:
        if isinstance(part, tree.Literal):
            return str(part.value).translate(_INTERPOLATED)
        return f"{{{self.print_expression(part).flat}}}"


def _lower_to_lua51(node: Expression) -> Expression:
    """Rewrite the outermost operation of `node` if Lua 5.1 does not support it."""
    match node:
        case tree.Name("math.min" | "math.max" | "table.clone" as name):
            return tree.Name(name.partition(".")[2])
        case tree.Name(_, number) if number is not None:  # Luau does the same by itself
            return tree.Literal(number)
        case tree.Unary() | tree.Binary() if is_negative_zero(fold_constant(node)):
            return tree.Binary(tree.Literal(-1), "/", tree.Name("math.huge"))
        case tree.Binary(left, "//", right):
            return tree.Call(tree.Name("math.floor"), [tree.Binary(left, "/", right)])
        case tree.ConditionalExpression(condition, then_branch, else_branch, may_be_falsy=False):
            return tree.Binary(tree.Binary(condition, "and", then_branch), "or", else_branch)
        case tree.ConditionalExpression(condition, then_branch, else_branch, type_):
            first, second = (
                tree.Table([tree.Entry(None, side)]) for side in (then_branch, else_branch)
            )
            return tree.Index(
                tree.ConditionalExpression(condition, first, second, type_, False), tree.Literal(1)
            )
        case tree.Cast(operand) | tree.Call(tree.Name("table.freeze"), [operand]):
            return _lower_to_lua51(operand)
        case tree.Interpolation(parts):
            joined = parts[0] if parts else tree.Literal("")
            for part in parts[1:]:
                joined = tree.Binary(joined, "..", part)
            return _lower_to_lua51(joined)
    return node
