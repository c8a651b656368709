"""Compiles a typed subset of Python to Luau or Lua 5.1 with bit-identical results.

`package` loads the modules. `frontend` type-checks them and builds the tree that `ir` defines, with
value types scalarized and their methods inlined. `passes` lowers and optimizes the tree, and
`backend` prints it. docs/internals/subset.md describes the subset.
"""

from .ir.tree import Dialect
from .names import to_camel_case, to_module_path, to_pascal_case
from .package import compile_modules, compile_package, compile_teeter_modules
from .reflection import FlatField, get_flat_fields, is_value_type
from .source import CompileError

__all__ = [
    "CompileError",
    "Dialect",
    "FlatField",
    "compile_modules",
    "compile_package",
    "compile_teeter_modules",
    "get_flat_fields",
    "is_value_type",
    "to_camel_case",
    "to_module_path",
    "to_pascal_case",
]
