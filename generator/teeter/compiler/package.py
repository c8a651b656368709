"""Loads the modules of a package, resolves their imports, and compiles each to an output file."""

import ast
import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from .backend.module_printer import print_module
from .frontend.declarations import ModuleCompiler
from .ir.module import Module
from .ir.tree import Dialect
from .ir.types import Builtin
from .names import to_module_path
from .source import Source, split_docstring

_Parts = tuple[str, ...]

_STANDARD_MODULES = ("__future__", "collections", "copy", "dataclasses", "enum", "math", "typing")


def compile_package(root: Path, dialect: Dialect) -> dict[str, str]:
    """Compile every module under `root`. Return the sources by path, such as `Body/Feet.luau`."""
    return compile_modules(root, root.rglob("*.py"), dialect)


def compile_modules(root: Path, files: Iterable[Path], dialect: Dialect) -> dict[str, str]:
    """Compile `files`, which are under `root`, and their transitive imports."""
    return _Compiler(root).compile(files, dialect)


def compile_teeter_modules(files: Iterable[Path], dialect: Dialect) -> dict[str, str]:
    """Compile `files` of the `teeter` package and their transitive imports.

    As with Python's imports, each file is read once per process.
    """
    with _TEETER_COMPILER_LOCK:
        return _TEETER_COMPILER.compile(files, dialect)


@contextmanager
def _disable_garbage_collection() -> Iterator[None]:
    """Suspend cycle collection, which adds a third to compile time and frees no IR node."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Compiler:
    """Type-checks each module under `root` once, and reuses its IR for both dialects."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._modules: dict[_Parts, Module] = {}
        self._dependencies: dict[
            _Parts, set[_Parts]
        ] = {}  # transitive imports, including the module
        self._output_cache: dict[tuple[_Parts, Dialect], str] = {}

    def compile(self, files: Iterable[Path], dialect: Dialect) -> dict[str, str]:
        required_modules: set[_Parts] = set()
        with _disable_garbage_collection():
            for parts in sorted(f.relative_to(self._root).with_suffix("").parts for f in files):
                if parts[-1] == "__init__":
                    self._check_init_file(parts)
                else:
                    self._load_module([parts])
                    required_modules |= self._dependencies[parts]
            return {
                to_module_path(p) + dialect.value: self._get_output(p, dialect)
                for p in sorted(required_modules)
            }

    def _check_init_file(self, parts: _Parts) -> None:
        source = Source(self._get_file_path(parts))
        if statements := split_docstring(source.body)[1]:
            message = "`__init__.py` may contain only a docstring; move this to a module"
            raise source.make_error(statements[0], message)

    def _get_output(self, parts: _Parts, dialect: Dialect) -> str:
        if (parts, dialect) not in self._output_cache:
            self._output_cache[parts, dialect] = print_module(self._modules[parts], dialect)
        return self._output_cache[parts, dialect]

    def _load_module(self, import_chain: list[_Parts]) -> Module:
        """Compile the last module of `import_chain`, in which each module imports the next."""
        parts = import_chain[-1]
        if parts not in self._modules:
            module = Module(parts, Source(self._get_file_path(parts)))
            self._dependencies[parts] = {parts}
            for node in module.source.body:
                if isinstance(node, ast.Import | ast.ImportFrom):
                    for alias in node.names:
                        self._resolve_import(module, node, alias, import_chain)
            ModuleCompiler(module).compile()
            self._modules[parts] = module
        return self._modules[parts]

    def _get_file_path(self, parts: _Parts) -> Path:
        return self._root.joinpath(*parts[:-1], f"{parts[-1]}.py")

    def _resolve_import(
        self,
        module: Module,
        node: ast.Import | ast.ImportFrom,
        alias: ast.alias,
        import_chain: list[_Parts],
    ) -> None:
        source, name = module.source, alias.asname or alias.name
        if isinstance(node, ast.Import) or node.level == 0:
            qualified_name = (
                alias.name if isinstance(node, ast.Import) else f"{node.module}.{alias.name}"
            )
            if qualified_name.partition(".")[0] not in _STANDARD_MODULES:
                message = (
                    f"`{qualified_name}` cannot be imported in Luau; use a relative import or math"
                )
                raise source.make_error(node, message)
            module.namespace[name] = Builtin(qualified_name)
            return
        parts = (*module.parts[: -node.level], *(node.module.split(".") if node.module else ()))
        imports_module = not (node.module and self._get_file_path(parts).is_file())
        if imports_module:
            parts = (*parts, alias.name)
        if node.level > len(module.parts) or not self._get_file_path(parts).is_file():
            raise source.make_error(node, "the package has no such module; import one of its files")
        if parts in import_chain:
            cycle = " -> ".join(importer[-1] for importer in [*import_chain, parts])
            raise source.make_error(node, f"circular import, {cycle}; extract the shared code")
        other = self._load_module([*import_chain, parts])
        self._dependencies[module.parts] |= self._dependencies[parts]
        module.namespace[name] = (
            other if imports_module else other.get_export(alias.name, source, alias)
        )


_TEETER_COMPILER, _TEETER_COMPILER_LOCK = _Compiler(Path(__file__).parent.parent), Lock()
