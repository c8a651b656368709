"""Builds the context of the templates in `_Internal/Tuning`."""

from dataclasses import dataclass
from typing import Any

from ..compiler import to_pascal_case
from ..config import Config, Field, Tunings, TuningType, get_fields, luau
from ..config.fields import MAX_NAME_LENGTH, NAME, diff_fields
from ..model.tuning.settings import Settings
from ..model.tuning.tunings import Tier


@dataclass(frozen=True, slots=True)
class _RecordSource:
    """One declared record, as Luau text."""

    name: str
    fields: str  # the list that the validator reads
    properties: list[tuple[str, str]]  # of the overrides type: description and declaration


@dataclass(frozen=True, slots=True)
class _TuningSetSource:
    """The tunings of one type, as Luau text."""

    record: str
    kind: TuningType[Any]
    keys: list[str]
    table: str  # each tuning by name, as its differences from the declared defaults


def build_tuning_context(config: Config) -> dict[str, Any]:
    """Return the template variables for `config`, under the key `tuning`."""
    tuning_sets: list[Tunings[Any]] = [config.presets, config.poise, config.impacts]
    records: list[type] = [Tier, *(tunings.kind.record for tunings in tuning_sets), Settings]
    return {
        "tuning": {
            "records": [_render_record(record) for record in records],
            "defined": [_render_tuning_set(tunings) for tunings in tuning_sets],
            "max_name_length": MAX_NAME_LENGTH,
            "name_allowed": luau.format_literal(NAME.allowed),
        }
    }


def _render_record(record: type) -> _RecordSource:
    fields = get_fields(record)
    properties = [
        (field.description, f"{field.key}: {_format_luau_type(field)}") for field in fields
    ]
    return _RecordSource(
        record.__name__,
        luau.format_literal([_build_field_entry(field) for field in fields]),
        properties,
    )


def _build_field_entry(field: Field) -> dict[str, Any]:
    has_bounds = field.shape in ("number", "list")
    return {
        "Key": field.key,
        "Shape": field.shape,
        "Allowed": field.allowed,
        "Default": field.default,
        "Required": field.required or None,
        "Low": field.low if has_bounds else None,
        "High": field.high if has_bounds else None,
        "Choices": field.choices or None,
        "Side": field.group if field.group in ("Server", "Client") else None,
    }


def _get_luau_module_name(declared_type: type) -> str:
    return to_pascal_case(declared_type.__module__.rpartition(".")[2])


def _format_luau_type(field: Field) -> str:
    luau_type = {
        "text": "string",
        # Luau's old solver widens a string in a nested table, and would then refuse a right one.
        "choice": f"({_get_luau_module_name(field.type)}.{field.type.__name__} | string)",
        "list": f"{{ {field.type.__name__}Overrides }}",
    }.get(field.shape, field.shape)
    return luau_type if field.required else f"{luau_type}?"


def _render_tuning_set(tunings: Tunings[Any]) -> _TuningSetSource:
    record = tunings.kind.record
    table = {name: diff_fields(tuning, record()) for name, tuning in tunings.items()}
    keys = [luau.format_key(name) for name in tunings]
    return _TuningSetSource(record.__name__, tunings.kind, keys, luau.format_literal(table))
