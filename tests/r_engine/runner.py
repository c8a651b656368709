"""Finds the cases of a Luau file, runs one on r-engine, and judges its output."""

import json
import os
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from teeter.selftest.r_engine import run_place
from tests.r_engine.place import write_project

CASES_DIRECTORY = Path(__file__).parent / "cases"
RIGS = ("R15", "Motor6D", "R6")
TIMEOUT = 600  # real seconds for one case
EPOCH = "1800000000"  # Unix time at which every run starts, so that a run is reproducible
PASS_MARKER, EXPECTED_WARNING_MARKER = "@pass", "@expect-warning "


@dataclass(frozen=True)
class Options:
    """The JSON object on a file's `-- options:` line. README.md describes the fields."""

    clients: int = 1
    latency: int = 1
    duration: float = 120
    place: str = "Baseplate"
    package: str = "luau_out"
    properties: dict = field(default_factory=dict)
    arguments: list = field(default_factory=list)


def read_options(path):
    match = re.search(r"^-- options: (.+)$", path.read_text(encoding="utf-8"), re.MULTILINE)
    return Options(**json.loads(match[1])) if match else Options()


def read_case_names(path):
    """Read the names from the source text, so that collection does not need r-engine."""
    templates = re.findall(r'^\s*cases\[["`](.+)["`]\] =', path.read_text(encoding="utf-8"), re.M)
    return list(dict.fromkeys(name.replace("{rig}", rig) for name in templates for rig in RIGS))


def run_case(path, name, options=None, **context):
    """Run one case in a new place. `context` adds fields to the harness's `Context`."""
    os.environ.setdefault("R_INTERFACE_EPOCH", EPOCH)
    options = options or read_options(path)
    context |= {
        "Case": name,
        "CaseCount": len(read_case_names(path)),
        "ClientCount": options.clients,
        "Package": options.package,
    }
    arguments = ["--context", json.dumps(context), "--latency", str(options.latency)]
    with tempfile.TemporaryDirectory(prefix="teeter-") as directory:
        return run_place(
            write_project(Path(directory), options),
            duration=options.duration,
            timeout=TIMEOUT,
            client_count=options.clients,
            harness_path=path,
            extra_arguments=[*arguments, *options.arguments],
        )


def find_failures(result):
    """Return each reason for which the run fails its test."""
    printed, warnings = result.get_messages("print"), result.get_messages("warn")
    expected_warnings = [
        line.removeprefix(EXPECTED_WARNING_MARKER)
        for line in printed
        if line.startswith(EXPECTED_WARNING_MARKER)
    ]
    failures = [result.failure] if result.failure else []
    failures += [f"Script error: {message}" for message in result.get_messages("error")]
    failures += [f"Not emulated: {message}" for message in result.get_messages("missing")]
    failures += [
        f"Unexpected warning: {message}"
        for message in warnings
        if not any(text in message for text in expected_warnings)
    ]
    failures += [
        f"Expected a warning that contains: {text}"
        for text in expected_warnings
        if not any(text in message for message in warnings)
    ]
    if not failures and PASS_MARKER not in printed:
        failures.append("The case did not return within the file's `duration`.")
    return failures


def format_output(result):
    return "\n".join(
        f"{line.time:7.3f} {line.side}{line.user_id or ''} {line.kind}: {line.message}"
        + (f"\n{line.trace}" if line.kind == "error" and line.trace else "")
        for line in result.output
    )


def assert_passed(result):
    if failures := find_failures(result):
        pytest.fail("\n".join([*failures, "Output:", format_output(result)]), pytrace=False)
