"""Maps Python's function-scoped variables to Lua's block-scoped locals.

A variable is declared at its first assignment. If every path through an `if` assigns it and later
code uses it, the declaration is hoisted above that `if`. Any other use outside the block is an
error, because the variable might be unassigned.
"""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..ir import tree
from ..ir.module import Module
from ..ir.types import Type, get_components
from ..ir.values import new_temporary
from ..names import allocate_name, to_camel_case


@dataclass
class Binding:
    type: Type
    locals: list[tree.Local]
    is_loop_variable: bool = False
    replaces: list[tree.Local] = field(default_factory=list)
    """The declarations inside an `if` that this binding replaces once it is used."""


Block = dict[str, Binding]


def collect_variable_names(nodes: Iterable[ast.AST]) -> tuple[set[str], set[str]]:
    """Return the names that `nodes` read, and the names that they assign."""
    read: set[str] = set()
    assigned: set[str] = set()
    pending = list(nodes)
    for node in pending:
        if isinstance(node, ast.Name):
            (assigned if isinstance(node.ctx, ast.Store) else read).add(node.id)
        else:
            pending += ast.iter_child_nodes(node)
    return read, assigned


class SymbolTable:
    """The variables of one function. A variable of a value type has one local per component."""

    def __init__(self, module: Module, body: Iterable[ast.stmt] = ()) -> None:
        self._source = module.source
        self._read_names, self.names = collect_variable_names(body)
        self.used_names = set(module.used_names)
        self._luau_names: dict[tuple[str, str], str] = {}
        self._blocks: list[Block] = [{}]
        self.types: dict[str, Type] = {}
        self.declarations: list[tuple[str, tree.Local]] = []

    def get_variable_name(self, name: str, suffix: str = "") -> str:
        """Return the Luau name of the variable `name`, or of its component `suffix`."""
        if (name, suffix) not in self._luau_names:
            name_prefix = to_camel_case(name)
            luau_name = name_prefix.rstrip("_") + suffix if suffix else name_prefix
            self._luau_names[name, suffix] = allocate_name(luau_name, self.used_names)
        return self._luau_names[name, suffix]

    def is_discard(self, node: ast.expr) -> bool:
        """Return whether `node` is a `_` that is never read, and so accepts any type."""
        return isinstance(node, ast.Name) and node.id == "_" and "_" not in self._read_names

    @contextmanager
    def enter_block(self) -> Iterator[Block]:
        """Open a Lua block."""
        self._blocks.append({})
        yield self._blocks[-1]
        self._blocks.pop()

    def find_binding(self, name: str) -> Binding | None:
        """Return the binding of `name` in scope, hoisting it above an `if` if needed."""
        for block in reversed(self._blocks):
            if binding := block.get(name):
                for local in binding.locals:
                    local.declared_here = True
                for inner in binding.replaces:
                    inner.declared_here = False
                return binding
        return None

    def get_binding(self, node: ast.Name) -> Binding:
        """Return the binding that `node` reads. Raise an error if it may be unassigned."""
        binding = self.find_binding(node.id)
        if binding is None:
            message = f"`{node.id}` may be unassigned here; assign it before the `if` or loop"
            raise self._source.make_error(node, message)
        return binding

    def declare_variable(
        self, name: str, type_: Type, *, annotated: bool = False
    ) -> list[tree.Local]:
        """Declare the variable `name` in the current block."""
        declared = [
            tree.Local(self.get_variable_name(name, suffix), part, annotated and not suffix)
            for suffix, part in get_components(type_)
        ]
        self.names.add(name)
        self._blocks[-1][name] = Binding(type_, declared)
        self.declarations += [(name, local) for local in declared]
        return declared

    def declare_loop_variable(self, node: ast.expr, type_: Type) -> tree.Local:
        """Declare the `for` target `node`, which in Lua cannot be an existing variable."""
        if not isinstance(node, ast.Name):
            raise self._source.make_error(node, "a loop target must be a name; unpack in the body")
        if self.is_discard(node):
            return new_temporary("_", type_)
        if self.find_binding(node.id):
            message = f"`{node.id}` is already a variable; give the loop variable its own name"
            raise self._source.make_error(node, message)
        local = tree.Local(self.get_variable_name(node.id), type_)
        self._blocks[-1][node.id] = Binding(type_, [local], is_loop_variable=True)
        return local

    def merge_branches(self, paths: list[Block], first_declaration: int) -> list[tree.Local]:
        """Declare the variables that all `paths` through an `if` assign. Return their locals."""
        inner_declarations = self.declarations[first_declaration:]
        merged = []
        for name in paths[0] if paths else ():
            if name in self.types and all(name in path for path in paths):
                merged += self.declare_variable(name, self.types[name])
                self._blocks[-1][name].replaces = [
                    old for key, old in inner_declarations if key == name
                ]
        for local in merged:
            local.declared_here = False
        return merged
