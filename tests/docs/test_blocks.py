"""Runs what the manual tells its readers to type."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest

from teeter.config import parse_config
from teeter.config.script import load_script
from tests.docs.manual import ROOT, blocks
from tests.tools import require_tool


@pytest.fixture
def run(tmp_path):
    """Runs Python in a folder that has only the examples in it."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "docs" / "images").mkdir(parents=True)
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "generator")}

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert done.returncode == 0, f"{arguments}\n{done.stdout}{done.stderr}"

    return run


@pytest.mark.parametrize("page", blocks("sh"))
def test_commands_succeed_in_the_order_given(page, run):
    for line in "".join(blocks("sh")[page]).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "teeter"
        run("-m", "teeter", *arguments)


def test_no_command_hides_in_a_block_that_is_not_run():
    plain = [line for codes in blocks("").values() for line in "".join(codes).splitlines()]
    assert [line for line in plain if line.startswith(("teeter ", "pip ", "python "))] == []
    typed = [line for codes in blocks("console").values() for line in "".join(codes).splitlines()]
    assert {line.split()[1] for line in typed if line.startswith("teeter ")} <= {"build", "lab"}


@pytest.mark.parametrize("page", blocks("python"))
def test_python_runs(page, run):
    # A relative import marks a module that is meant to stand among the parity scenarios.
    program = "__package__ = 'teeter.parity.scenarios'\n" + "\n".join(blocks("python")[page])
    run("-c", program)


@pytest.mark.parametrize("page", blocks("toml"))
def test_toml_is_accepted(page, tmp_path):
    for text in blocks("toml")[page]:
        tables = tomllib.loads(text)
        if "hits" in tables:
            (tmp_path / "fight.toml").write_text(text, encoding="utf-8")
            assert load_script(tmp_path / "fight.toml", parse_config("")).hits
        elif "dependencies" in tables:  # a game's wally.toml
            assert all("/teeter@" in package for package in tables["dependencies"].values())
        else:
            assert parse_config(text) != parse_config("")


# These pages have whole scripts, which tests/world/scenarios/guide.luau plays with nothing
# supplied.
# test_install.py checks install.md, whose snippets each have their own layout.
WHOLE = {"README.md", "install.md", *(page.name for page in (ROOT / "docs" / "guide").iterdir())}


@pytest.mark.parametrize("page", [page for page in blocks("lua", "luau") if page not in WHOLE])
def test_luau_runs_in_the_stand_in(page):
    require_tool("rojo")
    snippets = json.dumps(blocks("lua", "luau")[page])
    command = [require_tool("lune"), "run", "tests/docs/snippets", snippets]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
