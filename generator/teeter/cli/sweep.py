"""`teeter sweep`."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import InputError
from ..lab.scripted.walking import Walk
from ..limits import MAX_SWEEP_SEEDS, MAX_SWEEP_VALUES
from ..model.surroundings.scenes import SceneName
from ._shared import check_plot, config_option, json_option, print_json, print_table, progress
from ._trial import INTENSITY, WALKS, in_scene, scene_option

if TYPE_CHECKING:
    from ..lab.sweep import SweepRow

_HEADINGS = ("Preset", "Input", "Intensity", "Falls", "95% interval", "Seconds", "Steps", "Studs")


def _check_value_count(
    _context: click.Context, _option: click.Parameter, values: Sequence[str]
) -> Sequence[str]:
    if len(values) > MAX_SWEEP_VALUES:
        raise click.BadParameter(f"{len(values):,} values: the limit is {MAX_SWEEP_VALUES:,}.")
    return values


def _intensities(context: click.Context, option: click.Parameter, lists: list[str]) -> list[float]:
    texts = ",".join(lists).split(",")
    _check_value_count(context, option, texts)
    return list(dict.fromkeys(INTENSITY.convert(text, option, context) for text in texts))


@click.command()
@click.option(
    "--preset",
    "names",
    multiple=True,
    callback=_check_value_count,
    help="Repeat it for several.  [default: all]",
)
@click.option(
    "--intensity",
    "intensities",
    multiple=True,
    default=["0.5,1,1.5,2"],
    show_default=True,
    metavar="A,B,...",
    callback=_intensities,
    help="How hard the shoves are.",
)
@click.option(
    "--input",
    "inputs",
    type=WALKS,
    multiple=True,
    callback=_check_value_count,
    default=[Walk.NONE.value],
    show_default=True,
    help="Hold the walk key with or against the lurch. Repeat it for several.",
)
@scene_option
@click.option(
    "--seeds",
    type=click.IntRange(1, MAX_SWEEP_SEEDS),
    default=2000,
    show_default=True,
    metavar="N",
    help="Stumbles in each row: seeds 0 to N - 1.",
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also draw the figures against intensity, as a PNG, SVG or PDF.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV and nothing else.")
@json_option
@config_option
def sweep(
    names: tuple[str, ...],
    intensities: list[float],
    inputs: tuple[str, ...],
    scene: SceneName,
    seeds: int,
    plot: Path | None,
    as_csv: bool,
    as_json: bool,
    config_path: Path | None,
) -> None:
    """Measure how often presets fall, and how they stumble."""
    from ..config import load_config
    from ..lab import sweep as lab
    from ..lab.trial import NoVerdict

    if as_csv and as_json:
        raise click.UsageError("--csv and --json both print the results: choose one.")
    lab.check_seed_count(seeds, scene)
    if plot:
        check_plot(plot)
    config = load_config(config_path)
    presets = {name: config.presets[name] for name in names or config.presets}
    walks = [Walk(text) for text in dict.fromkeys(inputs)]

    total = len(presets) * len(walks) * len(intensities) * seeds
    endless: dict[str, NoVerdict] = {}
    with progress(f"Playing {total:,} stumbles", total) as advance:
        rows = lab.sweep(presets, intensities, walks, seeds, advance, endless, scene)
    if not rows:
        raise InputError("\n".join(map(str, endless.values())))
    for error in endless.values():
        click.echo(f"Rows are left out, since {error}", err=True)

    if as_json:
        print_json([asdict(row) for row in rows])
    elif as_csv:
        click.echo(_as_csv(rows).encode(), nl=False)  # as bytes: UTF-8 and CRLF on every system
    else:
        print_table(_HEADINGS, map(_as_row, rows))
        each = f"{seeds:,} seeds{in_scene(scene)}"
        click.echo(f"\nEach row is {each}. Seconds, steps and studs are medians.")
    if plot:
        from ..lab.sweep_plot import save_plot

        save_plot(rows, plot)
        click.echo(f"Wrote {plot}.", err=True)


def _as_row(row: "SweepRow") -> tuple[str, ...]:
    return (
        row.preset,
        row.input,
        f"{row.intensity:g}",
        f"{row.fall_rate:.1%}",
        f"{row.fall_rate_low * 100:.1f}-{row.fall_rate_high:.1%}",
        f"{row.median_seconds:.2f}",
        f"{row.median_steps:g}",
        f"{row.median_distance:.1f}",
    )


def _as_csv(rows: list["SweepRow"]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(asdict(rows[0])))
    writer.writeheader()
    writer.writerows(asdict(row) | {"preset": _inert(row.preset)} for row in rows)
    return text.getvalue()


def _inert(name: str) -> str:
    """A name that a spreadsheet will show as text, rather than run as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
