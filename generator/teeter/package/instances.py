"""Describes instances in Rojo's JSON model format, for the places."""

import json
from collections.abc import Iterable, Mapping
from math import cos, radians, sin

Instance = dict[str, object]
Point = tuple[float, float, float]
"""Studs: +X right, +Y up, -Z forward."""


def new_instance(
    class_name: str,
    name: str,
    children: Iterable[Instance] = (),
    *,
    id: str | None = None,
    refs: Mapping[str, str] | None = None,
    **properties: object,
) -> Instance:
    """Return an instance. `refs` maps reference properties to ids, each an `id` unique in the
    place.
    """
    attributes = {f"Rojo_Target_{key}": target for key, target in (refs or {}).items()}
    if id is not None:  # Rojo reads an "id" key only at the top of a file
        attributes["Rojo_Id"] = id
    fields = {
        "name": name,
        "className": class_name,
        "properties": properties,
        "attributes": attributes,
        "children": list(children),
    }
    return {key: value for key, value in fields.items() if value}


def new_part(
    name: str,
    size: Point,
    frame: list[float],
    colour: int,
    children: Iterable[Instance] = (),
    class_name: str = "Part",
    id: str | None = None,
    **properties: object,
) -> Instance:
    """Return a smooth plastic part. `colour` is 0xRRGGBB."""
    smooth = {"Material": "SmoothPlastic", "TopSurface": "Smooth", "BottomSurface": "Smooth"}
    properties = smooth | {"Size": size, "CFrame": frame, "Color": to_color3(colour)} | properties
    return new_instance(class_name, name, children, id=id, refs=None, **properties)


def new_cframe(position: Point, yaw: float = 0.0, roll: float = 0.0) -> list[float]:
    """Return the components of `CFrame.new(position) * CFrame.Angles(0, yaw, roll)`, in degrees."""
    cy, sy, cr, sr = cos(radians(yaw)), sin(radians(yaw)), cos(radians(roll)), sin(radians(roll))
    return new_cframe_from_matrix(
        position, (cy * cr, sr, -sy * cr), (-cy * sr, cr, sy * sr), (sy, 0.0, cy)
    )


def new_cframe_from_matrix(position: Point, right: Point, up: Point, back: Point) -> list[float]:
    """Return the components of `CFrame.fromMatrix(position, right, up, back)`."""
    rotation = (number for row in zip(right, up, back, strict=True) for number in row)
    # Rounded, and with no negative zero, so that every system writes the same text.
    return [round(number, 6) + 0.0 for number in (*position, *rotation)]


def rotate_about_y(point: Point, yaw: float) -> Point:
    """Return `point` rotated `yaw` degrees to the left about Y."""
    (x, y, z), cy, sy = point, cos(radians(yaw)), sin(radians(yaw))
    return x * cy + z * sy, y, z * cy - x * sy


def new_udim2(x: float, y: float) -> dict[str, object]:
    """Return `UDim2.fromScale(x, y)`."""
    return {"UDim2": [[x, 0], [y, 0]]}


def to_color3(colour: int) -> list[float]:
    """Return the channels of `colour` (0xRRGGBB), each from 0 to 1."""
    return [round(channel / 255, 4) for channel in colour.to_bytes(3)]


def serialize_model_json(root: Instance) -> bytes:
    """Return `root` as `<name>.model.json`. Rojo takes the root's name from the file name."""
    unnamed = {key: value for key, value in root.items() if key != "name"}
    return (json.dumps(unnamed, indent=1) + "\n").encode()
