"""Which engine `teeter selftest` chooses, and its errors before and around a run of r-engine."""

import json
import tomllib
from pathlib import Path

import pytest

from teeter.selftest import r_engine
from teeter.selftest.process import EngineError
from teeter.selftest.result import ResultReader
from teeter.selftest.run import select_engine
from tests.selftest.command import replace_checks, run_selftest
from tests.tools import write_executable, write_refusing_tool

ROOT = Path(__file__).parents[2]


@pytest.fixture
def install_program(tmp_path, monkeypatch):
    """Hide every real engine. Return a function that puts a Python script on PATH."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("LOCALAPPDATA", raising=False)
    monkeypatch.setattr("teeter.selftest.studio._MACOS_EXECUTABLE", tmp_path / "absent")

    def install_program(name, source=""):
        script_path = tmp_path / f"{name}.py"
        script_path.write_text(f"import sys\nif '--version' in sys.argv: sys.exit()\n{source}")
        return write_executable(tmp_path / "bin" / name, script_path)

    return install_program


def test_studio_is_preferred_when_both_engines_are_installed(install_program, monkeypatch):
    install_program("r-engine")
    assert select_engine(None).name == "r-engine"
    install_program("rojo")
    monkeypatch.setenv("TEETER_STUDIO", str(install_program("studio")))
    assert select_engine(None).name == "studio"
    assert select_engine("r-engine").name == "r-engine"


@pytest.mark.parametrize(
    ("arguments", "names_studio", "names_r_engine"),
    [([], True, True), (["--engine=studio"], True, False), (["--engine=r-engine"], False, True)],
)
def test_missing_engine_is_reported_with_how_to_install_it(
    install_program, tmp_path, arguments, names_studio, names_r_engine
):
    write_refusing_tool(tmp_path / "bin", "r-engine")
    result = run_selftest(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert ("create.roblox.com" in result.stderr) == names_studio
    assert ("rokit add --global Anime-Vanguards/r-engine" in result.stderr) == names_r_engine


def test_studio_without_rojo_names_rojo(install_program, monkeypatch):
    monkeypatch.setenv("TEETER_STUDIO", str(install_program("studio")))
    result = run_selftest()
    assert result.exit_code == 2
    assert "rokit add --global rojo-rbx/rojo" in result.stderr


def test_wrong_studio_path_is_not_ignored(install_program, monkeypatch):
    install_program("r-engine")
    monkeypatch.setenv("TEETER_STUDIO", "no/such/file")
    result = run_selftest()
    assert result.exit_code == 2
    assert "TEETER_STUDIO is no/such/file" in result.stderr


@pytest.mark.parametrize("argument", ["--only=", "--only=\udcff", "--timeout=0", "--engine=lune"])
def test_bad_option_is_rejected_by_name(install_program, argument):
    result = run_selftest(argument)
    assert result.exit_code == 2
    assert argument.partition("=")[0] in result.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print('panicked', file=sys.stderr); sys.exit(101)", "exit code 101"),
        ("print('{\"status\": ')", "printed no summary"),
        ("import time; time.sleep(600)", "within the timeout"),
        ('print(\'{"status": "ok", "output": []}\')', "the place printed no result"),
        ('print(\'{"status": "error", "failure": "stalled", "output": []}\')', "stalled"),
    ],
)
def test_r_engine_that_gives_no_result_fails(install_program, monkeypatch, source, message):
    install_program("r-engine", source)
    replace_checks(monkeypatch)
    result = run_selftest("--timeout", "1" if "sleep" in source else "600")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_r_engine_always_runs_offline(install_program, tmp_path):
    install_program("r-engine", "print(*sys.argv[1:], sep='\\n', file=sys.stderr)")
    arguments = []
    with pytest.raises(EngineError):
        r_engine.run_place(tmp_path / "a.rbxl", duration=1, timeout=600, on_line=arguments.append)
    assert "--offline" in arguments


def test_report_with_a_missing_row_is_rejected():
    row = {"Name": "A: b", "Status": "pass", "Detail": "", "Findings": []}
    fields = {"Package": "", "EngineVersion": "", "ClientCount": 2, "Text": ""}
    document = json.dumps({**fields, "SelectedCount": 2, "Rows": [row]})
    reader = ResultReader(print)
    reader.read_line(f"[server] @teeter-result 1/1 {document.encode().hex()} end")
    with pytest.raises(EngineError, match="1 rows for 2 selected checks"):
        reader.parse_report()


def test_release_in_messages_is_the_pinned_one():
    pins = tomllib.loads((ROOT / "rokit.toml").read_text(encoding="utf-8"))["tools"]
    assert pins["r-engine"] == r_engine.RELEASE
