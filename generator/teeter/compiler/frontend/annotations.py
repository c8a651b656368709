"""Parses type annotations and function signatures."""

import ast

from ..ir import types
from ..ir.types import Builtin, Scope, Type


def parse_annotation(scope: Scope, node: ast.expr) -> Type:
    """Return the type that `node` declares for a variable, parameter or field."""
    match node:
        case ast.Constant(str(text)):
            quoted = ast.parse(text, mode="eval").body
            for part in ast.walk(quoted):
                ast.copy_location(part, node)
            return parse_annotation(scope, quoted)
        case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
            return types.OptionalType(parse_annotation(scope, inner))
        case ast.Subscript(generic, argument):
            match scope.resolve(generic), argument:
                case Builtin("typing.Annotated"), ast.Tuple([inner, *_]):
                    return parse_annotation(scope, inner)
                case Builtin("typing.Final"), _:
                    return parse_annotation(scope, argument)
                case Builtin("list"), _:
                    return make_list_type(scope, parse_annotation(scope, argument), node)
                case Builtin("collections.abc.Callable"), _:
                    return _parse_callback_type(scope, argument)
                case Builtin("tuple"), _:
                    message = "a tuple can only be returned; use a record or separate values"
                    raise scope.source.make_error(node, message)
    match scope.resolve(node):
        case Builtin("float" | "int" | "bool" | "str" as name):
            return types.Scalar(name)
        case types.Record() | types.Enumeration() as defined:
            return defined
    raise scope.source.make_error(
        node,
        f"`{ast.unparse(node)}` is not a type of the subset; "
        "use float, int, bool, str, a record, an enum, `list[X]` or `X | None`",
    )


def _parse_callback_type(scope: Scope, node: ast.expr) -> types.CallbackType:
    match node:
        case ast.Tuple([ast.List([parameter]), ast.Constant(None)]):
            record = parse_annotation(scope, parameter)
            if type(record) is types.Record:
                return types.CallbackType(record)
    raise scope.source.make_error(node, "a callback takes one record; write `Callable[[X], None]`")


def parse_return_annotation(scope: Scope, node: ast.expr) -> Type:
    """Return the return type that `node` declares, which may also be None or a tuple."""
    match node:
        case ast.Constant(None):
            return types.VOID
        case ast.Subscript(ast.Name("tuple"), ast.Tuple(items)):
            return types.TupleType(tuple(parse_annotation(scope, item) for item in items))
    return parse_annotation(scope, node)


def make_list_type(scope: Scope, item: Type, node: ast.expr) -> types.ListType:
    """Return the type `list[item]`. Reject an optional `item`: nil terminates a Lua list."""
    if item is types.NONE or isinstance(item, types.OptionalType):
        message = "a Lua list cannot contain None; use a record with an optional field"
        raise scope.source.make_error(node, message)
    return types.ListType(item)


def parse_signature(function: types.Function, owner: Type | None = None) -> None:
    """Set the parameters and return type of `function`. `owner` is the type of `self`, if any."""
    scope, node, arguments = function.module, function.node, function.node.args
    defaults = arguments.defaults or any(arguments.kw_defaults)
    if node.decorator_list or arguments.vararg or arguments.kwarg or defaults:
        message = "decorators, defaults and *args are not in the subset; use plain parameters"
        raise scope.source.make_error(node, message)
    for parameter in [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]:
        if owner and not function.parameters:
            type_ = owner
        elif parameter.annotation:
            type_ = parse_annotation(scope, parameter.annotation)
        else:
            raise scope.source.make_error(
                parameter, f"`{parameter.arg}` has no type annotation; add one"
            )
        function.parameters[parameter.arg] = types.TypedName(type_)
    if node.returns is None:
        raise scope.source.make_error(node, f"`{function}` has no return type; annotate it")
    function.return_type = parse_return_annotation(scope, node.returns)
