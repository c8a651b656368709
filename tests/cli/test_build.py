"""`teeter build`, as a user runs it."""

import tomllib

import pytest
from click.testing import CliRunner

from teeter import package
from teeter.cli import main
from teeter.errors import CheckFailed
from teeter.package.atomic_write import write_files
from teeter.package.manifest import insert_notice
from tests.package.directory_helpers import read_all_files
from tests.tools import require_tool, write_refusing_tool


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("teeter.parity.plan._QUICK_SEEDS", 1)


def build(*options):
    return CliRunner().invoke(main, ["build", *options])


def test_without_tools_it_builds_what_it_can_and_keeps_the_users_files(tmp_path, monkeypatch):
    write_refusing_tool(tmp_path / "bin", "rojo")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    theirs = {
        "teeter.toml": b'[package]\nname = "me/falls"\nversion = "2.0.0"\n',
        "wally.toml": b"mine",
        "default.project.json": b"mine",
        "build/Game.rbxl": b"mine",
    }
    write_files(tmp_path, theirs)
    result = build()
    assert result.exit_code == 0, result.output
    assert result.stdout.startswith("Read teeter.toml\n")
    assert "With rojo on PATH, build also makes Teeter.rbxm" in result.stdout
    assert "With wally on PATH, build also makes me_falls@2.0.0.zip" in result.stdout
    files = read_all_files(tmp_path)
    assert files.items() > theirs.items()
    assert (
        tomllib.loads(files["build/package/wally.toml"].decode())["package"]["name"] == "me/falls"
    )


def test_with_the_tools_two_builds_give_the_same_bytes(tmp_path, monkeypatch):
    require_tool("rojo")
    require_tool("wally")
    for folder, zone in (("a", "UTC0"), ("b", "JST-9")):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        monkeypatch.setenv("TZ", zone)
        result = build()
        assert result.exit_code == 0, result.output
    assert "build/Teeter.rbxm\n" in result.stdout
    assert "on PATH, build also" not in result.stdout
    assert read_all_files(tmp_path / "a") == read_all_files(tmp_path / "b")


def test_luau_that_strays_from_the_model_is_not_built(tmp_path, monkeypatch):
    require_tool("lune")
    render = package.render_package

    def miscompiled(config):
        files, name = render(config), "_Internal/Model/Rules/Balance.luau"
        return files | {name: files[name].replace(b"TICK_RATE = 60", b"TICK_RATE = 61")}

    monkeypatch.setattr(package, "render_package", miscompiled)
    result = build()
    assert result.exit_code == 1
    assert "tick" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_an_edited_file_in_build_is_kept_and_the_advice_can_be_followed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    edited = {"build/package/wally.toml": b"mine"}
    write_files(tmp_path, edited)
    result = build()
    assert result.exit_code == 2
    assert "Move or delete them" in result.stderr
    assert "[package] in teeter.toml" in result.stderr
    assert "--out" not in result.stderr
    assert read_all_files(tmp_path).items() >= edited.items()


@pytest.mark.parametrize("directory", ["luau_out", "build"])
def test_edited_file_in_either_directory_blocks_both_until_forced(tmp_path, monkeypatch, directory):
    monkeypatch.setenv("PATH", "")
    for name in ("luau_out", "build"):
        package.write_output(tmp_path / name, {"Old.luau": insert_notice(b"return 1")})
    edited_file = tmp_path / directory / "Old.luau"
    edited_file.write_bytes(insert_notice(b"return 2"))
    before = read_all_files(tmp_path)
    result = build()
    assert (result.exit_code, read_all_files(tmp_path)) == (2, before)
    assert str(edited_file.relative_to(tmp_path)) in result.stderr
    assert build("--force").exit_code == 0
    assert not edited_file.exists()


def test_a_tool_that_fails_costs_only_what_it_would_make(tmp_path, monkeypatch):
    def run(tool, command, *arguments):
        if command == "package":
            raise CheckFailed("wally is out of sorts")
        if command == "build":
            arguments[-1].write_bytes(b"\0model")

    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("teeter.package.tools._run_tool", run)
    result = build()
    assert result.exit_code == 1
    assert "out of sorts\nCould not make teeter_teeter@" in result.stderr
    assert "build/Teeter.rbxmx\n" in result.stdout
    made = read_all_files(tmp_path / "build").keys()
    assert made > {"Teeter.rbxmx", "Teeter.rbxm", "Showcase.rbxl", "package/wally.toml"}
