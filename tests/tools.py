"""Finds the programs that some tests need, and installs the missing ones."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from getpass import getuser
from pathlib import Path

import pytest
from filelock import FileLock

INSTALLER_PATH = Path(__file__).parents[1] / "scripts" / "install-tools"
TEST_TOOLS = ("chromium", "git", "node", "npm", "lune", "rojo", "selene", "wally")

# conftest.py sets this to a file descriptor that pytest does not capture.
progress_descriptor = None


def in_ci() -> bool:
    return os.environ.get("CI") == "true"


def _run_installer(*arguments):
    command = [sys.executable, INSTALLER_PATH, *arguments]
    process = subprocess.run(command, stdout=subprocess.PIPE, stderr=progress_descriptor, text=True)
    return process.stdout.strip()


def _get_error_variable(name):
    """An environment variable holds each error, so that xdist's workers inherit it."""
    return f"TEETER_INSTALL_ERROR_{name.upper()}"


@cache
def _find_or_install_tool(name):
    if path := _run_installer("--find", name):
        return path
    if os.environ.get("TEETER_INSTALL_TOOLS") == "0":
        os.environ[_get_error_variable(name)] = f"{name}: not installed. TEETER_INSTALL_TOOLS is 0."
    if _get_error_variable(name) in os.environ:
        return None
    with FileLock(Path(tempfile.gettempdir(), f"teeter-install-tools-{getuser()}.lock")):
        error_message = _run_installer(name)
    if path := _run_installer("--find", name):
        return path
    os.environ[_get_error_variable(name)] = error_message or f"{name}: not found after its install."
    return None


def provide_tool(name: str) -> str | None:
    """Return the path of tool `name`, installing it if necessary, or None if that fails.

    Its directory is added to this process's PATH, for the programs that the tests start.
    """
    path = _find_or_install_tool(name)
    if path and shutil.which(Path(path).name) != path:
        os.environ["PATH"] = f"{Path(path).parent}{os.pathsep}{os.environ['PATH']}"
    return path


def get_install_error(name: str) -> str:
    """Return the cause and the fix, after `provide_tool(name)` has returned None."""
    cause = os.environ[_get_error_variable(name)]
    return f"{cause}\nTo install it, run `python scripts/install-tools {name}`."


def require_tool(name: str) -> str:
    """Return the path of tool `name`, installing it if necessary. Fail the test if that fails."""
    return provide_tool(name) or pytest.fail(get_install_error(name), pytrace=False)


def write_refusing_tool(folder: Path, name: str) -> None:
    """A program that only fails, as Rokit's link does in a folder that does not list the tool."""
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.bat").write_bytes(b"@exit 1")
    (folder / name).write_bytes(b"#!/bin/sh\nexit 1\n")
    (folder / name).chmod(0o755)


def write_executable(path, script_path):
    """Write an executable that runs the Python script at `script_path`, and return its path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        path = path.with_suffix(".bat")
        path.write_text(f'@"{sys.executable}" "{script_path}" %*')
    else:
        path.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, str(script_path)])} "$@"\n')
        path.chmod(0o755)
    return path
