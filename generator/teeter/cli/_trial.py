"""The options that describe one reaction, which several commands share."""

from collections.abc import Callable
from math import isfinite
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..lab.kinematics import STRUCK_JOINTS, Rig
from ..lab.scripted.walking import Walk
from ..lab.trial import LATEST_SECOND_HIT, SecondHit, Trial
from ..limits import MAX_DIRECTION_COMPONENT, MAX_SEED
from ..model.rules.shove import MAX_INTENSITY
from ..model.surroundings.scenes import SceneName
from ..negative_zero import normalize_zero

if TYPE_CHECKING:
    from ..config import Config

_Command = TypeVar("_Command", bound=Callable[..., None])


class Finite(click.FloatRange):
    """A range that also refuses NaN and infinity."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return normalize_zero(number)


def _direction(_context: click.Context, _option: click.Parameter, text: str) -> tuple[float, float]:
    try:
        x, z = map(float, text.split(","))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not two numbers, as in 0,-1.") from None
    if not (isfinite(x) and isfinite(z)):
        raise click.BadParameter(f"{text!r} is not finite.")
    if max(abs(x), abs(z)) > MAX_DIRECTION_COMPONENT:
        raise click.BadParameter(
            f"X and Z must be from {-MAX_DIRECTION_COMPONENT:,} to {MAX_DIRECTION_COMPONENT:,}."
        )
    return normalize_zero(x), normalize_zero(z)


INTENSITY = Finite(0, MAX_INTENSITY)
WALKS = click.Choice([walk.value for walk in Walk], case_sensitive=False)

preset_option = click.option(
    "--preset", default="Default", show_default=True, help="The preset's name."
)
intensity_option = click.option(
    "--intensity", type=INTENSITY, default=1.0, show_default=True, help="How hard the shove is."
)
input_option = click.option(
    "--input",
    "walk",
    type=WALKS,
    default=Walk.NONE.value,
    show_default=True,
    help="Hold the walk key with or against the lurch.",
)
scene_option = click.option(
    "--scene",
    type=click.Choice([scene.value for scene in SceneName], case_sensitive=False),
    default=SceneName.FLAT.value,
    show_default=True,
    callback=lambda _context, _option, name: SceneName(name),
    help="What it is shoved toward.",
)

_OPTIONS = [
    preset_option,
    intensity_option,
    click.option(
        "--seed",
        type=click.IntRange(-MAX_SEED, MAX_SEED),
        default=0,
        show_default=True,
        help="Decides the luck.",
    ),
    click.option(
        "--direction",
        default="0,-1",
        show_default=True,
        metavar="X,Z",
        callback=_direction,
        help="Of the shove. The character faces 0,-1, and 1,0 is to its right.",
    ),
    input_option,
    scene_option,
    click.option("--impact", help="Add this impact's flinch. A move takes the shove's place."),
    click.option(
        "--second-hit",
        type=Finite(0, LATEST_SECOND_HIT),
        metavar="SECONDS",
        help="Hit it again, this long after the first hit.",
    ),
    click.option("--second-impact", metavar="IMPACT", help="Of that hit.  [default: as --impact]"),
    click.option(
        "--part",
        type=click.Choice(list(STRUCK_JOINTS), case_sensitive=False),
        default="UpperTorso",
        show_default=True,
        metavar="PART",
        help="The part that the impact strikes. On R6 its own names work too, such as 'Left Leg'.",
    ),
    click.option(
        "--rig",
        type=click.Choice([rig.value for rig in Rig], case_sensitive=False),
        default=Rig.R15.value,
        show_default=True,
        metavar="[R15|R6]",
        help="The kind of character. The outcome stays the same.",
    ),
]


def in_scene(scene: SceneName) -> str:
    """Words to follow a figure. Flat ground goes without saying."""
    return "" if scene == SceneName.FLAT else f" in the {scene} scene"


def trial_options(command: _Command) -> _Command:
    """Add the options whose values `trial_from` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def trial_from(
    config: "Config",
    *,
    preset: str,
    intensity: float,
    seed: int,
    direction: tuple[float, float],
    walk: str,
    scene: SceneName,
    impact: str | None,
    second_hit: float | None,
    second_impact: str | None,
    part: str,
    rig: str,
) -> Trial:
    """The reaction that those options describe."""
    if second_impact is not None and second_hit is None:
        raise click.UsageError("--second-impact needs a time: add one, as in --second-hit 0.3.")
    if rig == Rig.R15 and part not in Rig.R15.parts:
        raise click.BadParameter(f"{part!r} is a part of R6: add --rig R6.", param_hint="--part")
    first = None if impact is None else config.impacts[impact]
    second = first if second_impact is None else config.impacts[second_impact]
    return Trial(
        preset=config.presets[preset],
        intensity=intensity,
        seed=seed,
        direction=direction,
        walk=Walk(walk),
        impact=first,
        limb=STRUCK_JOINTS[part],
        rig=Rig(rig),
        second=None if second_hit is None else SecondHit(second_hit, second),
    ).in_scene(scene)
