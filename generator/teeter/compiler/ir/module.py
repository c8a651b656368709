"""The Luau representation of a module: its locals and its references to other modules."""

import posixpath

from ..names import allocate_name, to_camel_case, to_module_path, to_pascal_case
from ..source import Source
from . import tree, types
from .types import Definition, Scope


def get_luau_name(definition: Definition) -> str:
    """Return the Luau name of `definition`, which is also its key in the module's exports."""
    if isinstance(definition, types.Function):
        return to_camel_case(definition.name)
    if isinstance(definition, types.Constant):
        name = definition.name.lstrip("_")
        return name if name.isupper() else to_camel_case(name)
    return to_pascal_case(definition.name)


class Module(Scope):
    """The state of one Python module during its compilation to a Luau module."""

    def __init__(self, parts: tuple[str, ...], source: Source) -> None:
        super().__init__(parts, source)
        self.used_names: set[str] = set()
        """Every top-level Luau name of the module."""
        self.locals: dict[Definition, str] = {}
        self.requires: dict[Scope, str] = {}
        self.imports: dict[Definition, None] = {}
        """The imported definitions that need a local, in order of first use."""
        self.copy_functions: dict[tuple[types.Type, bool], tree.Function] = {}
        """The generated `deepcopy` functions, by type and by whether they use a memo table."""
        self.body: list[tree.Statement] = []

    def get_local_name(self, definition: Definition) -> str:
        """Return the name of the local for `definition`, allocating it on first use."""
        if definition not in self.locals:
            self.locals[definition] = allocate_name(get_luau_name(definition), self.used_names)
        return self.locals[definition]

    def import_constant(self, constant: types.Constant) -> tree.Name:
        """Return a module-level local with the value of `constant`, so that Luau can fold it."""
        self.imports[constant] = None
        return tree.Name(self.get_local_name(constant), constant.constant_value)

    def require_module(self, other: Scope) -> str:
        """Return the name of the local for the module `other`, adding a `require` on first use."""
        if other not in self.requires:
            name = to_pascal_case(other.parts[-1])
            self.requires[other] = allocate_name(
                f"{name}Module" if name in self.used_names else name, self.used_names
            )
        return self.requires[other]

    def get_require_path(self, other: Scope) -> str:
        """Return the relative path with which this module requires `other`."""
        path = posixpath.relpath(
            f"/{to_module_path(other.parts)}", f"/{to_module_path(self.parts[:-1])}"
        )
        return path if path.startswith("../") else f"./{path}"
