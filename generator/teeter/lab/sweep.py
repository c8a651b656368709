"""Outcome statistics over many seeds, from the generated code in the fastest machine present."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from math import inf

from ..config.error_messages import format_value
from ..errors import InputError
from ..limits import MAX_SCENE_SWEEP_SEEDS, MAX_SWEEP_SEEDS
from ..model.maths.clock import TICK_RATE, ticks_in
from ..model.surroundings.scenes import SceneName
from ..model.tuning.tunings import Preset
from ..parity import Machine, fastest_machine
from .scripted import batch, staging
from .scripted.walking import Walk
from .statistics import Median, wilson_interval
from .trial import LONGEST_SECONDS, NoVerdict

# One call's share of the work. Ctrl-C and progress wait for it, and its results are held at once.
_BATCH_SEEDS = 10_000
_BATCH_TICKS = 1_000_000
_SCENE_BATCH_TICKS = 20_000  # a tick that casts rays is that much slower
_REACH = 8.0  # standard errors that a median's window spans on either side

Progress = Callable[[int], None]


@dataclass(frozen=True, slots=True)
class SweepRow:
    """How one shove ends over a run of seeds. The fields are the keys of `teeter sweep --json`."""

    preset: str
    intensity: float
    input: str  # "none", "with" or "against"
    seeds: int
    fall_rate: float  # 0 to 1
    fall_rate_low: float  # its 95% Wilson interval
    fall_rate_high: float
    median_seconds: float
    median_steps: float
    median_distance: float  # studs from the start, in a straight line


def check_seed_count(seed_count: int, scene: SceneName) -> None:
    """Raise InputError unless a row of a sweep in `scene` may have `seed_count` seeds."""
    limit = MAX_SWEEP_SEEDS if scene == SceneName.FLAT else MAX_SCENE_SWEEP_SEEDS
    if not 1 <= seed_count <= limit:
        raise InputError(
            f"seeds = {format_value(seed_count)}: must be from 1 to {limit:,} in the {scene} scene"
        )


def open_machine(only: SceneName | None = None) -> Machine:
    """The machine for `measure`, to use in a `with` block. For flat ground it opens far sooner."""
    return fastest_machine([batch] if only == SceneName.FLAT else [batch, staging])


def measure(
    machine: Machine,
    name: str,
    preset: Preset,
    intensity: float,
    walk: Walk,
    seeds: range,
    progress: Progress = lambda _played: None,
    reach: float = _REACH,
    scene: SceneName = SceneName.FLAT,
) -> SweepRow:
    """Play consecutive seeds, one at least. Raises `NoVerdict` if any of them never ends."""
    seconds, steps, distance = Median(), Median(), Median(reach)
    seed, falls = seeds.start, 0
    while seed < seeds.stop:
        order = batch.Batch(
            preset,
            intensity,
            walk,
            first_seed=seed,
            seeds=min(seeds.stop - seed, _BATCH_SEEDS),
            budget=_BATCH_TICKS if scene == SceneName.FLAT else _SCENE_BATCH_TICKS,
            patience=ticks_in(LONGEST_SECONDS),
            shortest=distance.low,
            longest=distance.high,
        )
        if scene == SceneName.FLAT:
            tally = machine.call(batch.play, order)
        else:
            tally = machine.call(staging.play, order, scene)
        seed += tally.played
        if tally.endless:
            raise NoVerdict(f"seed {seed} of {format_value(name)} at intensity {intensity:g}")
        falls += tally.falls
        seconds.add(_occurrences(tally.by_ticks, TICK_RATE), 0, tally.played)
        steps.add(_occurrences(tally.by_steps, 1.0), 0, tally.played)
        distance.add(tally.distances, tally.shorter, tally.played)
        progress(tally.played)

    match seconds.value(), steps.value(), distance.value():
        case float(median_seconds), float(median_steps), float(median_distance):
            cell = name, intensity, walk.value, len(seeds)
            rates = falls / len(seeds), *wilson_interval(falls, len(seeds))
            return SweepRow(*cell, *rates, median_seconds, median_steps, median_distance)
    # A median left its window, against enormous odds: play the seeds again and keep everything.
    return measure(machine, name, preset, intensity, walk, seeds, reach=inf, scene=scene)


def _occurrences(counts: list[int], per_unit: float) -> dict[float, int]:
    return {index / per_unit: count for index, count in enumerate(counts) if count}


def sweep(
    presets: Mapping[str, Preset],
    intensities: Iterable[float],
    walks: Iterable[Walk],
    seeds: int,
    progress: Progress = lambda _played: None,
    endless: dict[str, NoVerdict] | None = None,
    scene: SceneName = SceneName.FLAT,
) -> list[SweepRow]:
    """Play seeds 0 to `seeds` - 1 for each preset, then each input, then each intensity.

    Given `endless`, a row that raises `NoVerdict` is left out, and its preset is noted there.
    """
    rows = []
    with open_machine(scene) as machine:
        for name, walk, intensity in product(presets, walks, intensities):
            try:
                row = measure(
                    machine,
                    name,
                    presets[name],
                    intensity,
                    walk,
                    range(seeds),
                    progress,
                    scene=scene,
                )
            except NoVerdict as error:
                if endless is None:
                    raise
                endless.setdefault(name, error)
            else:
                rows.append(row)
    return rows
