"""Builds the context of the public API's templates."""

from typing import Any

from ...config import TUNING_TYPES
from ..templates import TEMPLATES
from . import luau
from .characters import Teeter
from .decorators import Library, Object
from .parser import parse_public_api

_RECORDS = [*(tuning_type.record.__name__ for tuning_type in TUNING_TYPES), "Tier"]
# Maps each public type name to its name in the Tuning module.
_TUNING_TYPES = {
    **{name: name for record in _RECORDS for name in (record, f"{record}Overrides")},
    "Config": "Preset",  # Stagger's name for it
    "Settings": "SettingsOverrides",
}


def build_api_context() -> dict[str, Any]:
    """Return the template variables: the declarations under `api`, and the printer under `luau`."""
    tables = parse_public_api()
    types = [*(name for name, table in tables.items() if table.role is not Library), *_TUNING_TYPES]
    objects = [table for table in tables.values() if table.role is Object]
    module_names = {path.stem for path in (TEMPLATES / "package/_Internal/Api").iterdir()}
    return {
        "luau": luau,
        "with_types": lambda caller: luau.prepend_type_aliases(caller(), sorted(types)),
        "api": {
            "tables": tables,
            "types": sorted(types),
            "tuning_types": _TUNING_TYPES,
            "modules": sorted({part.__name__ for part in Teeter.__bases__} & module_names),
            "views": [table for table in objects if table.name != "PoisePool"],  # it has its own
        },
    }
