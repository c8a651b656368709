"""Runs Rojo and Wally."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

from ..errors import CheckFailed


def is_tool_available(tool: str) -> bool:
    """Return whether `tool` runs. Rokit also puts on PATH tools that this project does not list."""
    try:
        _run_tool(tool, "--version")
    except CheckFailed:
        return False
    return True


def run_rojo_build(project: Path, output: Path) -> bytes:
    """Build the directory `project` and return `output`, whose suffix selects the format."""
    _run_tool("rojo", "build", project, "--output", output)
    return output.read_bytes()


def run_wally_package(project: Path, output: Path) -> bytes:
    """Return the files that `wally publish` would upload for `project`, as a reproducible zip."""
    _run_tool("wally", "package", "--project-path", project, "--output", output)
    reproducible_zip = io.BytesIO()
    with zipfile.ZipFile(output) as source, zipfile.ZipFile(reproducible_zip, "w") as target:
        for original in sorted(source.infolist(), key=lambda entry: entry.filename):
            entry = zipfile.ZipInfo(original.filename)
            entry.create_system = original.create_system
            entry.external_attr = original.external_attr
            target.writestr(entry, source.read(original))
    return reproducible_zip.getvalue()


def _run_tool(tool: str, *arguments: str | Path) -> None:
    # Run in the user's working directory, from which Rokit resolves the tool's version.
    command = [shutil.which(tool) or tool, *arguments]
    try:
        process = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise CheckFailed(f"Cannot run {tool}: {error}") from error
    if process.returncode != 0:
        raise CheckFailed(
            f"`{tool} {arguments[0]}` failed. Teeter needs Rojo 7.7 and Wally 0.3.2, or later.\n"
            + (process.stderr or process.stdout).strip()
        )
