"""Loads fight scripts: timed hits to simulate against a poise profile or a character."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Annotated, Any

from ..model.tuning.settings import Settings
from ..model.tuning.tunings import Knob
from .error_messages import normalize_key
from .fields import find_field
from .project import Config
from .toml_source import parse_toml, read_source
from .tuning_types import IMPACTS, POISE
from .validator import Validator


@dataclass(frozen=True, slots=True)
class Hit:
    """One hit in a script."""

    at: Annotated[float, Knob("Hit", 0.0, 1e6, "s")]
    """When it lands."""
    damage: Annotated[float | None, Knob("Hit", 0.0, 1e9, "poise")] = None
    """Its poise damage, before hyper armor. A hit needs this, an impact, or both."""
    hyper_armor: bool = False
    """Whether the victim has hyper armor as it lands."""
    impact: str | None = None
    """The name of its impact. With any, the script is played on a whole character."""


@dataclass(frozen=True, slots=True)
class Script:
    """A whole fight."""

    hits: list[Hit]
    """In any order. Those at one time land in the order of the file."""
    poise: str = POISE.default
    """The victim's poise profile."""
    weight: Annotated[float, Knob("Victim", 0.1, 1000.0)] = Settings().weight
    """The victim's Weight, in a script with impacts."""
    max_combo_seconds: Annotated[float, Knob("Victim", 0.1, inf, "s")] = (
        Settings().max_combo_seconds
    )
    """The game's MaxComboSeconds, likewise."""

    @property
    def has_impacts(self) -> bool:
        """Whether any hit names an impact, which requires a character rather than only a pool."""
        return any(hit.impact for hit in self.hits)


class _ScriptValidator(Validator):
    def validate_fields(
        self, path: str, table: Mapping[str, Any], record: type, extra_keys: Iterable[str] = ()
    ) -> dict[str, Any]:
        values = super().validate_fields(path, table, record, extra_keys)
        if record is Hit and not {"damage", "impact"} & {normalize_key(key) for key in table}:
            allowed = find_field(Hit, "damage").allowed
            self.error_messages.append(
                f"{path}.damage is missing: must be {allowed}, or give an impact"
            )
        return values


def load_script(path: Path, config: Config) -> Script:
    """Load the fight script at `path`, resolving names in `config`. Raises `ConfigError`."""
    document = parse_toml(read_source(path).text, path)
    validator = _ScriptValidator(path)
    validator.validate_format(document)
    validator.reference_targets["poise"] = (POISE.noun, config.poise)
    validator.reference_targets["impact"] = (IMPACTS.noun, config.impacts)
    values = validator.validate_fields("", document, Script, extra_keys=["format"])
    validator.raise_errors()
    return Script(**values)
