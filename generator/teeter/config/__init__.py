"""Loads and validates configuration files against the declarations in `model/tuning/tunings.py`.

`fields` reads the declarations, `validator` validates TOML tables against them with pydantic, and
`project` builds a `Config` from teeter.toml. docs/reference/config.md describes the formats.
"""

from .edit import set_fields
from .error_messages import ConfigError
from .fields import Field, diff_fields, find_field, get_fields
from .luau import format_register_call
from .project import FILE_NAME, Config, Package, describe_source, load_config, parse_config
from .tuning_types import IMPACTS, POISE, PRESETS, TUNING_TYPES, Tunings, TuningType
from .validator import apply_changes

__all__ = [
    "FILE_NAME",
    "IMPACTS",
    "POISE",
    "PRESETS",
    "TUNING_TYPES",
    "Config",
    "ConfigError",
    "Field",
    "Package",
    "TuningType",
    "Tunings",
    "apply_changes",
    "describe_source",
    "diff_fields",
    "find_field",
    "format_register_call",
    "get_fields",
    "load_config",
    "parse_config",
    "set_fields",
]
