"""Reads dataclass declarations into `Field` metadata, for validation and code generation."""

import ast
import dataclasses
import inspect
import itertools
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from math import inf
from types import ModuleType, UnionType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import pydantic

from ..compiler.names import to_pascal_case
from ..model.tuning.tunings import Knob, Tier
from .error_messages import ConfigError, format_value, normalize_key, suggest_name

MAX_NAME_LENGTH = 64  # characters
MAX_TIERS = 32

Shape = Literal["number", "boolean", "text", "choice", "list"]


@dataclass(frozen=True, slots=True)
class TextFormat:
    """The format of a string field: a regular expression, and its description for errors."""

    pattern: str
    allowed: str


NAME = TextFormat(
    rf"^[^\x00-\x1f\x7f]{{1,{MAX_NAME_LENGTH}}}$",
    f"text of 1 to {MAX_NAME_LENGTH} characters, with no line breaks or other control characters",
)


@dataclass(frozen=True)
class Field:
    """The metadata of one configurable field."""

    name: str  # in Python: misstep_chance
    key: str  # in files and in Luau: MisstepChance
    shape: Shape
    type: Any  # of the value; for a list, of its items
    description: str
    default: Any
    required: bool
    group: str
    unit: str
    low: float  # inclusive: of a number, or of a list's length
    high: float
    text: TextFormat

    @property
    def choices(self) -> list[str]:
        """The valid values of a choice field, or an empty list for any other shape."""
        return [member.value for member in self.type] if self.shape == "choice" else []

    @property
    def allowed(self) -> str:
        """A description of the valid values, phrased to follow "must be"."""
        range_text = f"{format_value(self.low)} to {format_value(self.high)}"
        match self.shape:
            case "number":
                return f"a number from {range_text}" + (f" ({self.unit})" if self.unit else "")
            case "boolean":
                return "true or false"
            case "text":
                return self.text.allowed
            case "choice":
                return "one of " + ", ".join(map(format_value, self.choices))
            case "list":
                count = range_text if self.high < inf else f"{format_value(self.low)} or more"
                return f"a list of {count} {self.key.lower()}"

    @cached_property
    def adapter(self) -> pydantic.TypeAdapter[Any]:
        """The pydantic validator and JSON Schema source. It does not validate list items."""
        high = self.high if self.high < inf else None
        base: Any = self.type
        match self.shape:
            case "number":
                constraint = pydantic.Field(strict=True, ge=self.low, le=high)
            case "boolean":
                constraint = pydantic.Field(strict=True)
            case "text":
                constraint = pydantic.Field(strict=True, pattern=self.text.pattern)
            case "choice":
                constraint = pydantic.Field()
            case "list":
                base, max_length = list, None if high is None else int(high)
                constraint = pydantic.Field(
                    strict=True, min_length=int(self.low), max_length=max_length
                )
        return pydantic.TypeAdapter(Annotated[base, constraint])


def get_fields(record: type) -> tuple[Field, ...]:
    """Return the fields of the dataclass `record` in order. Model records have PascalCase keys."""
    return _read_fields(record)


@cache
def _read_fields(record: type) -> tuple[Field, ...]:
    hints = get_type_hints(record, include_extras=True)
    field_descriptions = read_field_docstrings(sys.modules[record.__module__])[record.__name__]
    in_model = record.__module__.rpartition(".")[0] == Knob.__module__.rpartition(".")[0]
    return tuple(
        _build_field(
            dataclass_field,
            hints[dataclass_field.name],
            field_descriptions[dataclass_field.name],
            in_model,
        )
        for dataclass_field in dataclasses.fields(record)
    )


def find_field(record: type, key: str) -> Field:
    """Return the field of `record` that any spelling of `key` names, or raise `ConfigError`."""
    for field in get_fields(record):
        if normalize_key(field.key) == normalize_key(key):
            return field
    keys = (field.key for field in get_fields(record))
    raise ConfigError([f"no field is named {format_value(key)}; {suggest_name(key, keys)}"])


def diff_fields(tuning: Any, base: Any) -> dict[str, Any]:
    """Return the field values of `tuning` that differ from those of `base`, by key."""
    return {
        field.key: getattr(tuning, field.name)
        for field in get_fields(type(tuning))
        if getattr(tuning, field.name) != getattr(base, field.name)
    }


def _build_field(
    dataclass_field: dataclasses.Field[Any], hint: Any, description: str, in_model: bool
) -> Field:
    value_type, *metadata = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    spec = next((annotation for annotation in metadata if isinstance(annotation, Knob)), Knob(""))
    low, high = spec.low, spec.high
    if isinstance(value_type, UnionType):
        value_type = get_args(value_type)[0]
    shape: Shape
    if get_origin(value_type) is list:
        shape, value_type = "list", get_args(value_type)[0]
        low, high = 1, MAX_TIERS if value_type is Tier else inf
    elif issubclass(value_type, StrEnum):
        shape = "choice"
    else:
        shapes: dict[type, Shape] = {float: "number", bool: "boolean", str: "text"}
        shape = shapes[value_type]
    factory = dataclass_field.default_factory
    default = dataclass_field.default if factory is dataclasses.MISSING else factory()
    required = default is dataclasses.MISSING
    return Field(
        name=dataclass_field.name,
        key=to_pascal_case(dataclass_field.name) if in_model else dataclass_field.name,
        shape=shape,
        type=value_type,
        description=description,
        default=None if required else default,
        required=required,
        group=spec.group,
        unit=spec.unit,
        low=low,
        high=high,
        text=next(
            (annotation for annotation in metadata if isinstance(annotation, TextFormat)), NAME
        ),
    )


@cache
def read_field_docstrings(module: ModuleType) -> dict[str, dict[str, str]]:
    """Return the field docstrings of `module` by class and field, parsed from its source."""
    body = ast.parse(inspect.getsource(module)).body
    return {
        node.name: dict(_iter_field_docstrings(node))
        for node in body
        if isinstance(node, ast.ClassDef)
    }


def _iter_field_docstrings(record: ast.ClassDef) -> Iterable[tuple[str, str]]:
    for pair in itertools.pairwise(record.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                yield name, " ".join(text.split())
