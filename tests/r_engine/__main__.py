"""`python -m tests.r_engine FILE [TEXT]` runs the cases whose names contain TEXT, with output."""

import sys
from pathlib import Path

from tests.r_engine.runner import (
    CASES_DIRECTORY,
    find_failures,
    format_output,
    read_case_names,
    run_case,
)


def main(file, text=""):
    path = Path(file) if file.endswith(".luau") else CASES_DIRECTORY / f"{file}.luau"
    names = [name for name in read_case_names(path) if text in name]
    if not names:
        return f'{path} has no case whose name contains "{text}".'
    failure_count = 0
    for name in names:
        result = run_case(path, name)
        failures = find_failures(result)
        failure_count += bool(failures)
        print(format_output(result), *failures, sep="\n")
        print("FAIL" if failures else "ok  ", name, flush=True)
    return 1 if failure_count else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
