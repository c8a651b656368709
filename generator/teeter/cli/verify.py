"""`teeter verify`: prove that the generated package behaves like the Python model."""

from dataclasses import asdict
from pathlib import Path

import click

from ..limits import MAX_VERIFY_SEEDS
from ._shared import config_option, json_option, out_option, print_json, print_table, progress


@click.command()
@out_option
@click.option(
    "--seeds",
    type=click.IntRange(1, MAX_VERIFY_SEEDS),
    help="How many seeded scenarios to run, at least.  [default: 1000]",
)
@config_option
@json_option
def verify(out: Path, seeds: int | None, config_path: Path | None, as_json: bool) -> None:
    """Check that the package is up to date, and computes the same bits as the Python model.

    Seeded scenarios run with every tuning, yours too: in Python, in Lua 5.1 and, if `lune` is on
    PATH, in the package's own files, interpreted and native.
    """
    from ..config import load_config
    from ..errors import CheckFailed
    from ..package import check_output, render_package
    from ..parity import DEFAULT_SEEDS, check_parity, count_runs, full_plan

    config = load_config(config_path)
    package = render_package(config)
    try:
        check_output(out, package)
    except CheckFailed:
        if as_json:
            print_json({"drift": True, "runtimes": [], "skipped": [], "failures": []})
        raise
    on_disk = {name: (out / name).read_bytes() for name in package}
    plan = full_plan(config, seeds or DEFAULT_SEEDS)
    with progress("Replaying scenarios", count_runs(plan)) as advance:
        report = check_parity(plan, on_disk, advance)

    runtimes = [
        {"name": name, "scenarios": runs, "mismatches": len(report.mismatches_in(name))}
        for name, runs in report.scenarios.items()
    ]
    if as_json:
        skipped = [{"name": name, "reason": reason} for name, reason in report.skipped.items()]
        failures = [asdict(mismatch) for mismatch in report.mismatches]
        print_json({"drift": False, "runtimes": runtimes, "skipped": skipped, "failures": failures})
    else:
        rows = ([str(cell) for cell in runtime.values()] for runtime in runtimes)
        print_table(["Runtime", "Scenarios", "Mismatches"], rows)
        for name, reason in report.skipped.items():
            click.echo(f"{name} did not run: {reason}")
        if not report.mismatches:
            click.echo(f"All {report.values:,} values match bit for bit.")
    report.require_parity()
