"""Runs a Rojo project or a place file on r-engine, an independent emulator of Roblox."""

import json
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from .process import EngineError, describe_exit_code, follow_log, format_log_excerpt, start_process

PROGRAM = "r-engine"
RELEASE = "Anime-Vanguards/r-engine@0.43.0"  # the same pin as in rokit.toml
INSTALL_HINT = (
    f"Install it with `rokit add --global {RELEASE}`, or put a binary from "
    "https://github.com/Anime-Vanguards/r-engine/releases on PATH."
)


@dataclass(frozen=True, slots=True)
class OutputLine:
    """One message in the output of the server or of a client."""

    kind: str  # "print", "info", "warn", "error", or "missing" for a member that is not emulated
    message: str
    time: float  # simulated seconds since the clients joined
    side: str | None  # "server" or "client"
    user_id: int | None  # of the client, in a run with several clients
    trace: str | None


@dataclass(frozen=True, slots=True)
class RunResult:
    """The result of a run that r-engine completed. Scripts may still have raised errors."""

    output: list[OutputLine]
    is_done: bool  # a script printed "@done", which ends the run before its `duration`
    failure: str | None  # why the harness or a frame failed
    summary: dict[str, Any]  # r-engine's whole JSON summary

    def get_messages(self, kind: str) -> list[str]:
        """Return the messages of the output lines of `kind`, in order."""
        return [line.message for line in self.output if line.kind == kind]


def run_place(
    place_path: Path,
    *,
    duration: float,
    timeout: float,
    client_count: int = 1,
    harness_path: Path | None = None,
    extra_arguments: Sequence[str] = (),
    on_line: Callable[[str], None] = lambda _line: None,
) -> RunResult:
    """Run `place_path` offline, with physics, on a server and `client_count` clients.

    `place_path` is a `*.project.json`, `*.rbxl` or `*.rbxlx` file; none of them needs Rojo. Its
    own scripts run, unless `harness_path` names an r-engine harness to run instead. The run ends
    when a script prints "@done", or after `duration` simulated seconds. `on_line` receives each
    line of r-engine's log during the run.

    Raise EngineError if r-engine crashes, rejects the run, or exceeds `timeout` real seconds.
    """
    program = shutil.which(PROGRAM)
    if program is None:
        raise InputError(f"{PROGRAM} is not on PATH. {INSTALL_HINT}")
    roster = [{"identity": {"name": f"Player{index + 1}"}} for index in range(client_count)]
    command: list[str | Path] = [
        *(program, "run", "--offline", "--verbose"),
        *("--rojo" if place_path.suffix == ".json" else "--snapshot", place_path.resolve()),
        *("--run-context", "loopback", "--physics", "on"),
        *("--client-profile", json.dumps(roster)),
        *("--seconds", str(duration), "--max-wall-seconds", "0"),
        *(("--harness", harness_path.resolve()) if harness_path else ()),
        *extra_arguments,
    ]
    log_lines: list[str] = []
    with tempfile.TemporaryDirectory(prefix="teeter-", ignore_cleanup_errors=True) as directory:
        summary_path, log_path = Path(directory, "summary.json"), Path(directory, "stderr.log")
        with start_process(command, summary_path, log_path) as process:
            try:
                for line in follow_log(process, log_path, timeout):
                    log_lines.append(line)
                    on_line(line)
            except TimeoutError:
                raise EngineError(
                    f"{PROGRAM} did not finish within the timeout of {timeout:g} s, and was "
                    f"killed. If it was still making progress, raise the timeout."
                    f"{format_log_excerpt(log_lines)}"
                ) from None
        try:
            summary = json.loads(summary_path.read_text(encoding="utf-8", errors="replace"))
        except json.JSONDecodeError:
            raise EngineError(
                f"{PROGRAM} crashed or rejected the run: it ended with "
                f"{describe_exit_code(process.returncode)} and printed no summary. "
                f"Teeter is tested with {RELEASE}. {INSTALL_HINT}{format_log_excerpt(log_lines)}"
            ) from None
    return _parse_summary(summary)


def _parse_summary(summary: dict[str, Any]) -> RunResult:
    output = [
        OutputLine(
            kind=entry["kind"],
            message=entry["message"],
            time=entry["time"],
            side=entry.get("side"),
            user_id=entry.get("userId"),
            trace=entry.get("trace"),
        )
        for entry in summary["output"]
    ]
    failure = str(summary.get("failure")) if summary["status"] == "error" else None
    return RunResult(output, bool(summary.get("done")), failure, summary)
