"""A region of the showcase map with a local coordinate frame, and builders for its parts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..dummy import RigType, build_dummy
from ..instances import Instance, Point, new_cframe, new_instance, new_part, rotate_about_y
from .screens import DARK_NAVY, WHITE, build_label

STEEL = 0x59647A
PAINT_THICKNESS = 0.06  # studs
MAT_THICKNESS = 0.2  # studs; the top of a mat is at y = 0


@dataclass(frozen=True, slots=True)
class MapRegion:
    """A local frame whose origin is the centre of the floor. Players approach from its +Z."""

    name: str
    colour: int
    x: float = 0.0
    z: float = 0.0
    yaw: float = 0.0  # degrees
    floor: float = 0.0  # studs above the top of a mat

    def to_world_space(self, point: Point) -> Point:
        x, y, z = rotate_about_y(point, self.yaw)
        return self.x + x, self.floor + y, self.z + z

    def create_subregion(self, origin: Point, yaw: float = 0.0) -> "MapRegion":
        """Return a region at the local point `origin`, rotated a further `yaw` degrees."""
        x, y, z = self.to_world_space(origin)
        return replace(self, x=x, z=z, yaw=self.yaw + yaw, floor=y)

    def build_solid_part(
        self,
        name: str,
        size: Point,
        centre: Point,
        colour: int = STEEL,
        children: Iterable[Instance] = (),
        *,
        class_name: str = "Part",
        **properties: object,
    ) -> Instance:
        frame = new_cframe(self.to_world_space(centre), self.yaw)
        properties["Anchored"] = True
        return new_part(name, size, frame, colour, children, class_name, None, **properties)

    def build_decorative_part(
        self,
        name: str,
        size: Point,
        centre: Point,
        colour: int,
        children: Iterable[Instance] = (),
        **properties: object,
    ) -> Instance:
        """Return an anchored part that does not collide and that raycasts ignore."""
        properties |= {"Anchored": True, "CanCollide": False, "CanQuery": False, "CanTouch": False}
        frame = new_cframe(self.to_world_space(centre), self.yaw)
        return new_part(name, size, frame, colour, children, "Part", None, **properties)

    def build_trigger_zone(self, name: str, size: Point, centre: Point) -> Instance:
        """Return an invisible box that a script tests for overlap."""
        return self.build_decorative_part(name, size, centre, WHITE, Transparency=1.0)

    def build_dummy(
        self, name: str, x: float, z: float, heading: float = 180.0, rig_type: RigType = RigType.R15
    ) -> Instance:
        """Return a dummy at the local point (`x`, `z`). The default `heading` faces +Z."""
        return build_dummy(
            name, self.to_world_space((x, 0.0, z)), self.yaw + heading, self.colour, rig_type
        )

    def build_floor_marker(self, x: float, z: float) -> Instance:
        return self.build_decorative_part(
            "Mark", (4, PAINT_THICKNESS, 4), (x, PAINT_THICKNESS / 2, z), WHITE
        )

    def build_sign(
        self, title: str, text: str, size: tuple[float, float], centre: Point
    ) -> Instance:
        """Return a board on two posts that faces +Z. `size` is its width and height in studs."""
        (width, height), (x, y, z) = size, centre
        lines = [
            build_label("Title", title, (0.04, 0.04, 0.92, 0.4), self.colour, Font="FredokaOne"),
            build_label("Body", text, (0.04, 0.46, 0.92, 0.48)),
        ]
        face = new_instance(
            "SurfaceGui",
            "Face",
            lines,
            Face="Back",
            SizingMode="PixelsPerStud",
            PixelsPerStud=25.0,
            LightInfluence=0.0,
        )
        top = y + height / 2
        posts = [
            self.build_solid_part("Post", (0.6, top, 0.6), (x + side, top / 2, z), self.colour)
            for side in (-width / 2 - 0.3, width / 2 + 0.3)
        ]
        board = self.build_solid_part("Board", (width, height, 0.4), centre, DARK_NAVY, [face])
        return new_instance("Model", "Sign", [board, *posts])
