"""`teeter selftest`: check the package on Roblox Studio or on r-engine."""

from functools import partial
from pathlib import Path
from typing import get_args

import click

from ..errors import CheckFailed
from ._shared import config_option, json_option, print_json, progress


@click.command()
@click.option(
    "--engine",
    "engine_name",
    type=click.Choice(["studio", "r-engine"]),
    help="The engine to run on.  [default: whichever is installed, Studio first]",
)
@click.option(
    "--only",
    "filters",
    metavar="TEXT",
    multiple=True,
    help="Run only the checks whose names contain TEXT, ignoring case. Repeat it to add more.",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.IntRange(min=1, max=86_400),
    default=1800,
    show_default=True,
    help="Kill the engine and fail if it runs for longer than this.",
)
@config_option
@json_option
def selftest(
    engine_name: str | None,
    filters: tuple[str, ...],
    timeout: int,
    config_path: Path | None,
    as_json: bool,
) -> None:
    """Build the self-test place, run it with two clients, and print the table of results.

    Exits with 1 if a row fails, or if the engine crashes, hangs or loses output. Studio must be
    logged in, and needs Rojo on PATH to build the place file.
    """
    from ..config import describe_source, load_config
    from ..selftest.result import Status
    from ..selftest.run import run_self_test, select_engine

    for text in filters:
        if not (text.strip() and text.isprintable()):
            message = f"{text!r} is blank or unprintable. Give part of a name, such as Reactions."
            raise click.BadParameter(message, param_hint="--only")
    config, engine = load_config(config_path), select_engine(engine_name)
    print_progress = partial(click.echo, err=True)
    print_progress(describe_source(config))
    with progress(f"Running the self-test on {engine.name}"):
        report = run_self_test(config, engine, filters, timeout, print_progress)

    failed_count = report.count_rows("FAIL")
    if as_json:
        totals = {status: report.count_rows(status) for status in get_args(Status)}
        fields = report.model_dump(exclude={"selected_count", "text"})
        print_json({"passed": not failed_count, "engine": engine.name, "totals": totals, **fields})
    else:
        click.echo(report.text)
    if failed_count:
        raise CheckFailed(
            f"{failed_count} of {len(report.rows)} rows failed. "
            "docs/reference/self-test.md says what each failure means."
        )
