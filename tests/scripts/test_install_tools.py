"""scripts/install-tools, with programs that only record their arguments as its installers."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from teeter.package.atomic_write import write_files
from tests.tools import write_executable

SCRIPT = Path(__file__).parents[2] / "scripts" / "install-tools"


@pytest.fixture
def install(tmp_path):
    """Runs the script with only the given programs on PATH, each with the given exit status."""

    def run(programs, *tools, **variables):
        log = tmp_path / "calls.txt"
        log.touch()
        for name, status in programs.items():
            (tmp_path / f"{name}.bat").write_text(f'@echo {name} %*>>"{log}"\n@exit {status}')
            (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >>"{log}"\nexit {status}')
            (tmp_path / name).chmod(0o755)
        environment = os.environ | {"PATH": str(tmp_path), "TEETER_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, "-S", SCRIPT, *tools]  # -S hides the real Playwright
        environment |= {"CI": "", "PYTHONPATH": "", **variables}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        calls = log.read_text().splitlines()
        return done, [call for call in calls if not call.endswith(("--help", "--version"))]

    return run


def test_rokit_is_preferred_and_installs_only_what_does_not_run(install):
    done, calls = install({"rokit": 0, "cargo": 0, "lune": 0, "rojo": 1}, "lune", "rojo")
    assert done.returncode == 0
    assert calls == ["rokit trust rojo-rbx/rojo", "rokit add --global rojo-rbx/rojo@7.7.0 rojo"]


def test_cargo_builds_the_pinned_versions_into_the_cache(install, tmp_path):
    done, calls = install({"cargo": 0, "chromium": 0, "git": 0, "node": 0, "npm": 0})
    assert done.returncode == 0
    start = f"cargo install --locked --root {tmp_path / 'cache' / 'tools'}"
    assert f"{start} stylua@2.5.2 --features luau" in calls
    assert f"{start} luaur-analyze-cli@0.1.8" in calls
    assert not any("luau-lsp" in call or "r-engine" in call for call in calls)


def test_one_failure_does_not_stop_the_rest(install):
    done, calls = install({"cargo": 1}, "wally", "rojo")
    assert (done.returncode, len(calls)) == (1, 2)
    assert "libssl-dev" in done.stdout


def test_with_no_installer_it_says_which_to_get(install):
    done, _ = install({})
    assert done.returncode == 1
    assert "Install Rokit" in done.stdout
    assert "Install Node.js" in done.stdout


def test_r_engine_is_never_installed(install):
    _, calls = install({"rokit": 0})
    assert "rokit trust lune-org/lune" in calls
    assert not any("r-engine" in call for call in calls)


def test_cached_tool_is_found_without_being_on_path(install, tmp_path):
    done, _ = install({}, "--find", "lune")
    assert (done.returncode, done.stdout.strip()) == (1, "")
    script_path = tmp_path / "empty.py"
    script_path.touch()
    executable = write_executable(tmp_path / "cache/tools/bin/lune", script_path)
    done, calls = install({"lune": 1, "cargo": 0}, "--find", "lune")
    assert (Path(done.stdout.strip()), calls) == (executable, [])


@pytest.mark.skipif(sys.platform == "win32", reason="apt-get is Debian's")
def test_sudo_is_used_only_in_ci(install):
    programs = {"apt-get": 0, "dpkg-query": 1, "sudo": 0}
    done, calls = install(programs, "npm")
    assert not any(call.startswith("sudo") for call in calls)
    assert "sudo apt-get install npm" in done.stdout
    _, calls = install(programs, "npm", CI="true")
    assert calls[-1].startswith("sudo --non-interactive")
    assert calls[-1].endswith("apt-get install --yes --no-install-recommends npm")


FAKE_PLAYWRIGHT = {
    "playwright/__main__.py": b"from .sync_api import PATH\nPATH.touch()",
    "playwright/sync_api.py": b"""
import contextlib, pathlib, types
PATH = pathlib.Path(__file__).with_name("chrome")
def sync_playwright():
    chromium = types.SimpleNamespace(executable_path=str(PATH))
    return contextlib.nullcontext(types.SimpleNamespace(chromium=chromium))
""",
    "playwright/__init__.py": b"",
}


def test_playwright_installs_chromium_where_apt_get_cannot(install, tmp_path):
    write_files(tmp_path, FAKE_PLAYWRIGHT)
    assert install({}, "--find", "chromium", PYTHONPATH=str(tmp_path))[0].returncode == 1
    assert install({}, "chromium", PYTHONPATH=str(tmp_path))[0].returncode == 0
    done, _ = install({}, "--find", "chromium", PYTHONPATH=str(tmp_path))
    assert Path(done.stdout.strip()) == tmp_path / "playwright" / "chrome"
