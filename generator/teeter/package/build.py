"""Builds the contents of `build/`: the Wally project, npm tarball, model files and places.

A place is a directory `templates/places/<Name>/` with a Rojo `default.project.json`. Its files are
rendered to `build/<Name>/`, where `rojo serve` can use them and the package is at `../package`, and
Rojo builds `build/<Name>.rbxl` from that.
"""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..config import Config
from ..errors import CheckFailed
from .atomic_write import write_files
from .npm import build_npm_tarball
from .rbxmx import serialize_model_xml
from .render import PACKAGE_DIRECTORY, render_wally_project
from .showcase import render_showcase_files
from .templates import TEMPLATES, Files, prefix_paths, render_directory
from .tools import is_tool_available, run_rojo_build, run_wally_package

PLACES = TEMPLATES / "places"

_MODEL = "Teeter"
_MODEL_PROJECT = "model"
_PROJECT = "package"


@dataclass(frozen=True, slots=True)
class BuildResult:
    """The files of `build/`, and the artifacts that were skipped or failed."""

    files: Files
    skipped: dict[str, list[str]]  # file names, by the missing tool that builds them
    failed: dict[str, str]  # the tool's error output, by file name

    def require_success(self) -> None:
        """Raise CheckFailed if an installed tool failed."""
        if self.failed:
            summary = f"Could not make {', '.join(self.failed)}. The rest is built."
            raise CheckFailed("\n".join([*dict.fromkeys(self.failed.values()), summary]))


def render_projects(
    config: Config, package: Files, place_files: Mapping[str, Files] | None = None
) -> Files:
    """Return the Rojo projects of `package` and each place, plus `place_files` by place name."""
    files = prefix_paths(
        _PROJECT, render_wally_project(config) | prefix_paths(PACKAGE_DIRECTORY, package)
    )
    generated = {"Showcase": render_showcase_files(), **(place_files or {})}
    for name in _list_place_names():
        sources = render_directory(PLACES / name, {"config": config})
        files |= prefix_paths(name, sources | generated.get(name, {}))
    return files


def build_model_file(package: Files) -> bytes:
    """Return the XML model: `package`, and a script that starts it on clients.

    Only the model files have that script. A package installed by Rojo, Wally or npm may be another
    library's dependency, and runs nothing until it is required.
    """
    return serialize_model_xml(_MODEL, package | render_directory(TEMPLATES / "model" / _MODEL, {}))


def build_artifacts(
    config: Config, package: Files, place_files: Mapping[str, Files] | None = None
) -> BuildResult:
    """Return the projects, and every artifact that the installed tools can build from them."""
    files = render_projects(config, package, place_files)
    files[f"{_MODEL}.rbxmx"] = build_model_file(package)
    files |= build_npm_tarball(config, package)
    archive = f"{config.package.name.replace('/', '_')}@{config.package.version}.zip"
    jobs = [
        ("rojo", run_rojo_build, _MODEL_PROJECT, f"{_MODEL}.rbxm"),
        ("wally", run_wally_package, _PROJECT, archive),
        *(("rojo", run_rojo_build, name, f"{name}.rbxl") for name in _list_place_names()),
    ]
    skipped: dict[str, list[str]] = {
        tool: [] for tool in ("rojo", "wally") if not is_tool_available(tool)
    }
    failed = {}
    with tempfile.TemporaryDirectory(prefix="teeter-") as temporary_directory:
        model = render_directory(TEMPLATES / "model", {}) | prefix_paths(_MODEL, package)
        write_files(Path(temporary_directory), files | prefix_paths(_MODEL_PROJECT, model))
        for tool, build_artifact, project, artifact_name in jobs:
            if tool in skipped:
                skipped[tool].append(artifact_name)
                continue
            try:
                files[artifact_name] = build_artifact(
                    Path(temporary_directory, project), Path(temporary_directory, artifact_name)
                )
            except CheckFailed as error:
                failed[artifact_name] = str(error)
    return BuildResult(files, skipped, failed)


def _list_place_names() -> list[str]:
    return sorted(project.parent.name for project in PLACES.glob("*/default.project.json*"))
