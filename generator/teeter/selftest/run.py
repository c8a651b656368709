"""Chooses an engine, builds the SelfTest place, and runs it."""

import json
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..config import Config
from ..errors import InputError
from ..package import render_package, render_projects
from ..package.atomic_write import write_files
from ..package.tools import is_tool_available, run_rojo_build
from ..parity import self_test_files
from . import r_engine, studio
from .process import EngineError, format_log_excerpt
from .result import Report, ResultReader

_CLIENT_COUNT = 2
_PROJECT_FILE = "SelfTest/default.project.json"
_MAX_SIMULATED_SECONDS = 10_000  # enough for every check to reach its own timeout


@dataclass(frozen=True, slots=True)
class Engine:
    """An installed engine. `studio_path` is None for r-engine."""

    name: str
    studio_path: Path | None = None


def select_engine(name: str | None) -> Engine:
    """Return the engine called `name`, or if `name` is None the first installed, Studio first."""
    error_messages = []
    if name in (None, "studio"):
        if studio_path := studio.find_studio():
            if not is_tool_available("rojo"):
                raise InputError(
                    "Rojo is not on PATH, and Studio needs the place file that it builds. Install "
                    "it with `rokit add --global rojo-rbx/rojo`, or use --engine r-engine."
                )
            return Engine("studio", studio_path)
        error_messages.append(f"Roblox Studio was not found. {studio.INSTALL_HINT}")
    if name in (None, "r-engine"):
        if is_tool_available(r_engine.PROGRAM):
            return Engine("r-engine")
        error_messages.append(f"r-engine is not on PATH, or does not run. {r_engine.INSTALL_HINT}")
    raise InputError("\n".join(error_messages))


def write_project(directory: Path, config: Config, engine: Engine, filters: Sequence[str]) -> Path:
    """Write the place's Rojo project to `directory`, and return the path of its project file."""
    files = render_projects(config, render_package(config), {"SelfTest": self_test_files(config)})
    project = json.loads(files[_PROJECT_FILE])
    project["tree"]["ReplicatedStorage"]["SelfTest"]["$attributes"] |= {
        "Engine": engine.name,
        "ClientCount": _CLIENT_COUNT,
        "Filters": json.dumps(list(filters), ensure_ascii=False),
    }
    write_files(directory, files | {_PROJECT_FILE: json.dumps(project).encode()})
    return directory / _PROJECT_FILE


def run_self_test(
    config: Config,
    engine: Engine,
    filters: Sequence[str],
    timeout: float,
    on_progress: Callable[[str], None],
) -> Report:
    """Run the checks whose names contain any of `filters`, or all if `filters` is empty.

    `timeout` limits the engine's run, in seconds. `on_progress` receives one line for each step.
    """
    reader = ResultReader(on_progress)
    with tempfile.TemporaryDirectory(prefix="teeter-", ignore_cleanup_errors=True) as directory:
        on_progress("Building the place")
        project_path = write_project(Path(directory), config, engine, filters)
        if engine.studio_path:
            place_path = Path(directory, "SelfTest.rbxl")
            run_rojo_build(project_path.parent, place_path)
            on_progress("Starting Studio. Leave its windows alone: all checks take about 7 minutes")
            studio.run_studio(engine.studio_path, place_path, timeout, reader)
        else:
            on_progress("Starting r-engine")
            _run_r_engine(project_path, timeout, reader)
    return reader.parse_report()


def _run_r_engine(project_path: Path, timeout: float, reader: ResultReader) -> None:
    result = r_engine.run_place(
        project_path,
        duration=_MAX_SIMULATED_SECONDS,
        timeout=timeout,
        client_count=_CLIENT_COUNT,
        on_line=reader.read_line,
    )
    if result.failure or not reader.has_chunks():
        cause = result.failure or "the place printed no result"
        excerpt = format_log_excerpt([line.message for line in result.output])
        raise EngineError(
            f"r-engine ended the run: {cause}. Teeter is tested with {r_engine.RELEASE}. "
            f"{r_engine.INSTALL_HINT}{excerpt}"
        )
