"""Rules for the whole test run."""

import os
from pathlib import Path

import pytest

from teeter.package.tools import is_tool_available
from tests import tools

R_ENGINE_DIRECTORY = Path(__file__).parent / "r_engine"


def _is_full_run(config):
    """Whether this process is the controller of a run of every test."""
    paths = {(config.invocation_params.dir / argument).resolve() for argument in config.args}
    has_all_paths = bool(paths & {config.rootpath, config.rootpath / "tests"})
    filters = ("keyword", "markexpr", "lf", "collectonly", "help", "version")
    has_filter = any(config.getoption(name, None) for name in filters)
    return has_all_paths and not has_filter and not hasattr(config, "workerinput")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """A full run uses every core, unless `--numprocesses` says otherwise."""
    if _is_full_run(config) and config.getoption("numprocesses", 0) is None:
        config.option.numprocesses = "auto"
        if config.option.dist == "no":
            config.option.dist = "worksteal"
    return (yield)


def pytest_sessionstart(session):
    """A full run installs every tool before its workers start. Other runs install on demand."""
    tools.progress_descriptor = os.dup(2)
    if _is_full_run(session.config):
        for name in tools.TEST_TOOLS:
            if not tools.provide_tool(name):
                print(tools.get_install_error(name))


def pytest_itemcollected(item):
    if item.path.is_relative_to(R_ENGINE_DIRECTORY):
        item.add_marker("r_engine")


def pytest_collection_modifyitems(config, items):
    """Deselect the tests marked `r_engine` unless r-engine is on PATH."""
    marked = [item for item in items if item.get_closest_marker("r_engine")]
    if marked and not is_tool_available("r-engine"):
        config.hook.pytest_deselected(items=marked)
        items[:] = [item for item in items if not item.get_closest_marker("r_engine")]


def _forbid_skip(report):
    """CI installs everything, so a skip there would be a test that silently stopped running."""
    if report.skipped and tools.in_ci() and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
