"""Validates TOML tables against the declared fields, and collects all errors."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import pydantic

from ..negative_zero import normalize_zero
from .error_messages import (
    ConfigError,
    format_unknown_name,
    format_value,
    format_value_error,
    join_key_path,
    normalize_key,
    suggest_name,
)
from .fields import Field, get_fields
from .tuning_types import TuningType, append_error_note

FORMAT = 1

T = TypeVar("T")

# Name suggestions dominate validation time, so they stop after this many errors.
_MAX_SUGGESTIONS = 100


class Validator:
    """Each `validate_` method returns the valid data, and appends errors to `error_messages`."""

    def __init__(self, source: object = None) -> None:
        self.source = source
        self.error_messages: list[str] = []
        self.reference_targets: dict[str, tuple[str, Collection[str]]] = {}
        """For each key of a field that references a tuning: the type's noun and the valid names."""

    def add_error(self, path: str, value: object, hint: str) -> None:
        """Record that `value` at `path` is invalid. `hint` describes the valid values."""
        self.error_messages.append(format_value_error(path, value, hint))

    def raise_errors(self) -> None:
        """Raise one `ConfigError` with all recorded errors, if there are any."""
        if self.error_messages:
            raise ConfigError(self.error_messages, self.source)

    def validate_format(self, document: dict[str, Any]) -> None:
        """Validate the `format` key of `document`. Raise immediately if the format is newer."""
        for key, value in document.items():
            if normalize_key(key) != "format":
                continue
            if type(value) not in (int, float) or not value >= FORMAT:
                self.add_error(key, value, f"must be {FORMAT}")
            elif value > FORMAT:
                self.add_error(key, value, f"this Teeter reads format {FORMAT}; upgrade Teeter")
                self.raise_errors()

    def validate_table(self, path: str, value: object) -> dict[str, Any]:
        """Return `value` if it is a table. Otherwise record an error and return an empty table."""
        if isinstance(value, dict):
            return value
        self.add_error(path, value, "must be a table")
        return {}

    def validate_keys(
        self, path: str, table: Mapping[str, Any], keys: Iterable[str]
    ) -> dict[str, str]:
        """Return the spelling in `table` of each of `keys`. Record unknown and duplicate keys."""
        keys_by_normalized = {normalize_key(key): key for key in keys}
        spellings: dict[str, str] = {}
        for written_key in sorted(table):
            key = keys_by_normalized.get(normalize_key(written_key))
            if key is None:
                hint = (
                    f"; {suggest_name(written_key, keys_by_normalized.values())}"
                    if self._should_suggest
                    else ""
                )
                self.add_error(
                    join_key_path(path, written_key), table[written_key], f"unknown key{hint}"
                )
            elif key in spellings:
                hint = f"the same key as {format_value(spellings[key])}; keep one of them"
                self.add_error(join_key_path(path, written_key), table[written_key], hint)
            else:
                spellings[key] = written_key
        return spellings

    def validate_fields(
        self, path: str, table: Mapping[str, Any], record: type, extra_keys: Iterable[str] = ()
    ) -> dict[str, Any]:
        """Return the valid fields of `table` by Python name. `extra_keys` are also accepted."""
        fields = get_fields(record)
        spellings = self.validate_keys(path, table, [*(field.key for field in fields), *extra_keys])
        values = {}
        for field in fields:
            if field.key in spellings:
                written_key = spellings[field.key]
                value = self._validate_value(
                    join_key_path(path, written_key), table[written_key], field
                )
                if value is not None:
                    values[field.name] = value
            elif field.required:
                self.error_messages.append(
                    f"{join_key_path(path, field.key)} is missing: must be {field.allowed}"
                )
        return values

    def validate_tuning(
        self,
        path: str,
        table: Mapping[str, Any],
        tuning_type: TuningType[T],
        base: T,
        extra_keys: Iterable[str] = (),
    ) -> T:
        """Return `base` with the fields of `table` applied, or `base` itself on any error."""
        initial_error_count = len(self.error_messages)
        changes = self.validate_fields(path, table, tuning_type.record, extra_keys)
        tuning: T = replace(base, **changes)  # type: ignore[type-var]
        conflict = (
            tuning_type.find_conflict(tuning)
            if len(self.error_messages) == initial_error_count
            else None
        )
        if conflict:
            value = {
                field.key: getattr(tuning, field.name) for field in get_fields(tuning_type.record)
            }
            other = f"{conflict.other_key}, which is {format_value(value[conflict.other_key])}"
            self.add_error(
                join_key_path(path, conflict.key), value[conflict.key], f"{conflict.rule} {other}"
            )
        return tuning if len(self.error_messages) == initial_error_count else base

    def validate_reference(self, path: str, name: str, noun: str, names: Collection[str]) -> bool:
        """Return whether `name` is in `names`. Record an error at `path` if it is not."""
        if name not in names:
            hint = (
                format_unknown_name(noun, name, names)
                if self._should_suggest
                else f"no such {noun}"
            )
            self.add_error(path, name, append_error_note(hint, names))
        return name in names

    @property
    def _should_suggest(self) -> bool:
        return len(self.error_messages) < _MAX_SUGGESTIONS

    def _validate_value(self, path: str, raw_value: object, field: Field) -> Any:
        try:
            value = field.adapter.validate_python(raw_value)
        except pydantic.ValidationError:
            is_quoted = isinstance(raw_value, str) and field.shape in ("number", "boolean")
            self.add_error(
                path, raw_value, f"must be {field.allowed}{', with no quotes' if is_quoted else ''}"
            )
            return None
        if field.shape == "number":
            return normalize_zero(value)
        if field.shape == "list":
            return [
                self._validate_list_item(f"{path}[{index}]", item, field)
                for index, item in enumerate(value, 1)
            ]
        if field.key in self.reference_targets:
            self.validate_reference(path, value, *self.reference_targets[field.key])
        return value

    def _validate_list_item(self, path: str, item: object, field: Field) -> Any:
        initial_error_count = len(self.error_messages)
        table = self.validate_table(path, item)
        values = self.validate_fields(path, table, field.type) if table is item else {}
        return field.type(**values) if len(self.error_messages) == initial_error_count else None


def apply_changes(tuning_type: TuningType[T], base: T, changes: Mapping[str, Any]) -> T:
    """Return `base` with `changes` applied, by any spelling of their keys. Raises `ConfigError`."""
    validator = Validator()
    tuning = validator.validate_tuning("", changes, tuning_type, base)
    validator.raise_errors()
    return tuning
