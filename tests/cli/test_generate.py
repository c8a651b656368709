"""`teeter generate`, as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import teeter
from teeter.cli import main
from teeter.package import write_output
from teeter.package.atomic_write import write_files
from tests.package.directory_helpers import read_all_files, read_files_except_manifest

KILLED_AT_FIFTH_FILE = """
import itertools, os, sys
from teeter.cli import main

written = itertools.count(1)

def kill(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith(".luau"):
        if next(written) == 5:
            os.kill(os.getpid(), 9)

sys.addaudithook(kill)
main(["generate"])
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def generate(*options):
    return CliRunner().invoke(main, ["generate", *options])


def python(*arguments, **environment):
    environment["PYTHONPATH"] = str(Path(teeter.__file__).parents[1])
    return subprocess.run([sys.executable, *arguments], env=os.environ | environment).returncode


def test_the_bytes_depend_on_neither_hash_order_nor_locale(tmp_path):
    assert generate("--out", "a").exit_code == 0
    legacy = {"PYTHONHASHSEED": "7", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert python("-m", "teeter", "generate", "--out", "b", **legacy) == 0
    assert read_all_files(tmp_path / "a") == read_all_files(tmp_path / "b")
    assert not any(b"\r" in content for content in read_all_files(tmp_path / "a").values())


def test_a_games_own_files_are_left_alone(tmp_path):
    theirs = {"wally.toml": b"a", "default.project.json": b"b", "src/Teeter/Mine.luau": b"c"}
    write_files(tmp_path, theirs)
    assert generate("--out", "src/Teeter").exit_code == 0
    assert read_all_files(tmp_path).items() > theirs.items()
    assert generate("--out", "src/Teeter", "--check").exit_code == 0


def test_someones_own_init_is_bad_input(tmp_path):
    write_files(tmp_path, {"src/init.luau": b"mine"})
    result = generate("--out", "src")
    assert (result.exit_code, read_all_files(tmp_path)) == (2, {"src/init.luau": b"mine"})
    assert "init.luau" in result.stderr


def test_a_shared_folder_is_warned_of_once_and_loses_nothing(tmp_path):
    theirs = {"src/shared/Util.luau": b"mine", "src/own/.gitkeep": b""}
    write_files(tmp_path, theirs)
    result = generate("--out", "src/shared")
    assert result.exit_code == 0
    assert "Util.luau" in result.stderr
    assert "--out src/shared/Teeter" in result.stderr
    assert read_all_files(tmp_path).items() > theirs.items()
    assert generate("--out", "src/shared").stderr == generate("--out", "src/own").stderr == ""


@pytest.mark.parametrize("name", ["", " "])
def test_an_empty_out_is_refused(tmp_path, name):
    result = generate("--out", name)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "it is empty" in result.stderr


def test_it_says_which_tunings_it_used(tmp_path, monkeypatch):
    write_files(tmp_path, {"teeter.toml": b"", "src/teeter.toml.txt": b"", "docs/a.md": b""})
    assert generate().stdout.startswith("Read teeter.toml\n")
    for folder, meant in (("src", "teeter.toml.txt"), ("docs", tmp_path / "teeter.toml")):
        monkeypatch.chdir(tmp_path / folder)
        said = generate("--check").stdout
        assert "only the built-in tunings" in said
        assert f"To use {meant}, pass it to --config" in said


def test_check_writes_nothing_and_says_what_to_run(tmp_path):
    result = generate("--check")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "teeter generate" in result.stderr


def test_check_shows_a_changed_digit_and_force_restores_it(tmp_path):
    generate()
    clock = tmp_path / "luau_out/_Internal/Model/Maths/Clock.luau"
    original = clock.read_bytes()
    clock.write_bytes(original.replace(b"= 60", b"= 61"))
    result = generate("--check", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["changed"] == ["_Internal/Model/Maths/Clock.luau"]
    assert "\n-local TICK_RATE = 61" in result.stderr
    before = read_all_files(tmp_path)
    refused = generate()
    assert (refused.exit_code, read_all_files(tmp_path)) == (2, before)
    assert "Clock.luau" in refused.stderr
    assert "--force" in refused.stderr
    assert generate("--force").exit_code == 0
    assert clock.read_bytes() == original


def test_a_bad_config_leaves_the_earlier_package(tmp_path):
    generate()
    before = read_all_files(tmp_path / "luau_out")
    (tmp_path / "teeter.toml").write_text("[presets.Odd]\nMisstepChance = 7\n")
    assert generate().exit_code == 2
    assert read_all_files(tmp_path / "luau_out") == before


def test_a_real_kill_halfway_leaves_every_file_whole_and_the_next_run_tidies_up(tmp_path):
    out = tmp_path / "luau_out"
    generate()
    fresh = read_all_files(out)
    older = {
        name: content + b"-- an older release\n"
        for name, content in read_files_except_manifest(out).items()
    }
    write_output(out, older)
    earlier = read_all_files(out)

    assert python("-c", KILLED_AT_FIFTH_FILE) != 0
    left = read_files_except_manifest(out)
    assert all(content in (earlier[name], fresh[name]) for name, content in left.items())
    assert sum(content == fresh[name] for name, content in left.items()) == 4
    assert generate("--check").exit_code == 1

    assert generate().exit_code == 0
    assert read_all_files(out) == fresh
    assert list(tmp_path.iterdir()) == [out]
