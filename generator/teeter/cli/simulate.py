"""`teeter simulate`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from ._shared import config_option, json_option, print_json
from ._trial import trial_from, trial_options


@click.command()
@trial_options
@click.option("--frames", is_flag=True, help="With --json, add the pose on every tick.")
@json_option
@config_option
def simulate(frames: bool, as_json: bool, config_path: Path | None, **options: Any) -> None:
    """Play one reaction, and say how it ends."""
    from ..config import load_config
    from ..lab.simulate import figures
    from ..lab.simulate import simulate as play

    if frames and not as_json:
        raise click.UsageError("--frames is part of the JSON document: add --json.")
    trial = trial_from(load_config(config_path), **options)
    outcome = figures(trial)
    if trial.second and not outcome.follow_up:
        raise InputError(
            f"the body is limp from {outcome.seconds:.2f} s, and simulate has no physics to move "
            "it. Give an earlier --second-hit, or use `teeter preview`."
        )
    if not as_json:
        click.echo(outcome.sentence)
        return

    document: dict[str, object] = {
        "outcome": outcome.verdict,
        "seconds": outcome.seconds,
        "steps": outcome.steps,
        "distance": outcome.distance,
    }
    if outcome.height:
        document["height"] = outcome.height
    if outcome.follow_up:
        document["second_hit"] = asdict(outcome.follow_up)
    if frames:
        document["frames"] = [
            {"t": m.t, "state": m.state.name.title(), "root": m.root, "joints": m.joints}
            for m in play(trial).moments
        ]
    print_json(document)
