"""Typed expressions, and the temporaries that guarantee single evaluation.

The frontend creates a temporary wherever evaluation order or duplication could matter. The
`dead_code` and `copy_propagation` passes remove the unnecessary ones.
"""

import itertools
from dataclasses import dataclass, field

from ..names import to_camel_case
from . import tree, types
from .tree import Expression, Statement
from .types import FLOAT, Type, ValueType, get_components, strip_optional

_temporary_ids = itertools.count()


@dataclass(slots=True)
class Value:
    """A type-checked expression."""

    code: Expression
    type: Type
    literal_value: float | None = None
    """The numeric value, if the expression consists only of literals."""
    unnormalized_code: Expression | None = None
    """For an int, shorter code that may evaluate to -0 instead of 0."""
    remaining_codes: list[Expression] = field(default_factory=list)
    """The components after the first. Each must be evaluated once, in order."""
    boxed: bool = False
    """Whether `code` is one table although `type` has components, as for a list item."""
    label: str | None = None
    """The base name for temporaries that store this value."""

    @property
    def ignoring_zero_sign(self) -> Expression:
        return self.unnormalized_code or self.code

    @property
    def codes(self) -> list[Expression]:
        return [self.code, *self.remaining_codes]


def make_value(codes: list[Expression], type_: Type, label: str | None = None) -> Value:
    """Return a value of `type_` whose components are `codes`."""
    return Value(codes[0], type_, remaining_codes=codes[1:], label=label)


def prepend_statements(prelude: list[Statement], value: Value) -> Value:
    """Return `value` with `prelude` evaluated before it."""
    if not prelude:
        return value
    code = tree.Let(prelude, value.code)
    unnormalized_code = value.unnormalized_code and tree.Let(prelude, value.unnormalized_code)
    return Value(
        code, value.type, None, unnormalized_code, value.remaining_codes, value.boxed, value.label
    )


def new_temporary(
    label: str, type_: Type | None = None, code: Expression | None = None
) -> tree.Local:
    """Return a new temporary for `code`. `local_allocation` assigns its final name."""
    type_ = type_ or FLOAT
    return tree.Local(
        f"{label}#{next(_temporary_ids)}", type_, tree.needs_type_annotation(code, type_)
    )


def is_temporary(name: str) -> bool:
    """Return whether `name` was created by `new_temporary`."""
    return "#" in name


def spill_expression(prelude: list[Statement], code: Expression, label: str) -> Expression:
    """Evaluate `code` once in `prelude`, and return an expression for the result."""
    while isinstance(code, tree.Let):
        prelude += code.prelude
        code = code.result
    if isinstance(code, tree.Literal | tree.Name):  # no expression assigns a variable
        return code
    label = to_camel_case(code.name) if isinstance(code, tree.Member) else label
    return _assign_temporary(prelude, code, new_temporary(label, getattr(code, "type", None), code))


def _assign_temporary(prelude: list[Statement], code: Expression, local: tree.Local) -> Expression:
    prelude.append(tree.define_local(local, code))
    return tree.Name(local.name)


def spill_value(prelude: list[Statement], value: Value, label: str, *, copy: bool = False) -> Value:
    """Evaluate each component of `value` in `prelude`, so that uses can be reordered or omitted.

    A variable is used directly unless `copy` is set, which is needed if it is about to be assigned.
    """
    name_prefix = to_camel_case(value.label or label).rstrip("_")
    parts = [("", value.type)] if value.boxed else get_components(value.type)
    codes = []
    for source_code, (suffix, type_) in zip(value.codes, parts, strict=True):
        code = spill_expression(prelude, source_code, name_prefix + suffix)
        if copy and isinstance(code, tree.Name) and not is_temporary(code.text):
            code = _assign_temporary(prelude, code, new_temporary(name_prefix + suffix, type_))
        codes.append(code)
    return Value(codes[0], value.type, remaining_codes=codes[1:], boxed=value.boxed)


def split_value(value: Value, item_types: list[Type]) -> list[Value]:
    """Split `value`, a spilled tuple or value type, into one value per entry of `item_types`."""
    codes = iter(value.codes)
    return [make_value([next(codes) for _ in get_components(type_)], type_) for type_ in item_types]


def read_member(owner: Value, name: str, type_: Type) -> Value:
    """Return the member `name` of the table `owner`: one entry, or one per component of `type_`."""
    if not isinstance(type_, ValueType):
        return Value(tree.Member(owner.code, name, type_), type_)
    prelude: list[Statement] = []
    table = spill_expression(prelude, owner.code, owner.label or "item")
    return prepend_statements(
        prelude, make_value([tree.Member(table, name + suffix) for suffix in type_.suffixes], type_)
    )


def _is_single_value(value: Value) -> bool:
    return value.boxed or not isinstance(value.type, ValueType)


def unbox_value(value: Value) -> Value:
    """Return `value` as components if it is a boxed value type, or else unchanged."""
    type_ = strip_optional(value.type)
    return (
        read_member(value, "", type_)
        if isinstance(type_, ValueType) and _is_single_value(value)
        else value
    )


def box_value(value: Value) -> Expression:
    """Return `value` as one Luau value, which is a table for a value type."""
    if _is_single_value(value):
        return value.code
    entries = zip(get_components(value.type), value.codes, strict=True)
    return tree.Table([tree.Entry(key, code) for (key, _), code in entries], value.type)


def convert_value(value: Value, expected: Type) -> Value:
    """Return `value` in the representation of a location of type `expected`."""
    if isinstance(expected, ValueType):
        flat = unbox_value(value)
        return make_value(flat.codes, expected, flat.label)
    if isinstance(expected, types.TupleType) and isinstance(value.type, types.TupleType):
        prelude: list[Statement] = []
        items = split_value(spill_value(prelude, value, "result"), list(value.type.items))
        codes = [code for item in map(convert_value, items, expected.items) for code in item.codes]
        return prepend_statements(prelude, make_value(codes, expected))
    return Value(box_value(value), expected, label=value.label)


def make_conditional(
    condition: Expression, then_branch: Value, else_branch: Value, type_: Type
) -> Value:
    """Return `then_branch` if `condition` is true, or else `else_branch`, evaluating only one."""
    branches = [convert_value(branch, type_).codes for branch in (then_branch, else_branch)]
    if isinstance(type_, ValueType | types.TupleType):
        results = [new_temporary(f"chosen{suffix}", part) for suffix, part in get_components(type_)]
        names: list[Expression] = [tree.Name(local.name) for local in results]
        first, second = (make_assignments(names, branch) for branch in branches)
        prelude: list[Statement] = [tree.Declare(results), tree.If(condition, first, second)]
        return prepend_statements(prelude, make_value(names, type_))
    left_code, right_code = (
        tree.Cast(code, code.type) if isinstance(code, tree.Table) and code.type else code
        for [code] in branches
    )
    may_be_falsy = then_branch.type in (types.BOOL, types.NONE) or isinstance(
        then_branch.type, types.OptionalType
    )
    return Value(
        tree.ConditionalExpression(condition, left_code, right_code, type_, may_be_falsy), type_
    )


def make_assignments(locations: list[Expression], codes: list[Expression]) -> list[Statement]:
    """Return one assignment for each pair of `locations` and `codes`."""
    return [
        tree.Assign([location], [code]) for location, code in zip(locations, codes, strict=True)
    ]
