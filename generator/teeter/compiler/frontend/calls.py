"""Compiles calls of functions, record constructors, builtins and methods."""

import ast

from ..ir import tree, types
from ..ir.effects import LIST_ITEMS_LOCATION
from ..ir.traversal import is_access_path
from ..ir.tree import Statement
from ..ir.types import (
    FLOAT,
    INT,
    Builtin,
    Effects,
    Type,
    ValueType,
    get_components,
    get_underlying_type,
    strip_optional,
)
from ..ir.values import (
    Value,
    make_value,
    new_temporary,
    prepend_statements,
    read_member,
    spill_value,
    split_value,
    unbox_value,
)
from ..names import to_camel_case, to_pascal_case
from .arithmetic import check_numeric_type, normalize_integer
from .context import Context, make_field_entries
from .deepcopy_codegen import compile_deepcopy
from .inlining import inline_call

_ARGUMENT_COUNTS = {
    "abs": 1,
    "float": 1,
    "int": 1,
    "len": 1,
    "max": 2,
    "min": 2,
    "math.floor": 1,
    "math.fmod": 2,
    "math.sqrt": 1,
}


def compile_call(context: Context, node: ast.Call, hint: Type | None = None) -> Value:
    """Compile the call `node`, which may return zero, one or multiple values."""
    callee = context.resolve(node.func)
    match callee, node:
        case types.Function() as function, _:
            return _compile_function_call(context, node, function, {})
        case types.Record() as record, _:
            return _compile_constructor_call(context, node, record)
        case types.Enumeration(base=base) as enum, ast.Call(_, [number], []) if base is INT:
            return Value(context.compile_integer(number).code, enum)
        case Builtin("list"), ast.Call(_, [], []):
            return context.compile_value(ast.copy_location(ast.List([], ast.Load()), node), hint)
        case Builtin("copy.deepcopy"), ast.Call(_, [original], []):
            return compile_deepcopy(context, context.compile_value(original), node)
        case Builtin("dataclasses.replace"), ast.Call(_, [original]):
            return _compile_replace_call(context, node, context.compile_value(original))
        case Builtin(name), _:
            return _compile_builtin_call(context, node, name)
        case None, ast.Call(ast.Attribute(owner, "append"), [item], []):
            items, type_ = context.compile_list_operand(owner)
            code = context.coerce_list_item(context.compile_value(item, type_), type_, item)
            typed_names = (
                type_.fields.values()
                if isinstance(type_, types.Record)
                else [types.TypedName(type_)]
            )
            if any(types.is_str_enum(typed_name.type) for typed_name in typed_names):
                code = tree.cast_if_needed(code, type_)
            return Value(_make_list_mutation("table.insert", items, code), types.VOID)
        case None, ast.Call(ast.Attribute(owner, "pop"), [], []):
            items, type_ = context.compile_list_operand(owner)
            return Value(
                tree.Cast(_make_list_mutation("table.remove", items), type_), type_, boxed=True
            )
        case None, ast.Call(ast.Name() as variable, [argument], []):
            callback = context.compile_value(variable)
            type_, target = strip_optional(callback.type), callback.codes[0]
            if isinstance(type_, types.CallbackType) and isinstance(target, tree.Name):
                argument_code = context.compile_as_type(argument, type_.record).code
                unknown_effects = Effects({types.ANY_LOCATION}, {types.ANY_LOCATION})
                return Value(tree.Call(target, [argument_code], unknown_effects), types.VOID)
        case None, ast.Call(ast.Attribute(owner, name)):
            value = unbox_value(context.compile_value(owner))
            if isinstance(value.type, ValueType) and (method := value.type.methods.get(name)):
                return _compile_function_call(
                    context, node, method, {next(iter(method.parameters)): value}
                )
    message = "this cannot be called; call a function, a record, a value's method, "
    raise context.make_error(node, message + "`xs.append(x)` or `xs.pop()`")


def read_field(owner: Value, record: types.Record, name: str) -> Value:
    """Return the field `name` of `owner`, whose type is `record`."""
    if not isinstance(record, ValueType):
        return read_member(owner, to_pascal_case(name), record.fields[name].type)
    prelude: list[Statement] = []
    field_types = [typed_name.type for typed_name in record.fields.values()]
    owner = unbox_value(owner)
    if not all(map(is_access_path, owner.codes)):
        owner = spill_value(prelude, owner, "value")
    fields = split_value(owner, field_types)
    return prepend_statements(prelude, fields[list(record.fields).index(name)])


def _make_pure_call(name: str, *arguments: tree.Expression) -> tree.Call:
    return tree.Call(tree.Name(name), list(arguments))


def _make_list_mutation(name: str, *arguments: tree.Expression) -> tree.Call:
    return tree.Call(
        tree.Name(name), list(arguments), Effects({LIST_ITEMS_LOCATION}, {LIST_ITEMS_LOCATION})
    )


def _bind_arguments(
    context: Context, node: ast.Call, typed_names: dict[str, types.TypedName]
) -> dict[str, ast.expr]:
    """Map parameter names to the arguments of `node`, in source order."""
    arguments = dict(zip(typed_names, node.args, strict=False))
    arguments |= {
        keyword.arg: keyword.value for keyword in node.keywords if keyword.arg in typed_names
    }
    missing = [
        name
        for name, typed_name in typed_names.items()
        if name not in arguments and not typed_name.default
    ]
    if missing or len(arguments) != len(node.args) + len(node.keywords):
        expected = ", ".join(missing or typed_names) or "nothing"
        message = f"the arguments do not match `{ast.unparse(node.func)}`; pass {expected}"
        raise context.make_error(node, message)
    return arguments


def _reorder_arguments(arguments: dict[str, Value], order: list[str]) -> list[tree.Expression]:
    """Return the components of `arguments` in `order`, preserving their evaluation order."""
    if list(arguments) == order:
        return [code for value in arguments.values() for code in value.codes]
    prelude: list[Statement] = []
    values = {name: spill_value(prelude, value, name) for name, value in arguments.items()}
    first, *remaining = (code for name in order for code in values[name].codes)
    return [tree.Let(prelude, first), *remaining]


def _compile_function_call(
    context: Context, node: ast.Call, function: types.Function, arguments: dict[str, Value]
) -> Value:
    typed_names = {
        name: typed_name
        for name, typed_name in function.parameters.items()
        if name not in arguments
    }
    for name, argument in _bind_arguments(context, node, typed_names).items():
        arguments[name] = context.compile_as_type(argument, typed_names[name].type)
    # Inlining a call with a None argument would read fields of `nil`, which has no type.
    takes_none = any(value.code == tree.Name("nil") for value in arguments.values())
    is_imported = function.module is not context.module
    if function.always_inline or (
        function.inline_across_modules and is_imported and not takes_none
    ):
        return inline_call(context, function, arguments, node)
    argument_codes = _reorder_arguments(arguments, list(typed_names))
    return_type = function.return_type
    code = tree.Call(
        context.compile_reference(function, node), argument_codes, function.effects, return_type
    )
    if not isinstance(return_type, ValueType | types.TupleType) or return_type == types.VOID:
        return Value(code, return_type)
    name_prefix = to_camel_case(function.name).rstrip("_")
    results = [
        new_temporary(name_prefix + suffix, type_) for suffix, type_ in get_components(return_type)
    ]
    names: list[tree.Expression] = [tree.Name(local.name) for local in results]
    return prepend_statements([tree.Assign(names, [code], results)], make_value(names, return_type))


def _compile_constructor_call(context: Context, node: ast.Call, record: types.Record) -> Value:
    arguments, fields = _bind_arguments(context, node, record.fields), record.fields
    defaults = context.create_inline_context(record.module, {})
    sources = {name: (context, argument) for name, argument in arguments.items()}
    for name, typed_name in fields.items():
        if typed_name.default:
            sources.setdefault(name, (defaults, typed_name.default))
    if isinstance(record, ValueType):
        values = {
            name: field_context.compile_as_type(code, fields[name].type)
            for name, (field_context, code) in sources.items()
        }
        return make_value(_reorder_arguments(values, list(fields)), record)
    entries = [
        entry
        for name, (field_context, code) in sources.items()
        for entry in field_context.compile_table_entries(
            to_pascal_case(name), code, fields[name].type, node
        )
    ]
    return Value(tree.Table(entries, record), record)


def _compile_replace_call(context: Context, node: ast.Call, original: Value) -> Value:
    record = strip_optional(original.type)
    fields = record.fields if isinstance(record, types.Record) else {}
    changes = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg in fields}
    if not isinstance(record, types.Record) or len(changes) != len(node.keywords):
        raise context.make_error(
            node, "invalid `replace` arguments; pass a record and its field names"
        )
    prelude: list[Statement] = []
    original = spill_value(prelude, original, "original")
    values = {
        name: context.compile_as_type(code, fields[name].type) for name, code in changes.items()
    }
    values |= {name: read_field(original, record, name) for name in fields if name not in changes}
    if isinstance(record, ValueType):
        return prepend_statements(
            prelude, make_value(_reorder_arguments(values, list(fields)), record)
        )
    entries = [
        entry for name in values for entry in make_field_entries(to_pascal_case(name), values[name])
    ]
    return prepend_statements(prelude, Value(tree.Table(entries, record), record))


def _compile_builtin_call(context: Context, node: ast.Call, name: str) -> Value:
    count = _ARGUMENT_COUNTS.get(name)
    if count is None:
        raise context.make_error(
            node,
            f"`{name}` has no bit-identical Luau equivalent; implement it "
            "from abs, float, len, max, min and math's floor, fmod and sqrt",
        )
    if len(node.args) != count or node.keywords:
        expected = "one positional argument" if count == 1 else "two positional arguments"
        raise context.make_error(node, f"the subset has one form of `{name}`; pass {expected}")
    if name == "len":
        return Value(tree.Unary("#", context.compile_list_operand(node.args[0])[0]), INT)
    values = [context.compile_value(argument) for argument in node.args]
    operand_types = [
        check_numeric_type(value, node, context.source_scope.source) for value in values
    ]
    codes = [value.code for value in values]
    match name:
        case "float":
            literal_value = values[0].literal_value
            return Value(codes[0], FLOAT, None if literal_value is None else float(literal_value))
        case "int" if operand_types == [FLOAT]:
            raise context.make_error(node, "`int` rounds towards zero; use `floor` from math")
        case "int":
            return Value(codes[0], INT, values[0].literal_value)
        case "math.floor":
            return normalize_integer(_make_pure_call(name, *codes))
        case "abs":
            return Value(
                _make_pure_call("math.abs", values[0].ignoring_zero_sign), operand_types[0]
            )
        case "min" | "max":
            type_ = FLOAT if FLOAT in operand_types else INT
            for value, argument in zip(values, node.args, strict=True):
                context.check_assignable(get_underlying_type(value.type), type_, argument)
            return Value(_make_pure_call(f"math.{name}", *codes), type_)
    return Value(_make_pure_call(name, *codes), FLOAT)
