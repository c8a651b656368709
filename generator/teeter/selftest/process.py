"""Starts an engine's process, follows its log file, and ends it with its child processes."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import CheckFailed

_POLL_INTERVAL_SECONDS = 0.05
_EXCERPT_LINE_COUNT = 10
_EXCERPT_LINE_LENGTH = 300


class EngineError(CheckFailed):
    """The engine crashed, timed out or lost output, so the run has no complete result."""


@contextmanager
def start_process(
    command: Sequence[str | Path], stdout_path: Path, stderr_path: Path
) -> Iterator[subprocess.Popen[bytes]]:
    """Start `command` with its output redirected to files. Kill its process tree on exit."""
    with stdout_path.open("ab") as stdout, stderr_path.open("ab") as stderr:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, start_new_session=True
        )
    try:
        yield process
    finally:
        _kill_process_tree(process)
        process.wait()


def _kill_process_tree(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        # For a group with no live process, macOS raises PermissionError.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def follow_log(process: subprocess.Popen[bytes], log_path: Path, timeout: float) -> Iterator[str]:
    """Yield each line that is appended to `log_path`, until `process` exits.

    `log_path` need not exist yet. Raise TimeoutError if `process` is still running after
    `timeout` seconds.
    """
    deadline, offset, pending = time.monotonic() + timeout, 0, b""
    while True:
        has_exited, is_expired = process.poll() is not None, time.monotonic() >= deadline
        # On Windows, opening a file that another process has locked raises PermissionError.
        with suppress(FileNotFoundError, PermissionError), log_path.open("rb") as log:
            log.seek(offset)
            pending += log.read()
            offset = log.tell()
        *lines, pending = pending.split(b"\n")
        if pending and (has_exited or is_expired):
            lines.append(pending)
        for line in lines:
            yield line.decode(errors="replace").removesuffix("\r")
        if has_exited:
            return
        if is_expired:
            raise TimeoutError
        time.sleep(_POLL_INTERVAL_SECONDS)


def describe_exit_code(exit_code: int) -> str:
    """Return a phrase such as "exit code 101" or "signal 11" for `Popen.returncode`."""
    return f"signal {-exit_code}" if exit_code < 0 else f"exit code {exit_code}"


def format_log_excerpt(lines: Sequence[str]) -> str:
    """Return the last non-empty `lines`, if any, as a suffix for an error message."""
    last_lines = [line for line in lines if line.strip()][-_EXCERPT_LINE_COUNT:]
    excerpt = "".join(f"\n  {line[:_EXCERPT_LINE_LENGTH]}" for line in last_lines)
    return f"\nLast output:{excerpt}" if excerpt else ""
