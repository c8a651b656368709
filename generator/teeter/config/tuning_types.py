"""The three tuning types (presets, poise profiles and impacts) and their built-in tunings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..model.tuning.checks import Conflict, preset_conflict
from ..model.tuning.tunings import Impact, PoiseProfile, Preset
from .error_messages import ConfigError, format_unknown_name

MAX_TUNINGS = 1000  # per tuning type in a file

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class TuningType(Generic[T]):
    """The metadata of one tuning type."""

    section: str  # in teeter.toml
    noun: str  # in messages
    record: type[T]
    default: str  # the built-in that a new tuning extends by default
    built_in: Mapping[str, T]
    find_conflict: Callable[[T], Conflict | None] = lambda _tuning: None


PRESETS = TuningType(
    "presets",
    "preset",
    Preset,
    "Default",
    {
        "Default": Preset(),
        "Light": Preset(
            start_balance=0.78,
            balance_drain=0.12,
            lurch_speed=9.0,
            misstep_chance=0.2,
            max_duration=3.5,
        ),
        "Heavy": Preset(
            start_balance=0.45,
            balance_drain=0.2,
            lurch_speed=22.0,
            max_walk_speed=28.0,
            min_duration=0.3,
            step_momentum_keep=0.78,
            misstep_chance=0.5,
            max_lean=0.75,
            ragdoll_duration=4.5,
        ),
        "Drunk": Preset(
            start_balance=0.65,
            balance_drain=0.05,
            lurch_speed=7.0,
            step_interval=0.45,
            step_momentum_keep=0.8,
            stutter_chance=0.7,
            misstep_chance=0.4,
            recover_speed=1.5,
            max_duration=12.0,
            muscle_strength=0.2,
        ),
    },
    preset_conflict,
)

POISE = TuningType("poise", "poise profile", PoiseProfile, "Default", {"Default": PoiseProfile()})

IMPACTS = TuningType(
    "impacts",
    "impact",
    Impact,
    "Melee",
    # Overshoot is the same on every break from a full pool, so the poise damage of each weapon is
    # chosen to land in the default Stagger tier: 15 to 40 past a pool of 100.
    {
        "Bullet": Impact(
            poise_damage=19.5,
            push=0.5,
            snap=1.5,
            twist=0.6,
            weakening=0.8,
            spread=1.0,
            recovery_seconds=0.25,
            pain=0.25,
            injury=0.1,
        ),
        "Arrow": Impact(
            poise_damage=44.0,
            push=0.6,
            snap=1.2,
            twist=0.7,
            weakening=0.8,
            spread=1.0,
            recovery_seconds=1.2,
            pain=0.4,
            injury=0.35,
        ),
        "Melee": Impact(),
        "Shotgun": Impact(
            poise_damage=65.0,
            push=1.5,
            snap=1.6,
            twist=0.8,
            weakening=0.85,
            spread=3.0,
            recovery_seconds=1.1,
            pain=0.45,
            injury=0.2,
        ),
        "Explosion": Impact(
            poise_damage=150.0,
            push=2.5,
            lift=35.0,
            snap=2.0,
            twist=0.5,
            weakening=1.0,
            spread=15.0,
            recovery_seconds=2.0,
            pain=0.6,
            injury=0.15,
        ),
    },
)

TUNING_TYPES: tuple[TuningType[Any], ...] = (PRESETS, POISE, IMPACTS)


def get_tuning_type(tuning: T) -> TuningType[T]:
    """Return the tuning type of which `tuning` is an instance."""
    return next(
        tuning_type for tuning_type in TUNING_TYPES if isinstance(tuning, tuning_type.record)
    )


class Tunings(Mapping[str, T]):
    """The tunings of one type by name, built-ins first. An unknown name raises `ConfigError`."""

    def __init__(
        self,
        tuning_type: TuningType[T],
        by_name: Mapping[str, T],
        note: str = "",
        parents: Mapping[str, str | None] | None = None,
    ) -> None:
        self.kind = tuning_type
        self.error_note = note  # appended to the error for an unknown name
        self._by_name = dict(by_name)
        self._parents = parents or {}

    def get_ancestors(self, name: str) -> list[str]:
        """Return the `extends` chain of the tuning `name`, from its parent to a built-in."""
        names = [name]
        while parent := self._parents.get(names[-1]):
            names.append(parent)
        return names[1:]

    def __getitem__(self, name: str) -> T:
        if name not in self._by_name:
            raise _UnknownNameError(
                [append_error_note(format_unknown_name(self.kind.noun, name, self), self)]
            )
        return self._by_name[name]

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __repr__(self) -> str:
        return f"<{self.kind.section}: {', '.join(self)}>"


def append_error_note(message: str, names: Iterable[str]) -> str:
    """Return `message` followed by the `error_note` of `names`, if it has one."""
    return (
        f"{message}. {names.error_note}"
        if isinstance(names, Tunings) and names.error_note
        else message
    )


class _UnknownNameError(ConfigError, KeyError):
    """A `ConfigError` that is also the `KeyError` that `Mapping` requires, printed unquoted."""

    __str__ = Exception.__str__
