"""`teeter preview`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..files import check_symlinks
from ..lab.trial import Trial
from ..model.character.moves import takes_flight
from ._shared import config_option, progress, require_lab
from ._trial import Finite, trial_from, trial_options

_GIF_HEIGHT, _CELL_HEIGHT = 360, 240  # pixels


@click.command()
@trial_options
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="preview.gif",
    show_default=True,
    help="A .gif plays in real time. A .png is a contact sheet.",
)
@click.option("--compare", is_flag=True, help="Show the stock and anatomical ragdolls together.")
@click.option(
    "--down",
    type=Finite(0.1, 10),
    help="Seconds to stay down after a fall.  [default: as the preset or the move says]",
)
@click.option(
    "--azimuth",
    type=Finite(-360, 360),
    help="Degrees around the character: 0 sees its face, 90 its right side.  "
    "[default: 55, or what suits the scene]",
)
@click.option(
    "--elevation", type=Finite(0, 89), default=14.0, show_default=True, help="Degrees above level."
)
@click.option(
    "--height",
    type=click.IntRange(200, 720),
    help=f"Of a picture, in pixels.  [default: {_GIF_HEIGHT}, or {_CELL_HEIGHT} on a sheet]",
)
@config_option
def preview(
    out: Path,
    compare: bool,
    down: float | None,
    azimuth: float | None,
    elevation: float,
    height: int | None,
    config_path: Path | None,
    **options: Any,
) -> None:
    """Draw a whole reaction: a stumble or a move, and any fall and get-up.

    MuJoCo moves the body, as an approximation of Roblox's physics.
    """
    kind = out.suffix.lower()
    if kind not in (".gif", ".png"):
        raise click.BadParameter(f"{out} must end in .gif or .png.", param_hint="--out")
    check_symlinks(out)
    require_lab("teeter preview", "mujoco", "numpy", "PIL")

    from ..config import load_config
    from ..lab.drawing import View
    from ..lab.physics import film, play

    trial = trial_from(load_config(config_path), **options)
    if down is not None:
        trial = _down_for(trial, down)
    trials = {"": trial}
    if compare:
        trials = {
            title: replace(trial, preset=replace(trial.preset, anatomical=anatomical))
            for title, anatomical in (("Stock", False), ("Anatomical", True))
        }

    if kind == ".gif":
        height = height or _GIF_HEIGHT
        write, width = film.write_gif, height * 4 // 3
    else:
        height = height or _CELL_HEIGHT
        write, width = film.write_sheet, height * 9 // 8

    azimuth = film.AZIMUTHS[trial.scene] if azimuth is None else azimuth
    with progress("Drawing"):
        clips = {title: play(each) for title, each in trials.items()}
        write(clips, View(azimuth, elevation, width, height), out)
    clip = [*clips.values()][-1]
    for cut in clip.cuts:
        click.echo(cut)
    outcome = clip.outcome
    summary = f"{outcome.verdict} after {outcome.seconds:.2f} s."
    if trial.reaction or trial.second:
        summary = outcome.sentence
    click.echo(f"{summary} Wrote {out} ({film.LABEL}).")


def _down_for(trial: Trial, seconds: float) -> Trial:
    """A move's own time down gives way too: 0 is the preset's."""
    trial = trial.with_impacts(
        lambda each: replace(each, stun_seconds=0.0) if each and takes_flight(each) else each
    )
    return replace(trial, preset=replace(trial.preset, ragdoll_duration=seconds))
