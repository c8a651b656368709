"""`teeter selftest --engine r-engine`, on the real emulator."""

import json

import pytest

from tests.selftest.command import STUDIO_STATUSES, get_statuses, replace_checks, run_selftest

pytestmark = pytest.mark.r_engine


def test_every_kind_of_row_gets_its_status(monkeypatch):
    replace_checks(monkeypatch)
    result = run_selftest("--engine", "r-engine", "--json")
    assert result.exit_code == 1
    assert get_statuses(result) == STUDIO_STATUSES | {"Known: only the listed finding": "differs"}
    assert json.loads(result.stdout)["client_count"] == 2
    assert "[5/9] Bad: misses a bound\n" in result.stderr


def test_known_difference_passes_and_needs_no_rojo(monkeypatch):
    replace_checks(monkeypatch)
    monkeypatch.setattr("teeter.selftest.run.run_rojo_build", None)
    result = run_selftest("--engine", "r-engine", "--only", "only the listed")
    assert result.exit_code == 0, result.output
    assert "0 FAIL, 0 noted, 0 not run, 1 differs\n" in result.stdout
    assert "emulated by r-engine, clients: 2\n" in result.stdout
    assert "known difference of r-engine: gravity is wrong |" in result.stdout


def test_module_that_fails_to_load_ends_the_run(monkeypatch):
    replace_checks(monkeypatch, b'error("the checks did not load")')
    result = run_selftest("--engine", "r-engine")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "the checks did not load" in result.stderr
