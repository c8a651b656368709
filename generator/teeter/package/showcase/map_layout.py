"""The map layout: hazards ahead of the spawn, poise and impacts at its sides, the rest behind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import atan2, degrees, hypot

from ..instances import Instance, new_instance
from . import obstacles, stations
from .map_region import MAT_THICKNESS, PAINT_THICKNESS, MapRegion
from .screens import WHITE

_MAT_SIZE = 30.0  # studs along each side of a station's mat
_LONG_MAT_DEPTH, _BACK_ROW_Z = 48.0, 91.0
_SPAWN_Z = 22.0
_GUIDE_LINE_START = 8.0  # studs from the spawn to where the guide lines start
_GRASS, _PAVING = 0x74B566, 0xD5D9E0


@dataclass(frozen=True, slots=True)
class _Station:
    region: MapRegion
    build_contents: Callable[[MapRegion], list[Instance]]
    title: str
    text: str
    sign_z: float = -14.0
    sign_y: float = 13.0
    depth: float = _MAT_SIZE


def _make_back_row_station(
    region: MapRegion,
    build_contents: Callable[[MapRegion], list[Instance]],
    title: str,
    text: str,
    sign_y: float,
) -> _Station:
    """Return a station with a long mat, in the row behind the spawn."""
    region = replace(region, z=_BACK_ROW_Z, yaw=180)
    return _Station(
        region, build_contents, title, text, 0.5 - _LONG_MAT_DEPTH / 2, sign_y, _LONG_MAT_DEPTH
    )


_STATIONS = [
    _Station(
        MapRegion("WreckingBall", 0xFF5D5D, -68, -38),
        stations.build_wrecking_ball,
        "Wrecking ball",
        "Stand in its way.\nTeeter.Ragdoll throws you.",
    ),
    _Station(
        MapRegion("Sweeper", 0xFF9F1C, -34, -38),
        stations.build_sweeper,
        "Sweeper",
        "Jump it, or Teeter.Begin trips you.\nWalk with a stumble to catch it.",
    ),
    _Station(
        MapRegion("Tower", 0xFFD23F, 0, -38),
        stations.build_drop_tower,
        "Drop tower",
        "Climb the ladder behind this sign.\nWalk off the plank.",
        sign_z=-6.5,
    ),
    _Station(
        MapRegion("Cannon", 0x3DDC97, 34, -38),
        stations.build_cannon,
        "Crate cannon",
        "Cross the line of fire.\nTeeter.Hit breaks your poise.",
    ),
    _Station(
        MapRegion("Pads", 0x2EC4F1, 68, -38),
        stations.build_preset_pads,
        "Slip pads",
        "Step on a preset:\nLight, Heavy or Drunk.",
    ),
    _Station(
        MapRegion("Stage", 0xB28DFF, -52, _SPAWN_Z, yaw=90),
        stations.build_poise_stage,
        "Poise",
        "One blow, three answers.",
    ),
    _Station(
        MapRegion("Range", 0xFF7EB6, 52, _SPAWN_Z, yaw=-90),
        stations.build_impact_range,
        "Impact range",
        "Pick one of five impacts.\nClick or tap a limb, on any kind of rig.",
    ),
    _Station(
        MapRegion("Sparring", 0xF25C54, 0, 82, yaw=180),
        stations.build_sparring_area,
        "Sparring",
        "E: punch    R: uppercut    G: grab\nHold F: guard    Q: escape when down",
    ),
    _make_back_row_station(
        MapRegion("Stairs", 0x5B8DEF, 34),
        obstacles.build_stairs,
        "Staircase",
        "Stand at the top, by the rail.",
        sign_y=22,
    ),
    _make_back_row_station(
        MapRegion("Roof", 0xC77DFF, 68),
        obstacles.build_roof,
        "Roof edge",
        "Climb the ladder, and stand on the pad.",
        sign_y=31,
    ),
    _make_back_row_station(
        MapRegion("Hurdles", 0x9BC53D, -34),
        obstacles.build_hurdles,
        "Hurdles",
        "Stand on a pad.",
        sign_y=13,
    ),
    _make_back_row_station(
        MapRegion("Bowling", 0xE8A33D, -68),
        obstacles.build_bowling_lane,
        "Bowling",
        "Stand on the pad. You are the ball.",
        sign_y=14,
    ),
]


def build_map() -> Instance:
    """Return the contents of the showcase's Workspace."""
    return new_instance("Folder", "Yard", [_build_grounds(), *map(_build_station, _STATIONS)])


def _build_station(station: _Station) -> Instance:
    region = station.region
    mat = region.build_solid_part(
        "Mat",
        (_MAT_SIZE, MAT_THICKNESS, station.depth),
        (0, -MAT_THICKNESS / 2, 0),
        _lighten_colour(region.colour),
    )
    sign = region.build_sign(
        station.title, station.text, (24, 8), (0, station.sign_y, station.sign_z)
    )
    return new_instance(
        "Model",
        region.name,
        [mat, sign, _build_guide_line(station), *station.build_contents(region)],
    )


def _build_grounds() -> Instance:
    grounds = MapRegion("Grounds", WHITE)
    spawn = grounds.build_solid_part(
        "Spawn",
        (8, MAT_THICKNESS, 8),
        (0, -MAT_THICKNESS / 2, _SPAWN_Z),
        WHITE,
        class_name="SpawnLocation",
        Duration=0,
    )
    # Low, so that they hide no station from the spawn.
    left = MapRegion("Left", WHITE, -8.5, 0, yaw=10, floor=-MAT_THICKNESS)
    right = MapRegion("Right", WHITE, 8.5, 0, yaw=-10, floor=-MAT_THICKNESS)
    parts = [
        grounds.build_solid_part(
            "Lawn", (1024, 16, 1024), (0, -2 * MAT_THICKNESS - 8, 0), _GRASS, Material="Grass"
        ),
        grounds.build_solid_part(
            "Paving", (180, MAT_THICKNESS, 182), (0, -1.5 * MAT_THICKNESS, 31), _PAVING
        ),
        spawn,
        left.build_sign(
            "Teeter", "Poise is to your left.\nHazards are ahead.", (9, 4), (0, 2.5, 0)
        ),
        right.build_sign(
            "Try it", "The range is to your right.\nThere is more behind you.", (9, 4), (0, 2.5, 0)
        ),
    ]
    return new_instance("Model", grounds.name, parts)


def _build_guide_line(station: _Station) -> Instance:
    """Return a floor line from the spawn to the edge of the mat of `station`."""
    region = station.region
    x, _, z = region.to_world_space((0, 0, station.depth / 2 + 1))
    line_region = MapRegion(
        "Line", region.colour, 0, _SPAWN_Z, degrees(atan2(x, z - _SPAWN_Z)), floor=-MAT_THICKNESS
    )
    length = round(hypot(x, z - _SPAWN_Z) - _GUIDE_LINE_START, 3)
    centre = (0, PAINT_THICKNESS / 2, _GUIDE_LINE_START + length / 2)
    return line_region.build_decorative_part(
        "GuideLine", (0.8, PAINT_THICKNESS, length), centre, region.colour
    )


def _lighten_colour(colour: int) -> int:
    """Return `colour` blended 50% with white."""
    return int.from_bytes(bytes((channel + 255) // 2 for channel in colour.to_bytes(3)))
