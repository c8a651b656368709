"""Helpers for the tests of `teeter selftest`."""

import json
from functools import cache
from pathlib import Path

from click.testing import CliRunner

from teeter.cli import main
from teeter.config import parse_config
from teeter.package import render_package

CHECKS_SOURCE = Path(__file__).with_name("Checks.luau").read_bytes()
STUDIO_STATUSES = {
    "Good: passes on the server": "pass",
    "Good: passes on the second client": "pass",
    'Good: notes "100%" [é]': "noted",
    "Good: is skipped": "not run",
    "Bad: misses a bound": "FAIL",
    "Uncaught: on the server": "FAIL",
    "Uncaught: on a client": "FAIL",
    "Known: only the listed finding": "FAIL",  # a difference of r-engine does not excuse Studio
    "Known: another finding too": "FAIL",
}


def run_selftest(*arguments):
    return CliRunner().invoke(main, ["selftest", *arguments], catch_exceptions=False)


def get_statuses(result):
    return {row["name"]: row["status"] for row in json.loads(result.stdout)["rows"]}


@cache
def render_default_package():
    return render_package(parse_config(""))


def replace_checks(monkeypatch, source=CHECKS_SOURCE):
    """Give the place `source` as its Checks module, and skip the slow recording of traces."""
    files = {"SelfTest/Checks/init.luau": source}
    monkeypatch.setattr("teeter.selftest.run.self_test_files", lambda _: files)
    monkeypatch.setattr("teeter.selftest.run.render_package", lambda _: render_default_package())
