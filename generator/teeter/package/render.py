"""Renders the Luau package: the compiled model and the templates."""

from pathlib import Path

import tomlkit

from .. import model
from ..compiler import Dialect, compile_teeter_modules
from ..config import Config
from .manifest import insert_notice
from .public.context import build_api_context
from .serializers import build_serializer_context
from .templates import TEMPLATES, Files, prefix_paths, render_directory
from .tunings import build_tuning_context

PACKAGE_DIRECTORY = "luau_out"
MODEL_SOURCE = Path(model.__file__).parent


def render_package(config: Config) -> Files:
    """Return every file of the package for `config`, by its path under `luau_out/`."""
    compiled = compile_teeter_modules(MODEL_SOURCE.rglob("*.py"), Dialect.LUAU)
    context = build_tuning_context(config) | build_serializer_context() | build_api_context()
    files = render_directory(TEMPLATES / "package", context)
    files |= prefix_paths("_Internal", {name: text.encode() for name, text in compiled.items()})
    return {name: insert_notice(files[name]) for name in sorted(files)}


def render_wally_project(config: Config) -> Files:
    """Return the project files that Wally and Rojo need next to `luau_out/`."""
    context = {"package": config.package, "quoted": lambda text: tomlkit.string(text).as_string()}
    return render_directory(TEMPLATES / "wally", context)
