"""A scene's parts on the stage, cut off at the edge of a character's floor."""

from dataclasses import astuple

import numpy as np
import viser
from viser.transforms import SO3

from ...model.surroundings.probing import Box
from ...model.surroundings.scenes import SceneName, scene_named
from ..drawing.costume import colour_of
from .figure import STUD
from .take import Array

# Studs from the focus.
_ASIDE = 2.8
_RAIL_MARGIN = 0.6  # of the stairs that are drawn beyond a rail
_ALONG = 4.2  # which fits on a floor
_ROOMY = 10.0  # for a lone character that is high above its floor
_MOST_PARTS = max(len(scene_named(name).boxes) for name in SceneName)


def _axes(box: Box) -> Array:
    return np.array(astuple(box.frame.rotation))


def cut(
    box: Box, focus: Array, reach: float = _ALONG, include_x: float | None = None
) -> tuple[Array, Array] | None:
    """The middle, from the focus, and the size of what is in view of a part, if any of it is.

    The view is widened to contain the world X coordinate `include_x`, if given.
    """
    axes, half = _axes(box), np.array(astuple(box.size)) / 2
    middle = np.array(astuple(box.frame.position)) - focus
    low, high = -half, half.copy()
    offset_x = 0.0 if include_x is None else include_x - focus[0]
    x_range = min(-_ASIDE, offset_x - _RAIL_MARGIN), max(_ASIDE, offset_x + _RAIL_MARGIN)
    window = np.array([x_range, (-np.inf, np.inf), (-reach, reach)])
    for own, axis in enumerate(axes):
        along = np.argmax(abs(axis))
        if abs(axis[along]) < 1 and half[own] < half.max():
            continue  # a slanting rail is cut to length alone
        ends = (window[along] - middle[along]) / axis[along]
        low[own], high[own] = max(low[own], ends.min()), min(high[own], ends.max())
    return (middle + (low + high) / 2 @ axes, high - low) if (high > low).all() else None


class Scenery:
    """Enough boxes for any scene."""

    def __init__(self, scene: viser.SceneApi, path: str) -> None:
        self._boxes = [
            scene.add_box(f"{path}/scenery{n}", cast_shadow=False, scale=STUD, visible=False)
            for n in range(_MOST_PARTS)
        ]

    def show(self, parts: list[Box], focus: Array, alone: bool) -> None:
        """Draws what is near a point."""
        reach = min(_ALONG + focus[1], _ROOMY) if alone else _ALONG
        rail_x = next((part.frame.position.x for part in parts if part.is_rail), None)
        for index, drawn in enumerate(self._boxes):
            piece = cut(parts[index], focus, reach, rail_x) if index < len(parts) else None
            drawn.visible = piece is not None
            if piece:
                part, (x, y, z) = parts[index], piece[1].tolist()
                shade = 0.78 - 0.06 * (index % 2)  # so that one tread stands out from the next
                red, green, blue = colour_of("Rail" if part.is_rail else "")
                drawn.color = int(red * shade), int(green * shade), int(blue * shade)
                drawn.position, drawn.dimensions = piece[0] * STUD, (x, y, z)
                drawn.wxyz = SO3.from_matrix(_axes(part).T).wxyz
