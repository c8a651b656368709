"""The 3D view. Each character keeps to the middle of a round floor that slides beneath it.

Two who stumble different distances therefore stay side by side, and the camera stays the user's.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import atan2, pi, radians

import numpy as np
import viser
from numpy.typing import NDArray
from viser.transforms import SO3

from ...model.surroundings.scenes import SceneName
from ..kinematics import Rig
from ..physics.film import AZIMUTHS
from . import readouts
from .events import HIT_MARKER_TICKS
from .figure import STRUCK, STUD, Figure
from .scenery import Scenery
from .take import Array, Take

_RADIUS = 4.8  # studs, of a floor
_TILE = 2.0  # studs
_FACING = radians(58)  # from the camera, so that a shove from behind crosses the view
_AIM = np.array([0.0, 2.0, 0.0]) * STUD
_EYE = np.array([0.0, 7.0, -19.5]) * STUD  # from the aim, for one character
_WIDE = 1.55  # times as far, for two
_SKY, _FLOOR, _GRID = (226, 232, 244), (150, 162, 192), (214, 222, 240)
_FOOTPRINT = (0.9, 0.02, 0.9)  # studs
_FOOTPRINTS = 12  # the latest of each foot, which is more than a floor holds
_ARROW_FROM, _ARROW_TO = 4.0, 1.2  # studs from the middle of the struck part
_HIT_MARKER_GAP_TICKS = 6  # before a second hit, for which the first hit is not marked

# The page has controls of its own. viser's panel floats in a wide frame, and is fixed in a narrow.
# Its notifications would cover the character.
_NO_PANEL = (
    '[data-floating-window], .mantine-Paper-root[style*="fixed"], .mantine-Notification-root '
    "{ display: none !important }"
)


@dataclass(frozen=True, slots=True)
class Mark:
    """Where a hit lands, and which way it goes."""

    limb: str | None  # a part's name
    direction: tuple[float, float]  # X and Z, of length 1
    scene: SceneName = SceneName.FLAT

    @property
    def facing(self) -> float:
        """How to turn the character so that the limb, or else the struck side, is in view."""
        if self.scene != SceneName.FLAT:
            return radians(AZIMUTHS[self.scene])
        limb = self.limb or ""
        on_left = limb.startswith("Left") or (self.direction[0] > 0 and "Right" not in limb)
        return -_FACING if on_left else _FACING


def _grid(focus: Array) -> NDArray[np.float32]:
    """The floor's lines about a point, cut to the circle, as pairs of points."""
    steps = np.arange(-np.ceil(_RADIUS / _TILE), np.ceil(_RADIUS / _TILE) + 1) * _TILE
    lines = []
    for axis in (0, 2):
        offsets = np.clip(steps - focus[axis] % _TILE, -_RADIUS, _RADIUS)
        ends = np.full((len(steps), 2, 3), 0.01)
        ends[..., axis] = offsets[:, None]
        ends[..., 2 - axis] = np.sqrt(_RADIUS**2 - offsets**2)[:, None] * (-1, 1)
        lines.append(ends)
    return np.array(np.concatenate(lines) * STUD, np.float32)


class _Lane:
    """One character, its floor and its overlays."""

    def __init__(self, scene: viser.SceneApi, index: int, on_click: Callable[[str], None]) -> None:
        path, lying = f"/lane{index}", SO3.from_x_radians(pi / 2).wxyz
        self.root = scene.add_frame(path, False)
        self._ground = scene.add_frame(f"{path}/ground", False)
        for name, radius, depth, colour in (
            ("floor", _RADIUS, 0.1, _FLOOR),
            ("rim", _RADIUS + 0.14, 0.14, readouts.LANES[index]),
        ):
            scene.add_cylinder(
                f"{path}/ground/{name}",
                radius,
                height=0.2,
                color=colour,
                radial_segments=96,
                cast_shadow=False,
                wxyz=lying,
                position=(0, -depth * STUD, 0),
                scale=STUD,
            )
        self._grid = scene.add_line_segments(
            f"{path}/ground/grid", _grid(np.zeros(3)), _GRID, thickness=0.035 * STUD
        )
        self._event_label = scene.add_label(
            f"{path}/event",
            "",
            position=(0, 5.8 * STUD, 0),
            anchor="bottom-center",
            font_screen_scale=1.2,
        )

        self._scenery = Scenery(scene, path)
        self._figures = {rig: Figure(scene, path, rig, on_click) for rig in Rig}
        self._arrow = scene.add_arrows(
            f"{path}/arrow",
            np.array([[(0, 0, -_ARROW_FROM), (0, 0, -_ARROW_TO)]]) * STUD,
            STRUCK,
            shaft_radius=0.11 * STUD,
            head_radius=0.34 * STUD,
            head_length=0.8 * STUD,
        )

        self.overlays = scene.add_frame(f"{path}/overlays", False)
        marks, colours = self.overlays.name, readouts.OVERLAYS
        # The centre of mass is inside the body, and only a label is drawn over everything.
        self._centre = scene.add_label(f"{marks}/centre", "+", anchor="center-center")
        self._below, self._capture = (
            scene.add_cylinder(f"{marks}/{key}", 0.3, 0.1, colours[key], scale=STUD, wxyz=lying)
            for key in ("Centre of mass", "Capture point")
        )
        self._plumb = scene.add_line_segments(
            f"{marks}/plumb", np.zeros((2, 2, 3)), colours["Centre of mass"], thickness=0.06 * STUD
        )
        self._prints = {
            f"{side}Foot": [
                scene.add_box(
                    f"{marks}/{side}{n}",
                    colours[f"{side} plant"],
                    _FOOTPRINT,
                    scale=STUD,
                    opacity=0.85,
                    cast_shadow=False,
                )
                for n in range(_FOOTPRINTS)
            ]
            for side in ("Left", "Right")
        }

    def show(self, take: Take, tick: int, mark: Mark, alone: bool) -> None:
        """Pose the character. One whose reaction is over waits at its end."""
        tick = min(tick, len(take.states) - 1)
        focus = take.focus[tick]
        for rig, figure in self._figures.items():
            figure.root.visible = rig == take.rig
        figure = self._figures[take.rig]
        figure.pose(take.positions[tick] - focus, take.rotations[tick])
        self._ground.position = (0.0, -focus[1] * STUD, 0.0)
        self._grid.points = _grid(focus)
        self._scenery.show(take.scenery, focus, alone)
        labels = [event.label for event in take.events if tick in event.ticks]
        self._event_label.text = "\n".join(labels)
        self._event_label.visible = bool(labels)
        self._show_balance(take, tick)
        self._show_plants(take, tick)
        is_fresh = any(0 <= tick - hit < HIT_MARKER_TICKS for hit in take.hits)
        is_fresh &= not (tick > 0 and 0 < take.hits[-1] - tick <= _HIT_MARKER_GAP_TICKS)
        self._show_mark(figure, mark, is_fresh or tick == len(take.states) - 1)

    def _show_mark(self, figure: Figure, mark: Mark, visible: bool) -> None:
        self.root.wxyz = SO3.from_y_radians(mark.facing).wxyz
        figure.light(mark.limb if visible else None)
        self._arrow.visible = visible
        self._arrow.position = figure.place_of(mark.limb)
        self._arrow.wxyz = SO3.from_y_radians(atan2(*mark.direction)).wxyz

    def _show_balance(self, take: Take, tick: int) -> None:
        centre = take.centres[tick] - take.focus[tick]
        floor = take.moments[tick].floor
        below = capture = centre * (1, 0, 1) + (0, floor + 0.03 - take.focus[tick][1], 0)
        point = take.moments[tick].capture_point
        self._capture.visible = point is not None
        if point:
            capture = np.array([point[0], floor + 0.02, point[1]]) - take.focus[tick]
        marks = np.array([centre, below, capture], np.float32) * np.float32(STUD)
        self._centre.position, self._below.position, self._capture.position = marks
        self._plumb.points = np.stack([marks[:2], marks[1:]])

    def _show_plants(self, take: Take, tick: int) -> None:
        for foot, prints in self._prints.items():
            plants = [plant for plant in take.plants if plant.foot == foot and plant.tick <= tick]
            places = [np.array([p.x, p.y + 0.01, p.z]) - take.focus[tick] for p in reversed(plants)]
            places = [place for place in places if np.linalg.norm(place) < _RADIUS - 0.6]
            for index, mark in enumerate(prints):
                mark.visible = index < len(places)
                if mark.visible:
                    mark.position = places[index] * STUD


class Stage:
    """Room for two characters."""

    def __init__(self, server: viser.ViserServer, on_click: Callable[[str], None]) -> None:
        """`on_click` is given the name of a part that the user clicks."""
        self._server, scene = server, server.scene
        server.gui.configure_theme(show_logo=False, show_share_button=False)
        server.gui.add_html(f"<style>{_NO_PANEL}</style>")
        scene.set_up_direction("+y")
        scene.configure_default_lights(False)
        scene.configure_environment_map(None)
        scene.add_light_ambient("/sky", intensity=2.1)
        scene.add_light_directional("/sun", intensity=2.6, cast_shadow=True, position=(-5, 16, -9))
        scene.set_background_image(np.full((2, 2, 3), _SKY, np.uint8), "png")
        server.initial_camera.fov = radians(40)
        server.initial_camera.look_at = _AIM
        server.initial_camera.position = _AIM + _EYE
        self._lanes = [_Lane(scene, index, on_click) for index in range(len(readouts.LANES))]
        self._layout = 0, _FACING  # how many characters there are, and which way they face

    def show(
        self, takes: Sequence[tuple[str, Take]], tick: int, overlays: bool, mark: Mark
    ) -> None:
        """Show one moment of one or two titled takes."""
        with self._server.atomic():
            if self._layout != (len(takes), mark.facing):
                self._layout = len(takes), mark.facing
                self._arrange(len(takes))
            for lane, (_, take) in zip(self._lanes, takes, strict=False):
                lane.overlays.visible = overlays
                lane.show(take, tick, mark, len(takes) == 1)

    def _arrange(self, count: int) -> None:
        for index, lane in enumerate(self._lanes):
            lane.root.visible = index < count
            lane.root.position = ((count - 1 - 2 * index) * (_RADIUS + 0.4) * STUD, 0.0, 0.0)
        eye = _AIM + _EYE * (_WIDE if count > 1 else 1)
        self._server.initial_camera.position = eye
        for client in self._server.get_clients().values():
            client.camera.position, client.camera.look_at = eye, _AIM
