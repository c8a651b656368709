"""Generates the JSON Schema that editors use to complete and validate teeter.toml."""

import json
import re
from typing import Any

from .fields import NAME, Field, get_fields
from .project import Package
from .tuning_types import MAX_TUNINGS, TUNING_TYPES, TuningType
from .validator import FORMAT

SCHEMA_FILE_NAME = "teeter.schema.json"

Schema = dict[str, Any]


def render_schema() -> str:
    """Return the schema as JSON text. It uses draft 7, the newest that all TOML editors support."""
    root_properties = {
        "format": {"description": "The version of this file's format.", "const": FORMAT},
        "package": _build_record_schema(Package, "#/properties/package"),
        **{tuning_type.section: _build_section_schema(tuning_type) for tuning_type in TUNING_TYPES},
    }
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "teeter.toml",
        **_build_table_schema(root_properties, "#"),
    }
    return json.dumps(schema, indent=2, allow_nan=False) + "\n"


def _build_section_schema(tuning_type: TuningType[Any]) -> Schema:
    extends = {
        "description": f"The {tuning_type.noun} to start from. "
        f"If absent: the built-in of this name, else {tuning_type.default}.",
        "type": "string",
        "examples": list(tuning_type.built_in),
    }
    pointer = f"#/properties/{tuning_type.section}/additionalProperties"
    return {
        "description": f"Each {tuning_type.noun}, by name.",
        "type": "object",
        "maxProperties": MAX_TUNINGS,
        "propertyNames": {"pattern": NAME.pattern},
        "additionalProperties": _build_record_schema(tuning_type.record, pointer, extends=extends),
    }


def _build_record_schema(record: type, pointer: str, **extra_properties: Schema) -> Schema:
    fields = get_fields(record)
    properties = {
        field.key: _build_field_schema(field, f"{pointer}/properties/{field.key}")
        for field in fields
    }
    return {
        "description": record.__doc__,
        **_build_table_schema(extra_properties | properties, pointer),
    }


def _build_table_schema(properties: dict[str, Schema], pointer: str) -> Schema:
    """Return an object schema that also accepts each key in snake_case and camelCase."""
    pattern_properties = {}
    for key in properties:
        words = re.findall(r"[A-Za-z][a-z]*", key)
        pattern = "_?".join(f"[{word[0].upper()}{word[0].lower()}]{word[1:]}" for word in words)
        pattern_properties[f"^{pattern}$"] = {"$ref": f"{pointer}/properties/{key}"}
    return {
        "type": "object",
        "properties": properties,
        "patternProperties": pattern_properties,
        "additionalProperties": False,
    }


def _build_field_schema(field: Field, pointer: str) -> Schema:
    schema: Schema = {"description": f"{field.description} Must be {field.allowed}."}
    if field.shape == "choice":
        return schema | {"enum": field.choices}
    schema |= field.adapter.json_schema()
    if field.shape == "list":
        schema["items"] = _build_record_schema(field.type, f"{pointer}/items")
    elif not field.required:
        schema["default"] = field.default
    return schema
