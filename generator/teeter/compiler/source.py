"""A parsed Python source file, its comments, and compile errors with positions in it."""

import ast
import inspect
import re
from dataclasses import dataclass
from pathlib import Path

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"""|\'\'\'(?:\\.|[^\\])*?\'\'\''''
    r"""|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|(#[^\n]*)""",
    re.DOTALL,
)
_PRAGMA = re.compile(r"#\s*(noqa|type:|fmt:|ruff:|pragma:).*")


@dataclass(slots=True)
class Comment:
    text: str
    is_doc: bool = False


@dataclass(slots=True)
class BlankLine:
    pass


Trivia = Comment | BlankLine


class CompileError(Exception):
    """Python outside the subset. The format is `file:line:column: cause; suggestion`, 1-based."""

    def __init__(self, path: Path, line: int, column: int, message: str) -> None:
        super().__init__(f"{path}:{line}:{column}: {message}")
        self.path, self.line, self.column, self.message = path, line, column, message


def parse_docstring(node: ast.stmt) -> list[str] | None:
    """Return the lines of `node` if it is a string literal statement, or else None."""
    match node:
        case ast.Expr(ast.Constant(str(text))):
            return inspect.cleandoc(text).splitlines()
    return None


def split_docstring(body: list[ast.stmt]) -> tuple[list[str], list[ast.stmt]]:
    """Return a body's docstring lines and the statements after them."""
    lines = parse_docstring(body[0]) if body else None
    return ([], body) if lines is None else (lines, body[1:])


class Source:
    """A parsed file. Each comment is consumed once, as `cursor` advances through the lines."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text(encoding="utf-8-sig")
        try:
            self.body = ast.parse(text).body
        except SyntaxError as error:
            message = f"{error.msg}; fix the Python syntax error"
            raise CompileError(path, error.lineno or 1, error.offset or 1, message) from None
        self.lines = text.split("\n")
        self.cursor = 1
        self._comments: dict[int, str] = {}
        line, scanned_offset = 1, 0
        for match in _STRING_OR_COMMENT.finditer(text):
            if match[1] and (comment := _PRAGMA.sub("", match[1]).rstrip()):
                line += text.count("\n", scanned_offset, match.start())
                scanned_offset = match.start()
                self._comments[line] = comment[1:].removeprefix(" ")

    def make_error(self, node: ast.AST, message: str) -> CompileError:
        """Return a CompileError with `message` at the position of `node`."""
        line, column = getattr(node, "lineno", 1), getattr(node, "col_offset", 0)
        return CompileError(self.path, line, column + 1, message)

    def take_trivia_before(self, line: int) -> list[Trivia]:
        """Consume the comments and blank lines between the cursor and `line`."""
        trivia: list[Trivia] = []
        for line_number in range(self.cursor, line):
            if line_number in self._comments:
                trivia.append(Comment(self._comments.pop(line_number)))
            elif not self.lines[line_number - 1].strip():
                trivia.append(BlankLine())
        self.cursor = max(self.cursor, line)
        return trivia

    def take_comments_before(self, line: int) -> list[Comment]:
        """Consume the comments between the cursor and `line`, discarding blank lines."""
        return [item for item in self.take_trivia_before(line) if isinstance(item, Comment)]

    def take_trailing_comment(self, line: int) -> str | None:
        """Consume the comment at the end of `line`."""
        return self._comments.pop(line, None)

    def take_block_end_trivia(self, column: int) -> list[Trivia]:
        """Consume the comments after a block's last statement that are indented to `column`."""
        end = self.cursor
        for line_number in range(self.cursor, len(self.lines) + 1):
            line = self.lines[line_number - 1]
            if line[:column].strip() or line.lstrip()[:1] not in ("", "#"):
                break
            if line.strip():
                end = line_number + 1
        return self.take_trivia_before(end)


def get_end_line(node: ast.stmt | ast.expr) -> int:
    """Return the line on which `node` ends."""
    return node.end_lineno or node.lineno
