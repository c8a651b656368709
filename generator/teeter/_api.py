"""The public Python API: it checks its arguments, and then calls the lab as the commands do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from numbers import Integral, Real
from typing import Literal

from .config import PRESETS, Config, apply_changes, load_config
from .config.error_messages import format_value
from .errors import InputError
from .lab import sweep as sweeping
from .lab.kinematics import Rig
from .lab.scripted.walking import Walk
from .lab.sweep import SweepRow
from .lab.trial import Trial, outcome_of
from .limits import MAX_SEED, MAX_SWEEP_VALUES
from .model.rules.shove import MAX_INTENSITY
from .model.surroundings.scenes import SceneName
from .model.tuning.tunings import Preset
from .negative_zero import normalize_zero

__all__ = ["Config", "InputError", "Reaction", "SweepRow", "load_config", "simulate", "sweep"]

_Input = Literal["none", "with", "against"]
_Scene = Literal["flat", "ledge", "stairs", "stairs-rail", "hurdle", "wall"]


@dataclass(frozen=True, slots=True)
class Reaction:
    """One stumble, up to its verdict. The fields are the keys of `teeter simulate --json`."""

    outcome: Literal["Recovered", "Fell"]
    seconds: float
    steps: int
    distance: float  # studs from the start, in a straight line


def simulate(
    preset: str = "Default",
    *,
    intensity: float = 1.0,
    seed: int = 0,
    input: _Input = "none",
    rig: Literal["R15", "R6"] = "R15",
    scene: _Scene = "flat",
    changes: Mapping[str, float | bool] | None = None,
    config: Config | None = None,
) -> Reaction:
    """Play one shove from behind, toward the obstacle of any `scene`.

    `changes` tries other values of the preset's fields, as in `{"MisstepChance": 0.8}`. Without
    `config`, the tunings are those of `load_config()`. Raises `InputError` on a wrong argument.
    A seed ends the same way on either `rig`.
    """
    [tuning] = _presets(config, str(preset), changes).values()
    trial = Trial(
        tuning, _intensity(intensity), _validate_seed(seed), walk=_walk(input), rig=_rig(rig)
    )
    outcome = outcome_of(trial.in_scene(_scene(scene)))
    return Reaction(outcome.verdict, outcome.seconds, outcome.steps, outcome.distance)


def sweep(
    preset: str | Iterable[str] | None = None,
    *,
    intensity: float | Iterable[float] = (0.5, 1.0, 1.5, 2.0),
    seeds: int = 2000,
    input: _Input | Iterable[_Input] = "none",
    scene: _Scene = "flat",
    changes: Mapping[str, float | bool] | None = None,
    config: Config | None = None,
) -> list[SweepRow]:
    """Measure seeds 0 to `seeds` - 1 for each preset, then each input, then each intensity.

    Those three take one value or several, and no preset means all. The rest is as for `simulate`.
    """
    sweeping.check_seed_count(_whole("seeds", seeds), _scene(scene))
    intensities = [_intensity(each) for each in _to_list("intensity", intensity)]
    walks = [_walk(each) for each in _to_list("input", input)]
    presets = _presets(config, preset, changes)
    return sweeping.sweep(presets, intensities, walks, int(seeds), scene=_scene(scene))


def _to_list(name: str, argument: object) -> list[object]:
    """Return the values of the argument `name`, which is one value or an iterable of values."""
    if not isinstance(argument, Iterable) or isinstance(argument, str):
        return [argument]
    values = list(islice(argument, MAX_SWEEP_VALUES + 1))
    if len(values) > MAX_SWEEP_VALUES:
        raise InputError(f"{name} has too many values: the limit is {MAX_SWEEP_VALUES:,}")
    return values


def _presets(config: object, names: object, changes: object) -> dict[str, Preset]:
    config = load_config() if config is None else config
    if not isinstance(config, Config):
        raise InputError(f"config = {config!r}: must be what load_config returns")
    if not isinstance(changes, Mapping | None):
        raise InputError(f'changes = {changes!r}: must be a dict, such as {{"LurchSpeed": 20}}')
    table = {str(key): _plain(value) for key, value in (changes or {}).items()}
    chosen = config.presets if names is None else map(str, _to_list("preset", names))
    return {name: apply_changes(PRESETS, config.presets[name], table) for name in chosen}


def _plain(value: object) -> object:
    """Any kind of number, such as numpy's, as a float."""
    if not isinstance(value, Real) or isinstance(value, bool):
        return value
    try:
        return normalize_zero(float(value))
    except OverflowError:
        return value  # too large for a float, which the caller's check refuses


def _intensity(value: object) -> float:
    number = _plain(value)
    if not isinstance(number, float) or not 0 <= number <= MAX_INTENSITY:
        allowed = f"a finite number from 0 to {MAX_INTENSITY:g}"
        raise InputError(f"intensity = {format_value(value)}: must be {allowed}")
    return number


def _whole(name: str, value: object) -> int:
    if not isinstance(value, Integral):
        raise InputError(f"{name} = {value!r}: must be a whole number")
    return int(value)


def _validate_seed(value: object) -> int:
    seed = _whole("seed", value)
    if abs(seed) > MAX_SEED:
        raise InputError(f"seed = {format_value(seed)}: must be from {-MAX_SEED} to {MAX_SEED}")
    return seed


def _rig(value: object) -> Rig:
    if value not in list(Rig):
        raise InputError(f'rig = {value!r}: must be "R15" or "R6"')
    return Rig(str(value))


def _scene(value: object) -> SceneName:
    if not isinstance(value, str) or value not in list(SceneName):
        names = ", ".join(f'"{name}"' for name in SceneName)
        raise InputError(f"scene = {value!r}: must be one of {names}")
    return SceneName(value)


def _walk(value: object) -> Walk:
    if value not in list(Walk):
        raise InputError(f'input = {value!r}: must be "none", "with" or "against"')
    return Walk(str(value))
