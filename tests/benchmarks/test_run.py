"""The benchmarks run, and their counts meet the targets or are known to miss. No time is judged."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import require_tool

ROOT = Path(__file__).parents[2]
TIMED = ("ns", "ms", "s", "units", "times")

# docs/internals/performance.md explains each of these. None may grow, and one that is mended must
# go.
MISSES = {
    "More for a frozen corpse": pytest.approx(0.22, abs=0.06),
    "That hit with a Source": 53,
    "And with an overshoot that is not round": 60,
}


def run(*arguments, cwd=None):
    command = [sys.executable, str(ROOT / "benchmarks" / "run.py"), "--quick", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "generator")}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


def test_every_topic_runs_and_all_that_is_counted_meets_its_target_or_is_a_known_miss(tmp_path):
    require_tool("lune")
    require_tool("rojo")
    done = run("--json", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout)["figures"]
    topics = {figure["topic"] for figure in figures}
    assert topics == {"model", "shell", "sweep", "commands", "falls"}
    assert all(figure["value"] > 0 for figure in figures if figure["unit"] in TIMED)
    counted = [f for f in figures if f["unit"] not in TIMED and f["met"] is not None]
    assert len(counted) == 17
    assert {figure["name"]: figure["value"] for figure in counted if not figure["met"]} == MISSES
    assert "Balance tick" in done.stderr and "target 7.5 or less" in done.stderr


def test_a_missing_lune_is_named_with_its_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = run("model")
    assert done.returncode == 1
    assert "scripts/install-tools lune" in done.stderr
