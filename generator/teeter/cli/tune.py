"""`teeter tune`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import CheckFailed
from ..lab.scripted.walking import Walk
from ..model.surroundings.scenes import SceneName
from ._shared import config_option, json_option, print_json, progress
from ._trial import Finite, in_scene, input_option, intensity_option, preset_option, scene_option

if TYPE_CHECKING:
    from ..lab.tune import Solution


@click.command()
@preset_option
@click.option(
    "--vary", default="StartBalance", show_default=True, metavar="FIELD", help="The field to solve."
)
@click.option(
    "--fall-rate", "goal", type=Finite(0, 1), required=True, help="The goal: 0.3 means 30%."
)
@intensity_option
@input_option
@scene_option
@click.option("--write", is_flag=True, help="Save the value, keeping the file's comments.")
@json_option
@config_option
def tune(
    preset: str,
    vary: str,
    goal: float,
    intensity: float,
    walk: str,
    scene: SceneName,
    write: bool,
    as_json: bool,
    config_path: Path | None,
) -> None:
    """Solve one field of a preset for a fall rate.

    A goal that the field cannot reach exits with 1, and nothing is written.
    """
    from ..config import PRESETS, find_field, load_config, set_fields
    from ..config.error_messages import format_value
    from ..lab import tune as lab

    config = load_config(config_path)
    tuning, field = config.presets[preset], find_field(PRESETS.record, vary)
    with progress(f"Solving {field.key}"):
        solution = lab.tune(preset, tuning, field, goal, intensity, Walk(walk), scene)
    row, reached = solution.confirmed, solution.limits is None

    saved = None
    if write and reached:
        saved = set_fields(config.path, PRESETS, preset, {field.key: solution.value}).path
    if as_json:
        answer = {"field": field.key, "value": solution.value, "fall_rate": row.fall_rate}
        print_json(answer | {"reached": reached})
    if not reached:
        raise CheckFailed(_out_of_reach(solution, field.key, goal, write))
    if not as_json:
        click.echo(
            f"{field.key} = {format_value(solution.value)} "
            f"(was {format_value(getattr(tuning, field.name))})\n"
            f"{preset} then falls {row.fall_rate:.1%} of the time at intensity {intensity:g}"
            f"{in_scene(scene)} ({row.fall_rate_low:.1%} to {row.fall_rate_high:.1%} "
            f"on {row.seeds:,} fresh seeds).\n"
            + (f"Wrote {saved}." if saved else "Add --write to save it.")
        )


def _out_of_reach(solution: "Solution", key: str, goal: float, write: bool) -> str:
    from ..config.error_messages import format_value

    assert solution.limits
    row, (lowest, highest) = solution.confirmed, solution.limits
    lines = [f"{row.preset} cannot fall {goal * 100:g}% of the time by {key} alone."]
    if lowest.fall_rate == highest.fall_rate:
        lines.append(
            f"At intensity {row.intensity:g} with --input {row.input}, it falls "
            f"{row.fall_rate:.1%} of the time whatever {key} is."
        )
    else:
        lines.append(
            f"At intensity {row.intensity:g}, it reaches from {lowest.fall_rate:.1%} "
            f"({key} = {format_value(lowest.value)}) to {highest.fall_rate:.1%} "
            f"({key} = {format_value(highest.value)})."
        )
        if lowest.fall_rate < goal < highest.fall_rate:
            lines.append(
                f"The rate jumps past the goal. The nearest is {row.fall_rate:.1%} "
                f"({key} = {format_value(solution.value)})."
            )
    lines.append("Try another --vary or --intensity." + (" Nothing was written." if write else ""))
    return "\n".join(lines)
