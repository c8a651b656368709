"""The types of the subset, and the definitions that a module can contain."""

from __future__ import annotations

import ast
import enum
from dataclasses import dataclass, field
from functools import cached_property

from ..names import to_pascal_case
from ..source import Source


class Scalar(enum.Enum):
    FLOAT = "float"
    INT = "int"
    BOOL = "bool"
    STR = "str"
    NONE = "None"
    ANY = "any"  # only in compiler-generated code

    def __str__(self) -> str:
        return self.value


FLOAT, INT, BOOL, STR, NONE, ANY = Scalar


@dataclass(frozen=True)
class ListType:
    item: Type

    def __str__(self) -> str:
        return f"list[{self.item}]"


@dataclass(frozen=True)
class OptionalType:
    """`X | None`."""

    inner: Type

    def __str__(self) -> str:
        return f"{self.inner} | None"


@dataclass(frozen=True)
class CallbackType:
    """`Callable[[X], None]`: a function that takes one record and may have any side effect."""

    record: Type

    def __str__(self) -> str:
        return f"Callable[[{self.record}], None]"


@dataclass(frozen=True)
class TupleType:
    """The return type of a function that returns a tuple, or no value if `items` is empty."""

    items: tuple[Type, ...]

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.items))}]" if self.items else "None"


VOID = TupleType(())


ANY_LOCATION = "*"


@dataclass(slots=True)
class Effects:
    """The locations that code may read and write. The `effects` module defines their names."""

    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)

    def may_write(self, locations: set[str]) -> bool:
        """Return whether these effects may write one of `locations`."""
        if not (self.writes and locations):
            return False
        return (
            ANY_LOCATION in self.writes
            or ANY_LOCATION in locations
            or not self.writes.isdisjoint(locations)
        )

    def conflicts_with(self, other: Effects) -> bool:
        """Return whether reordering these effects and `other` could change a result."""
        return (
            self.may_write(other.reads)
            or self.may_write(other.writes)
            or other.may_write(self.reads)
        )


@dataclass(frozen=True)
class Builtin:
    """A Python builtin or standard-library member, by qualified name, such as `math.sqrt`."""

    name: str


class Scope:
    """One Python module and its top-level namespace."""

    def __init__(self, parts: tuple[str, ...], source: Source) -> None:
        self.parts = parts
        self.source = source
        self.namespace: dict[str, Definition | Scope | Builtin] = {}

    def resolve(self, node: ast.expr) -> Definition | Scope | Builtin | None:
        """Return what `name` or `module.name` refers to, or None for any other expression."""
        if isinstance(node, ast.Name):
            return self.namespace.get(node.id, Builtin(node.id))
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = self.namespace.get(node.value.id)
            if isinstance(owner, Scope):
                return owner.get_export(node.attr, self.source, node)
            if isinstance(owner, Builtin):
                return Builtin(f"{owner.name}.{node.attr}")
        return None

    def get_export(self, name: str, importer: Source, node: ast.AST) -> Definition:
        """Return the public definition `name`, or raise an error at `node` of `importer`."""
        definition = self.namespace.get(name)
        if (
            not isinstance(definition, Definition)
            or definition.module is not self
            or definition.is_private
        ):
            raise importer.make_error(
                node,
                f"`{self.parts[-1]}` defines no public `{name}`; "
                "import it from where it is defined, without a leading underscore",
            )
        return definition


@dataclass(eq=False)
class Definition:
    """A named top-level definition of a module."""

    name: str
    module: Scope

    @property
    def is_private(self) -> bool:
        return self.name.startswith("_")

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class TypedName:
    """A record's field or a function's parameter."""

    type: Type
    default: ast.expr | None = None


@dataclass(eq=False)
class Record(Definition):
    frozen: bool = False
    fields: dict[str, TypedName] = field(default_factory=dict)


@dataclass(eq=False)
class ValueType(Record):
    """A frozen record with methods. In Luau it is one number for each of its components."""

    methods: dict[str, Function] = field(default_factory=dict)

    @cached_property
    def suffixes(self) -> list[str]:
        return [
            to_pascal_case(name) + suffix
            for name, typed_name in self.fields.items()
            for suffix, _ in get_components(typed_name.type)
        ]


@dataclass(eq=False)
class Enumeration(Definition):
    base: Scalar
    members: dict[str, int | str] = field(default_factory=dict)
    member_constants: dict[str, Constant] = field(default_factory=dict)
    """For each member of an IntEnum, a constant that Luau can fold: `JOINT_ROOT`."""


@dataclass(eq=False)
class Function(Definition):
    node: ast.FunctionDef
    parameters: dict[str, TypedName] = field(default_factory=dict)
    return_type: Type = VOID
    always_inline: bool = False
    """Whether every call is inlined."""
    inline_across_modules: bool = False
    """Whether calls from other modules are inlined. Luau inlines within a module."""
    effects: Effects = field(default_factory=lambda: Effects({ANY_LOCATION}, {ANY_LOCATION}))
    """Assumed to include every location until the body is compiled."""


@dataclass(eq=False)
class Constant(Definition):
    constant_value: float | None = None
    """The value, if it is a number known at compile time."""
    type: Type | None = None
    """None until the constant's value has been compiled."""
    parts: list[Constant] = field(default_factory=list)
    """For a value type, the constant that holds each component."""
    qualified_name: str | None = None
    """For an enum member, its qualified Luau name: `Joint.Root`."""


Type = Scalar | ListType | OptionalType | CallbackType | TupleType | Record | Enumeration


def get_components(type_: Type) -> list[tuple[str, Type]]:
    """Return the name suffix and the type of each Luau value that represents `type_`."""
    if isinstance(type_, ValueType):
        return [(suffix, FLOAT) for suffix in type_.suffixes]
    if isinstance(type_, TupleType):
        return [component for item in type_.items for component in get_components(item)]
    return [("", type_)]


def strip_optional(type_: Type) -> Type:
    """Return `type_` without `| None`. mypy has already verified the None checks."""
    return type_.inner if isinstance(type_, OptionalType) else type_


def get_underlying_type(type_: Type) -> Type:
    """Return the type that operators use: `type_` without `| None`, or the base type of an enum."""
    type_ = strip_optional(type_)
    return type_.base if isinstance(type_, Enumeration) else type_


def is_str_enum(type_: Type) -> bool:
    """Return whether `type_` is a string union in Luau, which inference widens to `string`."""
    return isinstance(strip_optional(type_), Enumeration) and get_underlying_type(type_) is STR


def is_assignable(actual: Type, expected: Type) -> bool:
    """Return whether a value of type `actual` can be assigned to the type `expected`."""
    if actual is NONE:
        return expected is NONE or isinstance(expected, OptionalType)
    if isinstance(actual, TupleType) and isinstance(expected, TupleType):
        same_count = len(actual.items) == len(expected.items)
        return same_count and all(map(is_assignable, actual.items, expected.items))
    return strip_optional(expected) in (strip_optional(actual), get_underlying_type(actual))


def find_common_type(first: Type, second: Type) -> Type | None:
    """Return the common supertype of `first` and `second`, or None if there is none."""
    if NONE in (first, second):
        other = second if first is NONE else first
        return NONE if other is NONE else OptionalType(strip_optional(other))
    for normalize in (strip_optional, get_underlying_type):
        if normalize(first) == normalize(second):
            is_optional = isinstance(first, OptionalType) or isinstance(second, OptionalType)
            return OptionalType(normalize(first)) if is_optional else normalize(first)
    return None


def get_constant_value(definition: Definition) -> float | None:
    """Return the value of `definition` if it is a compile-time numeric constant, or else None."""
    return definition.constant_value if isinstance(definition, Constant) else None
