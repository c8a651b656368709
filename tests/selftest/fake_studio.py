"""A program with the command line and the known faults of Roblox Studio's `--task RunScript`.

It runs the script under Lune (studio_host.luau), and the test session in the mock engine. Like
Studio, it echoes the script's source, buffers and truncates messages, and exits with a code that
ignores the script. FAKE_STUDIO_FAULT selects one more fault. While it hangs, a child process
holds the file lock that FAKE_STUDIO_LOCK names.
"""

import argparse
import codecs
import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
FAULT = os.environ.get("FAKE_STUDIO_FAULT", "")
BUFFER_SIZE = 64 * 1024
MAX_MESSAGE_LENGTH = 1000
CHILD_SOURCE = """
import filelock, pathlib, sys, time
with filelock.FileLock(sys.argv[1]):
    pathlib.Path(sys.argv[1]).with_suffix(".held").touch()
    time.sleep(600)
"""


def parse_absolute_path(text):
    if not Path(text).is_absolute():
        raise argparse.ArgumentTypeError(f"{text} is not absolute")
    return Path(text)


def parse_arguments():
    parser = argparse.ArgumentParser()
    parser.add_argument("--task", choices=["RunScript"], required=True)
    for flag in ("--localPlaceFile", "--runScriptFile", "--outputFile"):
        parser.add_argument(flag, type=parse_absolute_path, required=True)
    parser.add_argument("--quitAfterExecution", action="store_true")
    if sys.platform == "darwin":
        parser.add_argument("--background", action="store_true")
    return parser.parse_args()


def hang():
    lock_path = os.environ["FAKE_STUDIO_LOCK"]
    subprocess.run([sys.executable, "-c", CHILD_SOURCE, lock_path])


def crash():
    os._exit(70)  # without flushing the log


def apply_output_fault(message):
    """Return `message` as it reaches the log, or None if it is lost."""
    if FAULT == "lose_chunk" and "result 2/" in message:
        return None
    if FAULT == "truncate_chunk" and "result 2/" in message:
        return message[:300]
    if FAULT == "corrupt_chunk" and "result 1/" in message:
        return message.replace(" 7b", " ", 1)
    if FAULT == "lose_result" and "result " in message:
        return None
    return message[:MAX_MESSAGE_LENGTH]


def run_script(arguments, log):
    script_path, place_path = arguments.runScriptFile, arguments.localPlaceFile
    command = ["lune", "run", "tests/selftest/studio_host", script_path, place_path, FAULT]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as host:
        for line in host.stdout:
            event = json.loads(line)
            if event.get("isSessionStart") and FAULT in ("hang_in_test", "crash_in_test"):
                host.kill()
                (hang if FAULT == "hang_in_test" else crash)()
            if "message" in event and (message := apply_output_fault(event["message"])):
                log.write(f"{message}\r\n".encode())


def main():
    arguments = parse_arguments()
    if FAULT == "logged_out":
        hang()
    if FAULT == "exit_at_start" or arguments.outputFile.suffix != ".log":
        return 0
    source = arguments.runScriptFile.read_bytes()
    with arguments.outputFile.open("wb", buffering=BUFFER_SIZE) as log:
        log.write(source + b"\r\n")
        if not source.startswith(codecs.BOM_UTF8):
            run_script(arguments, log)
        if FAULT == "hang_on_quit" or not arguments.quitAfterExecution:
            hang()
        if FAULT == "crash_on_quit":
            crash()
    return 0


if __name__ == "__main__":
    sys.exit(main())
