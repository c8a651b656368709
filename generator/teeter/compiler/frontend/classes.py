"""Compiles classes: records, value types and enums."""

import ast
from collections.abc import Iterable

from ..ir import tree, types
from ..ir.module import Module, get_luau_name
from ..ir.types import Builtin, Definition, ValueType
from ..names import to_constant_case, to_pascal_case
from ..source import Comment, Trivia, get_end_line, parse_docstring, split_docstring
from .annotations import parse_annotation, parse_signature
from .inlining import OPERATOR_METHODS, find_inlining_blocker

_ENUM_BASES: dict[object, types.Scalar] = {
    Builtin("enum.IntEnum"): types.INT,
    Builtin("enum.StrEnum"): types.STR,
}


def define_class(module: Module, node: ast.ClassDef) -> Definition:
    """Return the definition for the class `node`. `ClassCompiler` compiles its body later."""
    match node:
        case ast.ClassDef(name, [base], [], _, []) if module.resolve(base) in _ENUM_BASES:
            return types.Enumeration(name, module, _ENUM_BASES[module.resolve(base)])
        case ast.ClassDef(name, [], [], body, [(ast.Call(marker) | marker) as decorator]) if (
            module.resolve(marker) == Builtin("dataclasses.dataclass")
        ):
            keywords = decorator.keywords if isinstance(decorator, ast.Call) else []
            options = {ast.unparse(keyword) for keyword in keywords}
            frozen = "frozen=True" in options
            has_methods = any(isinstance(member, ast.FunctionDef) for member in body)
            is_value = frozen and has_methods and "eq=False" not in options
            return (ValueType if is_value else types.Record)(name, module, frozen)
    message = "this class is not in the subset; use a plain @dataclass, IntEnum or StrEnum"
    raise module.source.make_error(node, message)


def check_name_collisions(module: Module, names: Iterable[tuple[str, ast.stmt]]) -> None:
    """Raise an error if a Luau name in `names` is a duplicate or is not a valid identifier."""
    seen: set[str] = set()
    for name, node in names:
        if name in seen or not (name.isascii() and name.isidentifier()):
            message = f"the Luau name `{name}` is a duplicate or invalid; rename this"
            raise module.source.make_error(node, message)
        seen.add(name)


class ClassCompiler:
    """Compiles the bodies of a module's classes."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._source = module.source

    def compile_class(self, definition: Definition, node: ast.ClassDef) -> list[tree.Statement]:
        """Populate `definition` from `node`, and return its statements."""
        doc, body = split_docstring(node.body)
        code: list[tree.Statement] = [Comment(line, is_doc=True) for line in doc]
        code += self._source.take_comments_before(get_end_line(node.body[0]) + 1 if doc else 0)
        if isinstance(definition, types.Enumeration):
            return code + self._compile_enum(definition, body)
        assert isinstance(definition, types.Record)
        methods = [member for member in body if isinstance(member, ast.FunctionDef)]
        if isinstance(definition, ValueType):
            body = [member for member in body if member not in methods]
        code.append(self._compile_record(definition, body))
        if isinstance(definition, ValueType):
            for method in methods:
                self._declare_method(definition, method)
        return code

    def _collect_members(
        self, body: list[ast.stmt]
    ) -> list[tuple[ast.stmt, list[Trivia], str | None]]:
        """Return each statement of `body` with its leading trivia and its trailing comment."""
        source = self._source
        members: list[tuple[ast.stmt, list[Trivia], str | None]] = []
        for node in body:
            doc = parse_docstring(node)
            leading_comments = source.take_trivia_before(node.lineno)
            trailing_comment = source.take_trailing_comment(get_end_line(node))
            leading_comments += source.take_comments_before(get_end_line(node) + 1)
            if doc is not None and members:
                members[-1][1].extend(Comment(line, is_doc=True) for line in doc)
            else:
                members.append((node, leading_comments, trailing_comment))
        return members

    def _compile_record(self, record: types.Record, body: list[ast.stmt]) -> tree.Statement:
        lines: list[tree.Statement] = []
        names = []
        for node, leading_comments, trailing_comment in self._collect_members(body):
            if not (isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)):
                message = "a record may contain only typed fields; use a function, not a method"
                raise self._source.make_error(node, message)
            type_ = parse_annotation(self._module, node.annotation)
            name = to_pascal_case(node.target.id)
            is_component = type_ is types.FLOAT or (
                isinstance(type_, ValueType) and type_ is not record and bool(type_.fields)
            )
            if isinstance(record, ValueType) and not is_component:
                message = "a value type may contain only floats and earlier value types; "
                raise self._source.make_error(
                    node, message + "for a record, make its methods functions"
                )
            record.fields[node.target.id] = types.TypedName(
                type_, self._parse_field_default(node.value)
            )
            first, *remaining = (
                tree.Field(name + end, part) for end, part in types.get_components(type_)
            )
            names += [(field.name, node) for field in (first, *remaining)]
            lines += [
                *leading_comments,
                *tree.append_trailing_comment([first], trailing_comment),
                *remaining,
            ]
        check_name_collisions(self._module, names)
        return tree.TypeDefinition(get_luau_name(record), not record.is_private, tree.Fields(lines))

    def _declare_method(self, owner: ValueType, node: ast.FunctionDef) -> None:
        method = owner.methods[node.name] = types.Function(node.name, self._module, node)
        parse_signature(method, owner)
        is_special = node.name.endswith("__") and node.name not in OPERATOR_METHODS
        if is_special or node.name in ("append", "pop") or not (method.parameters and owner.fields):
            message = "a value type has fields, plain methods of `self` and + - * / @; "
            raise self._source.make_error(node, message + "make this a function")
        if blocker := find_inlining_blocker(node.body):
            message = "a method may only assign variables and return a value; use a function"
            raise self._source.make_error(blocker, message)
        method.always_inline = True

    def _parse_field_default(self, node: ast.expr | None) -> ast.expr | None:
        """Return the expression to evaluate wherever a constructor call omits this field."""
        match node:
            case ast.Call(callee, [], [ast.keyword("default_factory", factory)]) if (
                self._module.resolve(callee) == Builtin("dataclasses.field")
            ):
                if isinstance(factory, ast.Lambda):
                    return factory.body
                return ast.copy_location(ast.Call(factory, [], []), factory)
        if node and any(self._requires_default_factory(part) for part in ast.walk(node)):
            message = "Python evaluates this default once; use a constant or `default_factory`"
            raise self._source.make_error(node, message)
        return node

    def _requires_default_factory(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            return not isinstance(self._module.resolve(node.func), ValueType)
        return isinstance(node, ast.List)

    def _compile_enum(self, enum: types.Enumeration, body: list[ast.stmt]) -> list[tree.Statement]:
        entries, names = [], []
        for node, leading_comments, trailing_comment in self._collect_members(body):
            match node:
                case ast.Assign([ast.Name(name)], ast.Constant(int(value) | str(value))) if (
                    type(value).__name__ == enum.base.value
                ):
                    enum.members[name] = value
                case ast.Assign(
                    [ast.Name(name)], ast.UnaryOp(ast.USub(), ast.Constant(int(magnitude)))
                ):
                    enum.members[name] = -magnitude
                case _:
                    message = f"invalid enum member; write `NAME = <{enum.base} literal>`"
                    raise self._source.make_error(node, message)
            comments = [item for item in leading_comments if isinstance(item, Comment)]
            literal = tree.Literal(enum.members[name])
            entries.append(tree.Entry(to_pascal_case(name), literal, comments, trailing_comment))
            names.append((to_pascal_case(name), node))
        check_name_collisions(self._module, names)
        if enum.base is types.STR:
            return [tree.TypeDefinition(get_luau_name(enum), not enum.is_private, entries)]
        for name, number in enum.members.items():
            constant_name = f"{to_constant_case(get_luau_name(enum))}_{name.upper()}"
            origin = f"{get_luau_name(enum)}.{to_pascal_case(name)}"
            enum.member_constants[name] = types.Constant(
                constant_name, self._module, int(number), enum, [], origin
            )
        local = tree.Local(self._module.locals[enum], enum)
        members = tree.Call(tree.Name("table.freeze"), [tree.Table(entries)])
        return [
            tree.TypeDefinition(get_luau_name(enum), not enum.is_private, types.INT),
            tree.define_local(local, members),
        ]
