"""Generates the functions that implement `deepcopy`, one per record or list type."""

import ast

from ..ir import tree, types
from ..ir.tree import Expression, Name, Statement
from ..ir.types import ANY_LOCATION, Effects, ListType, Record, Type, strip_optional
from ..ir.values import Value, make_conditional, prepend_statements, spill_value
from ..names import allocate_name, to_pascal_case
from .context import Context

_ORIGINAL, _COPY, _MEMO = Name("original"), Name("copy"), Name("copies")


def compile_deepcopy(context: Context, value: Value, node: ast.AST) -> Value:
    """Compile `deepcopy(value)`."""
    reachable_types = _collect_mutable_types(context, strip_optional(value.type), (), node)
    # Python copies an object once, regardless of how many references it has. That requires a memo
    # table, which is omitted if no type is reachable twice.
    uses_memo = len(set(reachable_types)) < len(reachable_types)
    return _copy_value(context, value, [tree.Table([])] if uses_memo else [])


def _is_mutable(type_: Type) -> bool:
    return isinstance(type_, ListType) or (isinstance(type_, Record) and not type_.frozen)


def _collect_mutable_types(
    context: Context, type_: Type, ancestors: tuple[Type, ...], node: ast.AST
) -> list[Type]:
    """Return the mutable types reachable from `type_`. A list's item type is counted twice."""
    if type_ in ancestors:
        raise context.make_error(node, f"{type_} is a recursive type; copy it in a loop")
    member_types = (
        [typed_name.type for typed_name in type_.fields.values()]
        if isinstance(type_, Record)
        else []
    )
    member_types += [type_.item] * 2 if isinstance(type_, ListType) else []
    if not _is_mutable(type_):
        return []
    result = (
        _collect_mutable_types(context, strip_optional(part), (*ancestors, type_), node)
        for part in member_types
    )
    return [type_, *(part for parts in result for part in parts)]


def _copy_value(context: Context, value: Value, memo_arguments: list[Expression]) -> Value:
    type_ = strip_optional(value.type)
    if not _is_mutable(type_):
        return value
    copy_function = Name(_get_copy_function(context, type_, bool(memo_arguments)).name)
    if type_ is value.type:
        return Value(
            tree.Call(copy_function, [value.code, *memo_arguments], Effects({ANY_LOCATION})), type_
        )
    prelude: list[Statement] = []
    code = (
        value.code
        if _is_field_of_original(value.code)
        else spill_value(prelude, value, "original").code
    )
    copied = _copy_value(context, Value(code, type_), memo_arguments)
    nil_value = Value(Name("nil"), types.NONE)
    return prepend_statements(
        prelude,
        make_conditional(tree.Binary(code, "~=", nil_value.code), copied, nil_value, value.type),
    )


def _is_field_of_original(code: Expression) -> bool:
    return isinstance(code, tree.Member) and code.owner is _ORIGINAL


def _format_type_name(type_: Type) -> str:
    return (
        f"{_format_type_name(type_.item)}List"
        if isinstance(type_, ListType)
        else to_pascal_case(str(type_))
    )


def _get_copy_function(context: Context, type_: Type, uses_memo: bool) -> tree.Function:
    module = context.module
    if (type_, uses_memo) in module.copy_functions:
        return module.copy_functions[type_, uses_memo]
    memo_arguments: list[Expression] = [_MEMO] if uses_memo else []
    parameters = [tree.Local(_ORIGINAL.text, type_)]
    clone = tree.Call(Name("table.clone"), [_ORIGINAL])
    body: list[Statement] = [tree.define_local(tree.Local(_COPY.text, type_), clone)]
    if uses_memo:
        parameters.append(tree.Local(_MEMO.text, types.ANY))
        memo_entry = tree.Index(_MEMO, _ORIGINAL)
        body = [
            tree.If(memo_entry, [tree.Return([memo_entry])], []),
            *body,
            tree.Assign([memo_entry], [_COPY]),
        ]
    if isinstance(type_, Record):
        for name, typed_name in type_.fields.items():
            if _is_mutable(strip_optional(typed_name.type)):
                field = Value(tree.Member(_ORIGINAL, to_pascal_case(name)), typed_name.type)
                location = tree.Member(_COPY, to_pascal_case(name))
                body.append(
                    tree.Assign([location], [_copy_value(context, field, memo_arguments).code])
                )
    elif isinstance(type_, ListType) and _is_mutable(type_.item):
        header = tree.GenericFor(
            tree.Local("index", types.INT), tree.Local("item", type_.item), _ORIGINAL
        )
        item = _copy_value(context, Value(Name("item"), type_.item), memo_arguments)
        body.append(
            tree.Loop(header, [tree.Assign([tree.Index(_COPY, Name("index"))], [item.code])])
        )
    name = allocate_name(f"deepcopy{_format_type_name(type_)}", context.variables.used_names)
    module.used_names.add(name)
    copy_function = tree.Function(name, parameters, type_, [*body, tree.Return([_COPY])])
    return module.copy_functions.setdefault((type_, uses_memo), copy_function)
