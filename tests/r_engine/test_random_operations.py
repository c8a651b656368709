"""Seeded games of random operations. TEETER_SEEDS selects them, as `17` or as `1-200`."""

import os
from pathlib import Path

import pytest

from tests.r_engine.runner import Options, assert_passed, run_case

HARNESS_PATH = Path(__file__).parent / "random_operations" / "init.luau"
FIRST_SEED, _, LAST_SEED = os.environ.get("TEETER_SEEDS", "1-3").partition("-")


@pytest.mark.parametrize("seed", range(int(FIRST_SEED), int(LAST_SEED or FIRST_SEED) + 1))
def test_invariants_hold_after_random_operations(seed):
    options = Options(
        clients=2,
        latency=(1, 3, 6, 9, 12)[seed % 5],
        duration=300,
        properties={"Workspace": {"SignalBehavior": ("Immediate", "Deferred")[seed % 2]}},
    )
    assert_passed(run_case(HARNESS_PATH, "random operations", options, Seed=seed))
