"""The nodes of the typed intermediate representation (IR) from which both dialects are printed."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field

from ..source import Comment, Trivia
from .types import Effects, Enumeration, Scalar, Type, is_str_enum


class Dialect(enum.Enum):
    """The language to print. Each value is that language's file suffix."""

    LUAU = ".luau"
    LUA51 = ".lua"


@dataclass(slots=True)
class Name:
    """A variable, a member of a library or a module, `nil`, `true` or `false`."""

    text: str
    constant_value: float | None = None
    """The value, if the name refers to a compile-time numeric constant."""


@dataclass(slots=True)
class Literal:
    value: int | float | str


@dataclass(slots=True)
class Interpolation:
    parts: list[Expression]


@dataclass(slots=True)
class Member:
    owner: Expression
    name: str
    type: Type | None = None


@dataclass(slots=True)
class Index:
    owner: Expression
    index: Expression
    type: Type | None = None


@dataclass(slots=True)
class Call:
    function: Name
    arguments: list[Expression]
    effects: Effects = field(default_factory=Effects)
    type: Type | None = None


@dataclass(slots=True)
class Unary:
    operator: str
    operand: Expression


@dataclass(slots=True)
class Binary:
    left: Expression
    operator: str
    right: Expression


@dataclass(slots=True)
class ConditionalExpression:
    condition: Expression
    then_branch: Expression
    else_branch: Expression
    type: Type
    may_be_falsy: bool
    """Whether `then_branch` can be false or nil, which `and ... or` would skip."""


@dataclass(slots=True)
class Cast:
    operand: Expression
    type: Type


@dataclass(slots=True)
class Entry:
    key: str | None
    value: Expression
    leading_comments: list[Comment] = field(default_factory=list)
    trailing_comment: str | None = None


@dataclass(slots=True)
class Table:
    entries: list[Entry]
    type: Type | None = None


@dataclass(slots=True)
class Let:
    """An expression with a prelude: statements to run first. `lowering` hoists the prelude."""

    prelude: list[Statement]
    result: Expression


Expression = (
    Name
    | Literal
    | Interpolation
    | Member
    | Index
    | Call
    | Unary
    | Binary
    | ConditionalExpression
    | Cast
    | Table
    | Let
)


def needs_type_annotation(value: Expression | None, type_: Type) -> bool:
    """Return whether Luau would infer a wider type than `type_` from `value` alone."""
    is_constructed = isinstance(value, Table | ConditionalExpression | Let) and not isinstance(
        type_, Scalar | Enumeration
    )
    return is_constructed or is_str_enum(type_)


def cast_if_needed(value: Expression, type_: Type) -> Expression:
    """Cast `value` to `type_` if Luau would otherwise infer a wider type."""
    return Cast(value, type_) if needs_type_annotation(value, type_) else value


@dataclass(slots=True)
class Local:
    """A candidate declaration of a local variable."""

    name: str
    type: Type
    annotated: bool = False
    declared_here: bool = True
    """False if the declaration is hoisted above an enclosing `if`, or is unused."""


@dataclass(slots=True)
class Assign:
    """An assignment, or a call statement if `targets` is empty."""

    targets: list[Expression]
    values: list[Expression]
    locals: list[Local] = field(default_factory=list)
    """The declarations of `targets`, if this statement declares them."""


def define_local(local: Local, value: Expression) -> Assign:
    """Return `local name = value`."""
    return Assign([Name(local.name)], [value], [local])


@dataclass(slots=True)
class Declare:
    """A declaration of locals without initializers."""

    locals: list[Local]


@dataclass(slots=True)
class If:
    condition: Expression
    then_branch: list[Statement]
    else_branch: list[Statement]


@dataclass(slots=True)
class While:
    condition: Expression


@dataclass(slots=True)
class NumericFor:
    variable: Local
    bounds: list[Expression]


@dataclass(slots=True)
class GenericFor:
    index_variable: Local
    variable: Local
    items: Expression


@dataclass(slots=True)
class Loop:
    header: While | NumericFor | GenericFor
    body: list[Statement] = field(default_factory=list)
    has_break: bool = False
    has_continue: bool = False


@dataclass(slots=True)
class Jump:
    keyword: str


@dataclass(slots=True)
class Return:
    values: list[Expression]


@dataclass(slots=True)
class Function:
    name: str
    parameters: list[Local]
    return_type: Type
    body: list[Statement]


@dataclass(slots=True)
class Field:
    name: str
    type: Type


@dataclass(slots=True)
class TypeDefinition:
    name: str
    exported: bool
    shape: Type | list[Entry] | Fields
    """An aliased type, the members of a string union, or the fields of a record."""


@dataclass(slots=True)
class Fields:
    lines: list[Statement]


@dataclass(slots=True)
class TrailingComment:
    """A comment at the end of the line of the preceding statement."""

    text: str


Statement = (
    Trivia
    | TrailingComment
    | Assign
    | Declare
    | If
    | Loop
    | Jump
    | Return
    | Function
    | Field
    | TypeDefinition
)


def append_trailing_comment(statements: list[Statement], comment: str | None) -> list[Statement]:
    """Return `statements` followed by `comment`, unless `comment` is None."""
    return statements if comment is None else [*statements, TrailingComment(comment)]
