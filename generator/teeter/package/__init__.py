"""Generates the Luau package and the artifacts built from it.

`render` and `build` compute file contents without writing output. `output` compares them with a
directory and writes them, using `manifest` to decide which files it may replace and `atomic_write`
to replace them.
"""

from .build import BuildResult, build_artifacts, render_projects
from .output import (
    FileDifference,
    check_output,
    check_overwrite,
    find_drift,
    find_unrelated_entries,
    write_output,
)
from .render import PACKAGE_DIRECTORY, render_package
from .templates import Files

__all__ = [
    "PACKAGE_DIRECTORY",
    "BuildResult",
    "FileDifference",
    "Files",
    "build_artifacts",
    "check_output",
    "check_overwrite",
    "find_drift",
    "find_unrelated_entries",
    "render_package",
    "render_projects",
    "write_output",
]
