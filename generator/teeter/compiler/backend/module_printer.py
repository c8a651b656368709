"""Prints a complete module: its header, requires, imported locals, body and exports."""

from ..ir import tree
from ..ir.module import Module, get_luau_name
from ..ir.traversal import collect_read_names
from ..ir.tree import Dialect
from ..ir.types import Constant, Definition, get_constant_value
from ..names import to_pascal_case
from ..passes.local_allocation import MAX_LOCALS, count_peak_locals
from ..source import BlankLine, split_docstring
from .statement_printer import StatementPrinter

_LUAU_DIRECTIVES = ["--!strict", "--!native", "--!optimize 2"]
# Lua 5.1 has no clone. LuaJIT's min and max treat NaN and signed zero differently from Python's.
_LUA51_HELPERS = {
    "math.max": "local function max(a, b) if b > a then return b end return a end",
    "math.min": "local function min(a, b) if b < a then return b end return a end",
    "table.clone": "local function clone(t) local c = {} "
    "for k, v in pairs(t) do c[k] = v end return c end",
}


def _print_import(module: Module, definition: Definition) -> str:
    """Print the local for `definition`. Numbers are copied: Luau folds only local constants."""
    name = module.locals[definition]
    key = get_luau_name(definition)
    number = get_constant_value(definition)
    if number is None:
        return f"local {name} = {module.requires[definition.module]}.{key}"
    origin = definition.qualified_name if isinstance(definition, Constant) else None
    owner = to_pascal_case(definition.module.parts[-1])
    return f"local {name} = {number!r} -- {origin or f'{owner}.{key}'}"


def print_module(module: Module, dialect: Dialect) -> str:
    """Return the source text of `module` in `dialect`."""
    printer = StatementPrinter(module, dialect)
    exports = [
        tree.Entry(get_luau_name(definition), tree.Name(name))
        for definition, name in module.locals.items()
        if definition.module is module
        and not (definition.is_private or definition in module.imports)
    ]
    table: tree.Expression = tree.Table(exports)
    if dialect is Dialect.LUAU:
        table = tree.Call(tree.Name("table.freeze"), [table])
    copy_functions = [
        line
        for copy_function in module.copy_functions.values()
        for line in (copy_function, BlankLine())
    ]
    statements = [*copy_functions, *module.body, BlankLine(), tree.Return([table])]
    read_names = set(collect_read_names(statements))
    imported = [entry for entry in module.imports if module.locals[entry] in read_names]
    imported.sort(key=lambda entry: (entry.module.parts[-1], get_luau_name(entry)))
    imports = [_print_import(module, definition) for definition in imported]
    helpers = [line for name, line in _LUA51_HELPERS.items() if name in read_names]
    body = printer.print_block(statements, 0)

    # Printing the body found the modules whose types it references, so compute the requires last.
    required_modules = {entry.module for entry in imported if get_constant_value(entry) is None}
    required_modules |= printer.referenced_modules
    owners = {name.partition(".")[0] for name in read_names}
    requires = sorted(
        f'local {name} = require("{module.get_require_path(other)}")'
        for other, name in module.requires.items()
        if other in required_modules or name in owners
    )
    if len(requires) + len(imports) + len(helpers) + count_peak_locals(statements) > MAX_LOCALS:
        message = f"this module exceeds Lua's limit of {MAX_LOCALS} locals; split it"
        raise module.source.make_error(module.source.body[-1], message)
    is_luau = dialect is Dialect.LUAU
    sections = [
        [
            *(_LUAU_DIRECTIVES if is_luau else ()),
            f"-- Compiled from {'/'.join(module.parts)}.py. Edit that file, not this one.",
        ],
        [f"-- {line}".rstrip() for line in split_docstring(module.source.body)[0]],
        requires,
        imports,
        [] if is_luau else helpers,
        body,
    ]
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"
