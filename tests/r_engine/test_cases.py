"""Runs each case in cases/*.luau as one test, on r-engine."""

import pytest

from tests.r_engine.runner import CASES_DIRECTORY, assert_passed, read_case_names, run_case

CASES = [
    pytest.param(path, name, id=f"{path.stem}: {name}")
    for path in sorted(CASES_DIRECTORY.glob("*.luau"))
    for name in read_case_names(path)
]


@pytest.mark.parametrize(("path", "name"), CASES)
def test_case(path, name):
    assert_passed(run_case(path, name))
