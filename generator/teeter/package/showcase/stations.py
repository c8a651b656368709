"""Builds the parts of each station. A station's script finds them by the names given here."""

from ..dummy import RigType, build_dummy
from ..instances import Instance, new_instance
from .map_region import PAINT_THICKNESS, STEEL, MapRegion
from .screens import DARK_NAVY, WHITE, build_name_tag

_WOOD, _WARNING = 0xC08A4E, 0xE0301E


def build_wrecking_ball(region: MapRegion) -> list[Instance]:
    moving_parts = [
        region.build_decorative_part("Rod", (0.4, 13, 0.4), (0, 12.5, 0), STEEL),
        region.build_decorative_part("Striker", (5, 5, 5), (0, 3.5, 0), DARK_NAVY, Shape="Ball"),
    ]
    return [
        *(
            region.build_solid_part("Post", (1, 19, 1), (x, 9.5, 0), region.colour)
            for x in (-14.5, 14.5)
        ),
        region.build_solid_part("Hub", (30, 1.5, 1.5), (0, 19.75, 0), region.colour),
        new_instance("Folder", "Moving", moving_parts),
        region.build_floor_marker(5, 0),
        region.build_dummy("BallDummy", 5, 0),
    ]


def build_sweeper(region: MapRegion) -> list[Instance]:
    bar = region.build_decorative_part("Striker", (22, 0.8, 0.8), (0, 1.3, 0), _WARNING)
    return [
        region.build_solid_part("Hub", (2.4, 2.6, 2.4), (0, 1.3, 0)),
        new_instance("Folder", "Moving", [bar]),
        region.build_floor_marker(0, 9),
        region.build_dummy("SweeperDummy", 0, 9, rig_type=RigType.R6),
    ]


def build_drop_tower(region: MapRegion) -> list[Instance]:
    deck_height = 24  # studs up to its top
    legs = [
        region.build_solid_part("Leg", (1, deck_height - 1, 1), (x, (deck_height - 1) / 2, z))
        for x in (-3.5, 3.5)
        for z in (-14.5, -7.5)
    ]
    return [
        *legs,
        region.build_solid_part("Deck", (8, 1, 8), (0, deck_height - 0.5, -11), region.colour),
        region.build_solid_part(
            "Plank", (3, 0.5, 7), (0, deck_height - 0.25, -3.5), _WOOD, Material="Wood"
        ),
        region.build_solid_part(
            "Ladder", (2, deck_height, 2), (5, deck_height / 2, -11), WHITE, class_name="TrussPart"
        ),
        # Under the feet of anyone on the plank, and over the head of anyone who jumps from below.
        region.build_trigger_zone("Drop", (32, 4, 24), (0, deck_height - 3, 6)),
        region.build_decorative_part(
            "Target", (9, PAINT_THICKNESS, 9), (0, PAINT_THICKNESS / 2, 7), WHITE
        ),
    ]


def build_cannon(region: MapRegion) -> list[Instance]:
    # The crate waits inside the cannon, and ends its flight inside the backstop.
    crate = region.build_decorative_part(
        "Striker", (2.5, 2.5, 2.5), (-12, 3.5, 0), _WOOD, Material="WoodPlanks"
    )
    return [
        region.build_solid_part("Hub", (6, 7, 6), (-12, 3.5, 0), region.colour),
        region.build_solid_part(
            "Barrel", (3, 4.6, 4.6), (-7.5, 3.5, 0), DARK_NAVY, Shape="Cylinder"
        ),
        region.build_solid_part("Backstop", (4, 7, 10), (13, 3.5, 0)),
        new_instance("Folder", "Moving", [crate]),
        region.build_floor_marker(-1, 0),
        region.build_dummy("CannonDummy", -1, 0, heading=90, rig_type=RigType.MOTOR6D),
    ]


def build_preset_pads(region: MapRegion) -> list[Instance]:
    def build_pad(preset: str, x: float) -> Instance:
        tag = build_name_tag(preset)
        plate = region.build_decorative_part(
            "Plate", (6, PAINT_THICKNESS, 6), (x, PAINT_THICKNESS / 2, 9), region.colour, [tag]
        )
        return new_instance(
            "Model", preset, [plate, region.build_trigger_zone("Trigger", (5, 2, 5), (x, 1, 9))]
        )

    return [
        new_instance(
            "Folder",
            "Presets",
            [build_pad("Light", -10), build_pad("Heavy", 0), build_pad("Drunk", 10)],
        )
    ]


def build_poise_stage(region: MapRegion) -> list[Instance]:
    return _build_dummy_row(region, dict.fromkeys(("Fresh", "Worn", "Armored"), RigType.R15))


def build_impact_range(region: MapRegion) -> list[Instance]:
    return _build_dummy_row(region, {rig_type.value: rig_type for rig_type in RigType})


def build_sparring_area(region: MapRegion) -> list[Instance]:
    x_positions = {"Combo": -10, "Guard": 0, "Boss": 10}
    dummies = [
        region.build_dummy("Combo", x_positions["Combo"], 8, rig_type=RigType.R6),
        region.build_dummy("Guard", x_positions["Guard"], 8),
        build_dummy(
            "Boss",
            region.to_world_space((x_positions["Boss"], 0, 8)),
            region.yaw + 180,
            DARK_NAVY,
            tags=["Boss"],
        ),
    ]
    return [
        new_instance("Folder", "Dummies", dummies),
        *(region.build_floor_marker(x, 8) for x in x_positions.values()),
    ]


def _build_dummy_row(region: MapRegion, rig_types: dict[str, RigType]) -> list[Instance]:
    """Return three dummies near the front of `region`, with clearance to stumble backwards."""
    x_positions = dict(zip(rig_types, (-9, 0, 9), strict=True))
    dummies = [
        region.build_dummy(name, x, 8, rig_type=rig_types[name]) for name, x in x_positions.items()
    ]
    return [
        new_instance("Folder", "Dummies", dummies),
        *(region.build_floor_marker(x, 8) for x in x_positions.values()),
    ]
