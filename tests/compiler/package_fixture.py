"""Writes small source packages for the compiler, and runs them in Python and in Lua."""

import importlib
import sys
import textwrap
from contextlib import contextmanager
from pathlib import Path

from teeter.compiler import Dialect, compile_package
from teeter.parity import Lune, Lupa
from tests.tools import require_tool

RUNTIMES = ["lupa", "lune", "lune-native", *(["luajit"] if Lupa.has_jit() else [])]

IMPORTS = (
    "from collections.abc import Callable; "
    "from copy import deepcopy; from dataclasses import dataclass, field, replace; "
    "from enum import IntEnum, StrEnum; "
    "from math import floor, fmod, inf, pi, sqrt; from typing import Annotated, Final\n"
)
VECTORS = Path(__file__).with_name("vectors.py").read_text(encoding="utf-8")
VECTOR_IMPORTS = "from .vectors import ZERO2, ZERO3, Rot, Vec2, Vec3, cross, raised, unit\n"


def write_package(directory, files):
    root = directory / "subject"
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
    return root


@contextmanager
def import_test_module(root, name):
    sys.path.insert(0, str(root.parent))
    try:
        importlib.invalidate_caches()
        yield importlib.import_module(f"subject.{name}")
    finally:
        sys.path.remove(str(root.parent))
        for loaded in [key for key in sys.modules if key.partition(".")[0] == "subject"]:
            del sys.modules[loaded]


def create_runtime(runtime, root):
    if runtime in ("lupa", "luajit"):
        return Lupa(compile_package(root, Dialect.LUA51), jit=runtime == "luajit")
    require_tool("lune")
    return Lune(compile_package(root, Dialect.LUAU), native=runtime == "lune-native")
