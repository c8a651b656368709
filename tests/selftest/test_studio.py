"""`teeter selftest --engine studio`, against fake_studio.py. Studio itself is never run."""

import json
import os
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from teeter.selftest import studio
from tests.selftest.command import STUDIO_STATUSES, get_statuses, replace_checks, run_selftest
from tests.tools import require_tool, write_executable


@pytest.fixture
def lock_path(tmp_path):
    return tmp_path / "child.lock"


@pytest.fixture
def fake_studio(tmp_path, lock_path, monkeypatch):
    require_tool("lune")
    require_tool("rojo")
    script_path = Path(__file__).with_name("fake_studio.py")
    executable = write_executable(tmp_path / "Roblox Studio é" / "studio", script_path)
    monkeypatch.setenv("TEETER_STUDIO", str(executable))
    monkeypatch.setenv("FAKE_STUDIO_LOCK", str(lock_path))


@pytest.fixture
def run_with_fault(fake_studio, monkeypatch):
    replace_checks(monkeypatch)

    def run_with_fault(fault, *arguments):
        monkeypatch.setenv("FAKE_STUDIO_FAULT", fault)
        return run_selftest(*arguments)

    return run_with_fault


def assert_processes_ended(lock_path):
    """The lock is released only when the fake's child process ends."""
    assert lock_path.with_suffix(".held").exists()
    with FileLock(lock_path, timeout=30):
        pass


def test_real_checks_run_with_the_users_config_and_leave_no_files(fake_studio, tmp_path):
    Path("teeter.toml").write_text('[package]\nname = "me/falls"\nversion = "3.1.4"\n')
    files_before = set(tmp_path.rglob("*"))
    result = run_selftest("--only", "traces: STUMBLE,")
    assert result.exit_code == 0, result.output
    totals, versions, _, _, _, server_row, client_row = result.stdout.splitlines()
    assert totals == "Teeter self-test: 2 pass, 0 FAIL, 0 noted, 0 not run"
    assert versions.startswith("Package me/falls@3.1.4,")
    assert versions.endswith("in Studio, clients: 2")
    assert server_row.startswith("| pass    | Traces: stumble, on the server |")
    assert client_row.startswith("| pass    | Traces: stumble, on a client |")
    assert "Read teeter.toml" in result.stderr
    assert set(tmp_path.rglob("*")) == files_before


def test_failing_rows_exit_with_1_although_studio_exits_with_0(run_with_fault):
    result = run_with_fault("", "--json")
    assert result.exit_code == 1
    assert get_statuses(result) == STUDIO_STATUSES
    document = json.loads(result.stdout)
    assert (document["passed"], document["engine"]) == (False, "studio")
    assert document["totals"] == {"pass": 2, "FAIL": 5, "noted": 1, "not run": 1, "differs": 0}
    assert document["rows"][0]["findings"][0]["measured"] == "é€" * 500
    assert document["rows"][4]["findings"] == [
        {"label": "height", "measured": "9", "expected": "0 to 1", "failed": True}
    ]
    assert "5 of 9 rows failed" in result.stderr


def test_filters_are_literal_text_and_select_each_row_once(run_with_fault):
    filters = ["--only", '"100%" [é]', "--only", "NOTES", "--only", "second client"]
    result = run_with_fault("", "--json", *filters)
    assert result.exit_code == 0, result.output
    assert [row["status"] for row in json.loads(result.stdout)["rows"]] == ["pass", "noted"]


def test_filter_that_matches_nothing_is_bad_input(run_with_fault):
    result = run_with_fault("", "--only", "Good", "--only", "G..d")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--only 'G..d' matches none of the 9 checks" in result.stderr
    assert "Good, Bad, Uncaught, Known" in result.stderr


def test_crash_on_quit_does_not_fail_a_complete_run(run_with_fault):
    result = run_with_fault("crash_on_quit", "--only", "Good")
    assert result.exit_code == 0, result.output
    assert result.stdout.startswith("Teeter self-test: 2 pass, 0 FAIL, 1 noted, 1 not run\n")


def test_hang_on_quit_does_not_fail_a_complete_run(run_with_fault, lock_path):
    result = run_with_fault("hang_on_quit", "--only", "Good")
    assert result.exit_code == 0, result.output
    assert_processes_ended(lock_path)


@pytest.mark.parametrize(
    ("fault", "cause", "fix"),
    [
        ("exit_at_start", "ended with exit code 0 and printed no result", "log in"),
        ("crash_in_test", "ended with exit code 70 and printed no result", "again"),
        ("lose_result", "crashed, was closed or lost its output", "again"),
        ("lose_chunk", "lost output: its log has", "again"),
        ("truncate_chunk", "lost output: its log has", "again"),
        ("corrupt_chunk", "malformed result", "again"),
        ("session_stopped", "stopped before the server called EndTest", "press Play"),
        ("session_error", "A test is already running", "press Play"),
        ("missing_client", "1 of 2 clients started in 120 s", "press Play"),
    ],
)
def test_incomplete_run_fails_with_its_cause_and_fix(run_with_fault, fault, cause, fix):
    result = run_with_fault(fault, "--only", "Good")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert fix in result.stderr
    assert "MARKER_PREFIX" not in result.stderr, "the echoed source is not part of the message"


@pytest.mark.parametrize(
    ("fault", "fix"), [("logged_out", "log in"), ("hang_in_test", "Raise --timeout")]
)
def test_hang_times_out_and_kills_every_process(run_with_fault, lock_path, monkeypatch, fault, fix):
    call_counter = count()

    def read_clock():  # jumps past the deadline once the fake hangs
        return 100 if next(call_counter) > 0 and lock_path.with_suffix(".held").exists() else 0

    clock = SimpleNamespace(monotonic=read_clock, sleep=time.sleep)
    monkeypatch.setattr("teeter.selftest.process.time", clock)
    result = run_with_fault(fault, "--timeout", "60")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "within the timeout of 60 s" in result.stderr
    assert fix in result.stderr
    assert_processes_ended(lock_path)


def test_module_that_fails_to_load_ends_the_session(fake_studio, monkeypatch):
    replace_checks(monkeypatch, b'error("the checks did not load")')
    result = run_selftest()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "The self-test did not finish" in result.stderr


def test_place_with_no_checks_does_not_pass(fake_studio, monkeypatch):
    replace_checks(monkeypatch, b"return {}")
    result = run_selftest()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "The result has 0 rows" in result.stderr


def test_newest_studio_is_found_on_windows(tmp_path, monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    assert studio.find_studio("win32") is None
    versions = tmp_path / "Roblox" / "Versions"
    modified_times = {
        versions / "version-a" / "RobloxStudioBeta.exe": 1000,
        versions / "version-b" / "RobloxStudioBeta.exe": 3000,
        versions / "version-c" / "RobloxStudioBeta.exe": 2000,
        versions / "version-d" / "RobloxPlayerBeta.exe": 4000,
    }
    for path, modified_time in modified_times.items():
        path.parent.mkdir(parents=True)
        path.touch()
        os.utime(path, (modified_time, modified_time))
    assert studio.find_studio("win32") == versions / "version-b" / "RobloxStudioBeta.exe"
    assert studio.find_studio("linux") is None


def test_studio_is_found_and_runs_in_the_background_on_macos(tmp_path, monkeypatch):
    executable = tmp_path / "RobloxStudio"
    monkeypatch.setattr(studio, "_MACOS_EXECUTABLE", executable)
    assert studio.find_studio("darwin") is None
    executable.touch()
    assert studio.find_studio("darwin") == executable
    paths = (executable, Path("a.rbxl"), Path("a.log"))
    assert "--background" in studio.build_command(*paths, "darwin")
    assert "--background" not in studio.build_command(*paths, "win32")
