"""Lua virtual machines that run compiled modules: lupa's in this process, and Lune beside it."""

import importlib
import importlib.util
import json
import os
import posixpath
import shutil
import subprocess
import tempfile
import typing
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from pathlib import Path
from types import ModuleType
from typing import Any, ParamSpec, Self, TypeVar

from ..compiler import Dialect, compile_teeter_modules, to_camel_case
from ..package.tools import is_tool_available
from .values import entries_of, gathered, luau_literal, path_of, spread

_HAND_WRITTEN = Path(__file__).parent / "luau"
_LUAJIT = "lupa.luajit21"

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class LuaError(Exception):
    """A machine could not load or finish a call."""


def compile_with_model(modules: Iterable[ModuleType], dialect: Dialect) -> dict[str, str]:
    """Compile modules of Teeter that keep to the subset, and the parts of the model they use."""
    return compile_teeter_modules([Path(str(module.__file__)) for module in modules], dialect)


def hand_written_sources() -> dict[str, str]:
    """Return the Luau that every machine holds beside the compiled modules."""
    files = sorted(_HAND_WRITTEN.glob("*.luau"))
    return {f"Parity/{file.name}": file.read_text(encoding="utf-8") for file in files}


class Machine(ABC):
    """Runs compiled modules. Use it in a `with` block, and loop inside Lua: each call is slow."""

    name: str

    def call(
        self,
        function: Callable[_Parameters, _Result],
        *arguments: _Parameters.args,
        **keywords: _Parameters.kwargs,
    ) -> _Result:
        """Call the compiled twin of a Python function. It works on copies of the arguments."""
        if keywords:
            raise TypeError("Lua takes no keyword arguments; pass them by position")
        hints = typing.get_type_hints(function)
        hint = hints.pop("return")
        flat = [part for parts in map(spread, arguments, hints.values()) for part in parts]
        results = iter(
            self.run(path_of(function.__module__), to_camel_case(function.__name__), *flat)
        )
        if typing.get_origin(hint) is tuple:
            items = tuple(gathered(results, item) for item in typing.get_args(hint))
            return typing.cast(_Result, items)
        return typing.cast(_Result, gathered(results, hint))

    def run(self, module: str, function: str, *arguments: object) -> list[Any]:
        """Call a function by its Luau names, and return its results as JSON data."""
        results: list[Any] = json.loads(self._run(module, function, arguments), parse_int=float)
        return results

    @abstractmethod
    def _run(self, module: str, function: str, arguments: tuple[object, ...]) -> str:
        """Make the call, and return what Encode.luau wrote."""

    @abstractmethod
    def close(self) -> None:
        """Free what the machine holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Lupa(Machine):
    """Lua 5.1 or LuaJIT, for sources in the Lua 5.1 dialect."""

    def __init__(self, sources: Mapping[str, str], *, jit: bool = False) -> None:
        self.name = "luajit" if jit else "lupa"
        self._lupa = importlib.import_module(_LUAJIT if jit else "lupa.lua51")
        self._lua = self._lupa.LuaRuntime()
        self._lua.globals().require = self._require
        everything = {**hand_written_sources(), **sources}
        self._sources = {posixpath.splitext(path)[0]: text for path, text in everything.items()}
        self._modules: dict[str, Any] = {}
        self._loading: list[str] = []
        # The results must not pass through Python, where lupa turns -0.0 into 0.
        self._encoded = self._lua.eval("function(encode, f, ...) return encode(f(...)) end")

    @staticmethod
    def has_jit() -> bool:
        """Say whether this build of lupa has LuaJIT, which its macOS wheels lack."""
        return importlib.util.find_spec(_LUAJIT) is not None

    def _require(self, relative: str) -> Any:
        folder = posixpath.dirname(self._loading[-1])
        return self._load(posixpath.normpath(posixpath.join(folder, relative)))

    def _load(self, path: str) -> Any:
        if path not in self._modules:
            self._loading.append(path)
            try:
                self._modules[path] = self._lua.execute(self._sources[path], name=f"@{path}")
            finally:
                self._loading.pop()
        return self._modules[path]

    def _to_lua(self, value: object) -> object:
        match value:
            case Enum():
                return value.value
            case None | int() | float() | str():
                return value
            case ModuleType():
                return self._load(path_of(value.__name__))
            case array():
                return self._lua.table_from(value)
            case list():
                return self._lua.table_from([self._to_lua(item) for item in value])
        return self._lua.table_from({k: self._to_lua(v) for k, v in entries_of(value).items()})

    def _run(self, module: str, function: str, arguments: tuple[object, ...]) -> str:
        try:
            encode, callee = self._load("Parity/Encode"), self._load(module)[function]
            return str(self._encoded(encode, callee, *map(self._to_lua, arguments)))
        except self._lupa.LuaError as error:
            raise LuaError(str(error)) from None

    def close(self) -> None:
        self._modules.clear()


class Lune(Machine):
    """Real Luau, interpreted or native, for sources in the Luau dialect."""

    def __init__(self, sources: Mapping[str, str], *, native: bool) -> None:
        self.name = "lune-native" if native else "lune"
        self._environment = {**os.environ, "LUNE_LUAU_JIT": "1" if native else "0"}
        self._temporary = tempfile.TemporaryDirectory(prefix="teeter-")
        self._folder = Path(self._temporary.name)
        for path, text in {**hand_written_sources(), **sources}.items():
            (self._folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / path).write_bytes(text.encode())

    @staticmethod
    def is_installed() -> bool:
        """Say whether `lune` is on PATH."""
        return shutil.which("lune") is not None

    def runs_native_code(self) -> bool:
        """Measure whether modules run as native code, which not every processor allows."""
        return self.run("Parity/Native", "isOn") == [True]

    def _run(self, module: str, function: str, arguments: tuple[object, ...]) -> str:
        bulk = array("d")
        listed = ", ".join(luau_literal(argument, bulk) for argument in arguments)
        call = f'local require, numbers = ...\nreturn require("./{module}").{function}({listed})'
        (self._folder / "Call.luau").write_bytes(call.encode())
        (self._folder / "numbers.bin").write_bytes(bulk)
        # Lune runs in the user's folder, because Rokit finds the version to run from there.
        script = self._folder / "Parity" / "LuneCall.luau"
        done = subprocess.run(
            [shutil.which("lune") or "lune", "run", str(script), str(self._folder)],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if done.returncode != 0:
            raise LuaError(done.stderr.strip() or f"lune stopped with status {done.returncode}")
        return done.stdout

    def close(self) -> None:
        self._temporary.cleanup()


def fastest_machine(modules: Iterable[ModuleType]) -> Machine:
    """Load modules into LuaJIT, or failing that native Luau, or failing that Lua 5.1."""
    if Lupa.has_jit() or not is_tool_available("lune"):
        return Lupa(compile_with_model(modules, Dialect.LUA51), jit=Lupa.has_jit())
    return Lune(compile_with_model(modules, Dialect.LUAU), native=True)
