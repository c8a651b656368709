"""Runs the SelfTest place in Roblox Studio, through Studio's command line."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from .process import EngineError, describe_exit_code, follow_log, format_log_excerpt, start_process
from .result import MARKER_PREFIX, ResultReader

PATH_VARIABLE = "TEETER_STUDIO"
INSTALL_HINT = (
    "On Windows or macOS, install it from https://create.roblox.com and log in. If it is in a "
    f"non-standard directory, set {PATH_VARIABLE} to the path of its executable."
)

_MACOS_EXECUTABLE = Path("/Applications/RobloxStudio.app/Contents/MacOS/RobloxStudio")
_LAUNCHER_PATH = Path(__file__).resolve().with_name("StudioLauncher.luau")
_QUIT_TIMEOUT_SECONDS = 10.0


def find_studio(platform: str = sys.platform) -> Path | None:
    """Return Studio's executable: the one that TEETER_STUDIO names, or the newest installed."""
    if configured_path := os.environ.get(PATH_VARIABLE):
        if executable := shutil.which(configured_path):
            return Path(executable)
        raise InputError(
            f"{PATH_VARIABLE} is {configured_path}, which is not an executable file. "
            "Set it to the path of Roblox Studio's executable, or unset it."
        )
    if platform == "win32" and (app_data := os.environ.get("LOCALAPPDATA")):
        executables = Path(app_data).glob("Roblox/Versions/*/RobloxStudioBeta.exe")
        return max(executables, key=lambda path: path.stat().st_mtime, default=None)
    if platform == "darwin" and _MACOS_EXECUTABLE.is_file():
        return _MACOS_EXECUTABLE
    return None


def build_command(
    executable: Path, place_path: Path, log_path: Path, platform: str = sys.platform
) -> list[str | Path]:
    """Return the command that runs the launcher script in `place_path`, logging to `log_path`."""
    return [
        *(executable, "--task", "RunScript"),
        *("--localPlaceFile", place_path.resolve()),
        *("--runScriptFile", _LAUNCHER_PATH),
        *("--outputFile", log_path.resolve()),
        "--quitAfterExecution",
        *(["--background"] if platform == "darwin" else []),
    ]


def run_studio(executable: Path, place_path: Path, timeout: float, reader: ResultReader) -> None:
    """Run `place_path` in Studio, and pass each line of its log to `reader`.

    The log is written beside `place_path`. Studio's exit code does not reflect the script, and
    Studio may hang or crash as it quits, so only the log decides. Raise EngineError if no part of
    the result arrives before Studio exits or `timeout` seconds pass.
    """
    log_path, stdout_path = place_path.with_suffix(".log"), place_path.with_suffix(".stdout")
    log_lines: list[str] = []
    command = build_command(executable, place_path, log_path)
    with start_process(command, stdout_path, stdout_path) as process:
        with suppress(TimeoutError):
            for line in follow_log(process, log_path, timeout):
                log_lines.append(line)
                reader.read_line(line)
                if reader.is_complete():
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_QUIT_TIMEOUT_SECONDS)
                    break
        exit_code = process.poll()
    if not reader.has_chunks():
        raise EngineError(_describe_missing_result(exit_code, timeout, log_lines))


def _describe_missing_result(exit_code: int | None, timeout: float, log_lines: list[str]) -> str:
    if exit_code is None:
        cause = f"Studio printed no result within the timeout of {timeout:g} s, and was killed."
    else:
        cause = f"Studio ended with {describe_exit_code(exit_code)} and printed no result."
    if not any(f"{MARKER_PREFIX}started" in line for line in log_lines):
        hint = (
            "Its log does not show that the launcher script started. Open Studio, log in, let it "
            "update and close any dialog, then run the command again."
        )
    elif exit_code is None:
        hint = (
            "The test started, and then hung or was too slow. Raise --timeout, or select fewer "
            "checks with --only."
        )
    else:
        hint = (
            "The test started, and then Studio crashed, was closed or lost its output. Run the "
            "command again, and leave Studio's windows open."
        )
    source_lines = set(_LAUNCHER_PATH.read_text(encoding="utf-8").splitlines())
    messages = [line for line in log_lines if line not in source_lines]
    excerpt = format_log_excerpt([line for line in messages if MARKER_PREFIX not in line])
    return f"{cause} {hint}{excerpt}"
