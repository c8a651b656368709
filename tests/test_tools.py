"""The set-up in conftest.py and tools.py, observed in nested runs of pytest."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import TEST_TOOLS, write_executable

ROOT = Path(__file__).parents[1]

# Records each call, and "builds" an executable that exits with 0.
FAKE_CARGO = """
import pathlib, shutil, sys
directory = pathlib.Path(__file__).parent
with (directory / "cargo.log").open("a") as log:
    print(sys.argv[5], file=log)
[template] = directory.glob("template/*")
target = pathlib.Path(sys.argv[4], "bin", sys.argv[5].partition("@")[0] + template.suffix)
target.parent.mkdir(parents=True, exist_ok=True)
shutil.copy(template, target)
"""
NEEDS_LUNE = """
import os, shutil
from tests.tools import require_tool
def test_first():
    assert require_tool("lune") == shutil.which("lune")
def test_second():
    require_tool("lune")
    assert ("PYTEST_XDIST_WORKER" in os.environ) == (os.environ.get("EXPECT_WORKER") == "1")
"""


@pytest.fixture
def install_program(tmp_path):
    """Return a function that puts a Python script on the nested run's PATH."""

    def install_program(name, source="", directory="bin"):
        script_path = tmp_path / f"{name}.py"
        script_path.write_text(source)
        write_executable(tmp_path / directory / name, script_path)

    install_program("tool", directory="template")
    return install_program


@pytest.fixture
def run_pytest(tmp_path, install_program):
    """Return a function that runs pytest on one test module, with only wally and lune missing."""
    for name in set(TEST_TOOLS) - {"lune", "wally"}:
        install_program(name)

    def run_pytest(source, *arguments, **variables):
        (tmp_path / "pytest.ini").write_text("[pytest]\nmarkers = r_engine")
        (tmp_path / "test_nested.py").write_text(source)
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("TEETER_", "PYTEST_"))
        }
        environment |= {
            "CI": "",
            "PATH": str(tmp_path / "bin"),
            "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "generator")]),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTEST_XDIST_AUTO_NUM_WORKERS": "2",
            "TEETER_CACHE": str(tmp_path / "cache"),
            "TMPDIR": str(tmp_path),
        }
        options = ["-p", "xdist.plugin", "-p", "tests.conftest", "--color=no", *arguments]
        return subprocess.run(
            [sys.executable, "-m", "pytest", *options],
            cwd=tmp_path,
            env=environment | variables,
            capture_output=True,
            text=True,
        )

    return run_pytest


def read_cargo_calls(tmp_path):
    return [call.partition("@")[0] for call in (tmp_path / "cargo.log").read_text().split()]


def test_full_run_installs_every_missing_tool_and_uses_workers(
    run_pytest, install_program, tmp_path
):
    install_program("cargo", FAKE_CARGO)
    process = run_pytest(NEEDS_LUNE, EXPECT_WORKER="1")
    assert "2 passed" in process.stdout, process.stdout + process.stderr
    assert read_cargo_calls(tmp_path) == ["lune", "wally"]


@pytest.mark.parametrize("arguments", [["test_nested.py"], ["-k", "test_"]])
def test_narrow_run_installs_only_what_it_needs_in_one_process(
    run_pytest, install_program, tmp_path, arguments
):
    install_program("cargo", FAKE_CARGO)
    process = run_pytest(NEEDS_LUNE, *arguments)
    assert "2 passed" in process.stdout, process.stdout + process.stderr
    assert "lune: building with cargo" in process.stderr
    assert read_cargo_calls(tmp_path) == ["lune"]


def test_failed_install_is_not_repeated_and_fails_its_tests(run_pytest, install_program, tmp_path):
    install_program("cargo", FAKE_CARGO.partition("[template]")[0] + "sys.exit(1)")
    process = run_pytest(NEEDS_LUNE)
    assert "2 failed" in process.stdout, process.stdout + process.stderr
    assert "It needs a current Rust" in process.stdout.partition("FAILURES")[2]
    assert read_cargo_calls(tmp_path) == ["lune", "wally"]


def test_installation_can_be_disabled(run_pytest, install_program, tmp_path):
    install_program("cargo", FAKE_CARGO)
    process = run_pytest(NEEDS_LUNE, "test_nested.py", TEETER_INSTALL_TOOLS="0")
    assert "2 failed" in process.stdout
    assert "python scripts/install-tools lune" in process.stdout
    assert not (tmp_path / "cargo.log").exists()


def test_r_engine_tests_are_deselected_unless_it_is_on_path(run_pytest, install_program):
    source = "import pytest\n@pytest.mark.r_engine\ndef test_a(): pass\ndef test_b(): pass"
    assert "1 passed, 1 deselected in" in run_pytest(source, "test_nested.py", CI="true").stdout
    install_program("r-engine")
    assert "2 passed in" in run_pytest(source, "test_nested.py").stdout


@pytest.mark.parametrize(
    "source",
    [
        "import pytest\n@pytest.mark.skip\ndef test(): pass",
        "import pytest\npytest.importorskip('absent')",
    ],
)
def test_skip_is_an_error_only_in_ci(run_pytest, source):
    assert "1 skipped in" in run_pytest(source, "test_nested.py").stdout
    assert "No test may be skipped" in run_pytest(source, "test_nested.py", CI="true").stdout
