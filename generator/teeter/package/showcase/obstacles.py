"""Builds the obstacle stations: the model's scenes, and a bowling lane."""

from ...model.maths.vectors import Vec3
from ...model.surroundings.probing import Box
from ...model.surroundings.scenes import SceneName, scene_named
from ..dummy import RigType
from ..instances import Instance, new_cframe_from_matrix, new_instance, new_part, rotate_about_y
from .map_region import PAINT_THICKNESS, STEEL, MapRegion
from .screens import WHITE, build_name_tag

_START_Z = -13.0  # of a scene in its region; scenes are rotated 180 degrees to face the players
_PAD_OFFSET_X = 3.0  # studs to the dummy's right, which puts the rail between the two
_HURDLE_SPACING = 13.0
_PINS = [(0, 0), (-2, -3.5), (2, -3.5), (-4, -7), (0, -7), (4, -7)]  # from the head pin


def build_stairs(region: MapRegion) -> list[Instance]:
    return _build_scene(region, SceneName.STAIRS_RAIL, [_START_Z])


def build_roof(region: MapRegion) -> list[Instance]:
    top = scene_named(SceneName.LEDGE).start
    ladder = region.build_solid_part(
        "Ladder", (2, top, 2), (-11, top / 2, -18), WHITE, class_name="TrussPart"
    )
    return [*_build_scene(region, SceneName.LEDGE, [_START_Z]), ladder]


def build_hurdles(region: MapRegion) -> list[Instance]:
    return _build_scene(
        region, SceneName.HURDLE, [_START_Z + _HURDLE_SPACING * row for row in range(3)]
    )


def build_bowling_lane(region: MapRegion) -> list[Instance]:
    pins = [
        region.build_dummy(f"Pin{n}", x, z + 2, rig_type=RigType.R6)
        for n, (x, z) in enumerate(_PINS, 1)
    ]
    return [
        *(
            region.build_solid_part("Side", (1, 2, 38), (x, 1, -2), region.colour)
            for x in (-12, 12)
        ),
        region.build_solid_part("Backstop", (23, 9, 2), (0, 4.5, -20)),
        new_instance("Folder", "Pins", pins),
        _build_trigger_pad(region.create_subregion((0, 0, 16))),
    ]


def _build_scene(region: MapRegion, name: SceneName, starts: list[float]) -> list[Instance]:
    """Return the scene `name` and a pad at each Z in `starts`. The first also has a dummy."""
    scene = scene_named(name)
    copies = [region.create_subregion((0, 0, z), yaw=180) for z in starts]
    tops = [copy.create_subregion((0, scene.start, 0)) for copy in copies]
    return [
        new_instance(
            "Folder", "Scene", [_build_box(copy, box) for copy in copies for box in scene.boxes]
        ),
        new_instance(
            "Folder",
            "Pads",
            [_build_trigger_pad(top.create_subregion((_PAD_OFFSET_X, 0, 0))) for top in tops],
        ),
        new_instance(
            "Folder", "Dummies", [tops[0].build_dummy(f"{region.name}Dummy", 0, 0, heading=0)]
        ),
    ]


def _build_box(region: MapRegion, box: Box) -> Instance:
    def to_point(vector: Vec3) -> tuple[float, float, float]:
        return vector.x, vector.y, vector.z

    rotation = box.frame.rotation
    right, up, back = (
        rotate_about_y(to_point(axis), region.yaw)
        for axis in (rotation.right, rotation.up, rotation.back)
    )
    frame = new_cframe_from_matrix(
        region.to_world_space(to_point(box.frame.position)), right, up, back
    )
    name, colour, tags = (
        ("Rail", STEEL, ["TeeterRail"]) if box.is_rail else ("Block", region.colour, [])
    )
    return new_part(name, to_point(box.size), frame, colour, Anchored=True, Tags=tags)


def _build_trigger_pad(region: MapRegion) -> Instance:
    """Return a trigger pad that faces the direction in which it shoves a player."""
    plate = region.build_decorative_part(
        "Plate",
        (2.4, PAINT_THICKNESS, 2.4),
        (0, PAINT_THICKNESS / 2, 0),
        WHITE,
        [build_name_tag("Stand here")],
    )
    return new_instance(
        "Model", "Pad", [plate, region.build_trigger_zone("Trigger", (2, 1, 2), (0, 0.5, 0))]
    )
