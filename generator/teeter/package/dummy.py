"""Builds block rigs of each rig type from primitive parts."""

from collections.abc import Sequence
from enum import StrEnum

from ..model.maths.vectors import Vec3
from ..model.skeleton import layouts, r6
from ..model.skeleton.anatomy import Link, new_anatomy
from ..model.skeleton.joints import JOINTS, NO_JOINT, Joint
from ..model.skeleton.measuring import Measured
from ..model.skeleton.segments import UPPER_ARM
from ..model.skeleton.skeleton import block_skeleton
from .instances import (
    Instance,
    Point,
    new_cframe,
    new_instance,
    new_part,
    new_udim2,
    rotate_about_y,
    serialize_model_json,
    to_color3,
)


class RigType(StrEnum):
    """The joint structure of a rig."""

    R15 = "R15"  # with the AnimationConstraints and sockets of an upgraded avatar
    MOTOR6D = "Motor6D"  # R15 as it was before that upgrade
    R6 = "R6"


_SKELETON = block_skeleton(1.0)
_LINKS = new_anatomy(_SKELETON, mass=14.1, gravity=196.2).links
_R15 = [
    Measured(joint, pivot, pivot - bone.in_child, bone.size)
    for joint, bone, pivot in zip(Joint, _SKELETON.bones, _SKELETON.pivots, strict=True)
]

_ROOT = "HumanoidRootPart"
_ROOT_SIZE = (2.0, 2.0, 1.0)
_R6_HEIGHT = 3.0  # studs from the soles to the centre of the root
_SKIN, _TROUSERS, _EYES = 0xF2D3A0, 0x39445C, 0x1B2030

# The rotation of both ends of an R6 joint, by the side of the body that it is on.
_R6_AXES = {
    -1: (0, 0, -1, 0, 1, 0, 1, 0, 0),
    0: (-1, 0, 0, 0, 0, 1, 0, 1, 0),
    1: (0, 0, 1, 0, 1, 0, -1, 0, 0),
}
_IDENTITY_ROTATION = (1, 0, 0, 0, 1, 0, 0, 0, 1)

# The children of each part, by part name.
_ChildrenByPart = dict[str, list[Instance]]


def build_dummy(
    name: str,
    soles: Point = (0.0, 0.0, 0.0),
    heading: float = 0.0,
    shirt: int = 0x3D8BFD,
    rig_type: RigType = RigType.R15,
    tags: Sequence[str] = (),
) -> Instance:
    """Return a character standing at `soles`, rotated `heading` degrees left of -Z.

    Its reference ids derive from `name`, which must be unique among the dummies of a place.
    """
    is_r6 = rig_type == RigType.R6
    layout, shapes = (layouts.R6, r6.STANDARD) if is_r6 else (layouts.R15, _R15)
    height = _R6_HEIGHT if is_r6 else _SKELETON.height
    children = _build_joints(name, rig_type, layout, shapes)
    children["Head"].append(_build_face())

    def build_limb(part_name: str, size: Point, centre: Point, colour: int) -> Instance:
        x, y, z = rotate_about_y(centre, heading)
        frame = new_cframe((soles[0] + x, soles[1] + height + y, soles[2] + z), heading)
        return new_part(
            part_name,
            size,
            frame,
            colour,
            children[part_name],
            id=f"{name}/{part_name}",
            CanCollide=part_name.endswith(("Torso", "Head")) or (part_name == _ROOT and not is_r6),
            Transparency=float(part_name == _ROOT),
            RootPriority=127 if part_name == _ROOT else 0,
        )

    limbs = [build_limb(_ROOT, _ROOT_SIZE, (0.0, 0.0, 0.0), shirt)]
    for piece, shape in zip(layout.pieces, shapes, strict=True):
        colour = _get_part_colour(piece.part, shirt)
        limbs.append(build_limb(piece.part, _to_point(shape.size), _to_point(shape.centre), colour))
    humanoid = new_instance(
        "Humanoid",
        "Humanoid",
        [new_instance("Animator", "Animator")],
        RigType="R6" if is_r6 else "R15",
        HipHeight=0.0 if is_r6 else height - _ROOT_SIZE[1] / 2,
        AutomaticScalingEnabled=False,
        DisplayDistanceType="None",
    )
    refs = {"PrimaryPart": f"{name}/{_ROOT}"}
    properties: dict[str, object] = {"ModelStreamingMode": "Atomic", "Tags": list(tags)}
    return new_instance("Model", name, [*limbs, humanoid], id=None, refs=refs, **properties)


def render_dummy_files() -> dict[str, bytes]:
    """Return one model file per rig type, named as in the self-test's Rojo project."""
    names = {RigType.R15: "Dummy", RigType.MOTOR6D: "Motor6DDummy", RigType.R6: "R6Dummy"}
    return {
        f"{name}.model.json": serialize_model_json(build_dummy(name, rig_type=rig_type))
        for rig_type, name in names.items()
    }


def _build_joints(
    name: str, rig_type: RigType, layout: layouts.Layout, shapes: list[Measured]
) -> _ChildrenByPart:
    parts = {NO_JOINT: _ROOT} | {piece.joint: piece.part for piece in layout.pieces}
    centres = {NO_JOINT: Vec3(0.0, 0.0, 0.0)} | {shape.joint: shape.centre for shape in shapes}
    children: _ChildrenByPart = {part_name: [] for part_name in parts.values()}
    for piece, shape in zip(layout.pieces, shapes, strict=True):
        joint, key = piece.joint, f"{name}/{piece.name}"
        parent_names = (parts[piece.parent], piece.part)
        ends = (shape.pivot - centres[piece.parent], shape.pivot - shape.centre)
        if rig_type != RigType.R6:
            for end, parent_name in enumerate(parent_names):
                has_nested_attachment = (
                    rig_type == RigType.R15 and JOINTS[joint].segment is UPPER_ARM
                )
                children[parent_name].append(
                    _build_rig_attachment(joint, key, end, ends[end], has_nested_attachment)
                )
        if rig_type == RigType.R15:
            children[piece.part] += _build_constraints(joint, key, _LINKS[joint])
            continue
        axes = _R6_AXES[int(JOINTS[joint].side)] if rig_type == RigType.R6 else _IDENTITY_ROTATION
        c0, c1 = ([*new_cframe(_to_point(end))[:3], *axes] for end in ends)
        refs = {
            f"Part{end}": f"{name}/{parent_name}" for end, parent_name in enumerate(parent_names)
        }
        motor = new_instance("Motor6D", piece.name, refs=refs, C0=c0, C1=c1)
        children[parent_names[0] if rig_type == RigType.R6 else piece.part].append(motor)
    if rig_type == RigType.R15:
        pairs = [(parts[pair.holder], parts[pair.other]) for pair in layout.apart]
        for parent_name, other in [*pairs, ("UpperTorso", _ROOT), ("Head", _ROOT)]:
            refs = {"Part0": f"{name}/{parent_name}", "Part1": f"{name}/{other}"}
            children[parent_name].append(
                new_instance("NoCollisionConstraint", f"{other}NoCollision", refs=refs)
            )
    return children


def _to_point(vector: Vec3) -> Point:
    return vector.x, vector.y, vector.z


def _get_part_colour(part_name: str, shirt: int) -> int:
    if part_name == "Torso" or part_name.endswith(("UpperTorso", "UpperArm")):
        return shirt
    return _SKIN if part_name.endswith(("Head", "Arm", "Hand")) else _TROUSERS


def _build_face() -> Instance:
    eyes = [
        new_instance(
            "Frame",
            f"{side}Eye",
            Position=new_udim2(x_scale, 0.3),
            Size=new_udim2(0.12, 0.22),
            BackgroundColor3=to_color3(_EYES),
            BorderSizePixel=0,
        )
        for side, x_scale in (("Right", 0.24), ("Left", 0.64))
    ]
    return new_instance("SurfaceGui", "Face", eyes, Face="Front", LightInfluence=1.0)


def _build_rig_attachment(
    joint: Joint, key: str, end: int, position: Vec3, has_nested_attachment: bool
) -> Instance:
    """Return the attachment of `joint` in its parent (`end` 0) or its child (`end` 1)."""
    nested = []
    if has_nested_attachment:  # a shoulder socket's X points outward on the torso, and down the arm
        rotation = new_cframe(
            (0.0, 0.0, 0.0), yaw=180.0 if JOINTS[joint].side < 0 else 0.0, roll=-90.0 * end
        )
        nested.append(
            new_instance("Attachment", "JointRotation", id=f"{key}/Turned{end}", CFrame=rotation)
        )
    name = f"{JOINTS[joint].name}RigAttachment"
    return new_instance(
        "Attachment", name, nested, id=f"{key}/{end}", CFrame=new_cframe(_to_point(position))
    )


def _build_constraints(joint: Joint, key: str, link: Link) -> list[Instance]:
    name, ends = JOINTS[joint].name, {f"Attachment{end}": f"{key}/{end}" for end in (0, 1)}
    if joint == Joint.ROOT:
        return [new_instance("AnimationConstraint", name, refs=ends, IsKinematic=True)]
    nested = {f"Attachment{end}": f"{key}/Turned{end}" for end in (0, 1)}
    drive = new_instance(
        "AnimationConstraint",
        name,
        refs=ends,
        IsKinematic=True,
        MaxForce=0.0,
        MaxTorque=link.max_torque,
    )
    socket = new_instance(
        "BallSocketConstraint",
        f"{name}BallSocket",
        refs=nested if JOINTS[joint].segment is UPPER_ARM else ends,
        LimitsEnabled=True,
        UpperAngle=link.socket.cone,
        TwistLimitsEnabled=True,
        TwistLowerAngle=link.socket.twist_lower,
        TwistUpperAngle=link.socket.twist_upper,
        MaxFrictionTorque=link.friction,
    )
    return [drive, socket]
