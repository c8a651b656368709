"""The showcase and its dummies, read back from what Rojo builds. tests/world plays it."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from teeter.package.tools import run_rojo_build
from tests.places import write_projects
from tests.tools import require_tool

REFERENCES = {
    "AnimationConstraint": ("Attachment0", "Attachment1"),
    "BallSocketConstraint": ("Attachment0", "Attachment1"),
    "NoCollisionConstraint": ("Part0", "Part1"),
    "Motor6D": ("Part0", "Part1"),
}
# How many parts a dummy has, and how many of each of those. The others are upgraded R15 rigs.
COUNTS = {
    "Motor6D": [16, 0, 0, 0, 15],
    "CannonDummy": [16, 0, 0, 0, 15],
    "R6": [7, 0, 0, 0, 6],
    "Combo": [7, 0, 0, 0, 6],
    "SweeperDummy": [7, 0, 0, 0, 6],
    **{f"Pin{number}": [7, 0, 0, 0, 6] for number in range(1, 7)},
}
READ = ["Attachment0", "Attachment1", "Part0", "Part1", "PrimaryPart", "CFrame", "IsKinematic"]
READ += ["C0", "C1", "AvatarJointUpgrade", "StreamingEnabled"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    directory = tmp_path_factory.mktemp("projects")
    write_projects(directory)
    return directory / "Showcase"


@pytest.fixture(scope="module")
def place(project):
    require_tool("rojo")
    built = project.with_suffix(".rbxl")
    run_rojo_build(project, built)
    command = [require_tool("lune"), "run", Path(__file__).with_name("read_place.luau"), built]
    done = subprocess.run([*command, *READ], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def dummies(place):
    """Each dummy's descendants, by its full name."""
    names = [
        get_parent_path(name) for name, found in place.items() if found["ClassName"] == "Humanoid"
    ]
    assert len(names) == 21
    return {
        dummy: {name: found for name, found in place.items() if name.startswith(f"{dummy}.")}
        for dummy in names
    }


def get_parent_path(name):
    return name.rpartition(".")[0]


def to_world_space(place, name, point=(0, 0, 0)):
    """A point given in the space of an attachment, which may be nested in another."""
    frame = place[name]["CFrame"]
    rows = (frame[3:6], frame[6:9], frame[9:12])
    moved = [
        origin + sum(a * b for a, b in zip(row, point, strict=True))
        for origin, row in zip(frame[:3], rows, strict=True)
    ]
    return (
        moved
        if place[name]["ClassName"] == "Part"
        else to_world_space(place, get_parent_path(name), moved)
    )


def test_the_joint_upgrade_is_on_and_streaming_is_off(place):
    assert place["StarterPlayer"]["AvatarJointUpgrade"] == "Enum.RolloutState.Enabled"
    assert place["Workspace"]["StreamingEnabled"] is False


def test_every_reference_is_resolved_within_its_own_dummy(place, dummies):
    for dummy, inside in dummies.items():
        assert place[dummy]["PrimaryPart"] == f"{dummy}.HumanoidRootPart"
        classes = Counter(found["ClassName"] for found in inside.values())
        counts = COUNTS.get(dummy.rpartition(".")[2], [16, 15, 14, 19, 0])
        assert [classes[name] for name in ("Part", *REFERENCES, "Animator")] == [*counts, 1]
        for name, found in inside.items():
            for key in REFERENCES.get(found["ClassName"], ()):
                assert found.get(key) in inside, f"{name}.{key}"


def test_both_ends_of_every_joint_meet_and_the_child_holds_it(place, dummies):
    for inside in dummies.values():
        for name, joint in inside.items():
            if "Attachment0" in joint:
                above, below = joint["Attachment0"], joint["Attachment1"]
                assert to_world_space(place, above) == pytest.approx(
                    to_world_space(place, below), abs=1e-3
                )
                assert below.startswith(f"{get_parent_path(name)}.")
                assert not above.startswith(f"{get_parent_path(name)}.")
                assert joint.get("IsKinematic", True)


def test_both_ends_of_every_motor_meet(place, dummies):
    motors = [found for found in place.values() if found["ClassName"] == "Motor6D"]
    assert len(motors) == 2 * 15 + 9 * 6
    for motor in motors:
        above, below = (
            to_world_space(place, motor[f"Part{n}"], motor[f"C{n}"][:3]) for n in (0, 1)
        )
        assert above == pytest.approx(below, abs=1e-3)
        assert motor["C0"][3:] == motor["C1"][3:]


@pytest.mark.parametrize(
    ("joint", "c0"),
    [
        ("HumanoidRootPart.RootJoint", [0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 1, 0]),
        ("Torso.Right Shoulder", [1, 0.5, 0, 0, 0, 1, 0, 1, 0, -1, 0, 0]),
        ("Torso.Left Hip", [-1, -1, 0, 0, 0, -1, 0, 1, 0, 1, 0, 0]),
    ],
)
def test_the_r6_dummy_has_the_joints_that_r6_animations_expect(place, joint, c0):
    assert place[f"Workspace.Yard.Range.Dummies.R6.{joint}"]["C0"] == pytest.approx(c0)


@pytest.mark.parametrize(("side", "outward"), [("Left", -1), ("Right", 1)])
def test_a_shoulders_socket_points_outward_and_then_down_the_arm(place, side, outward):
    socket = place[f"Workspace.Yard.Stage.Dummies.Worn.{side}UpperArm.{side}ShoulderBallSocket"]
    x_axes = [place[socket[end]]["CFrame"][3::3] for end in ("Attachment0", "Attachment1")]
    assert x_axes == [pytest.approx([outward, 0, 0]), pytest.approx([0, -1, 0])]


def test_showcase_uses_no_uploaded_asset_and_only_the_public_api(project):
    for path in project.rglob("*.*"):
        text = path.read_text(encoding="utf-8")
        for word in ("rbxassetid", "roblox.com", "MeshPart", "_Internal"):
            assert word not in text, path
        assert path.suffix != ".luau" or text.startswith("--!strict\n"), path
