"""Builds the showcase's map and GUI. Its scripts are in `templates/places/Showcase/`."""

from ..instances import serialize_model_json
from ..templates import EXAMPLES, Files, prefix_paths, render_directory
from .map_layout import build_map
from .screens import build_screens


def render_showcase_files() -> Files:
    """Return the models that the showcase's Rojo project references, and its example game."""
    example_files = prefix_paths("battlegrounds", render_directory(EXAMPLES / "battlegrounds", {}))
    return example_files | {
        "models/Yard.model.json": serialize_model_json(build_map()),
        "models/Screens.model.json": serialize_model_json(build_screens()),
    }
