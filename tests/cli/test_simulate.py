"""`teeter simulate`, as a user runs it."""

import json
from itertools import groupby
from operator import itemgetter

import numpy as np
import pytest
from click.testing import CliRunner

from teeter.cli import main
from tests.model.motion.watching import matrices

AT_REST = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]
LEGS = ["RootJoint", "Left Hip", "Right Hip"]
MOTORS = [*LEGS, "Neck", "Left Shoulder", "Right Shoulder"]
UP = [-1, 0, 0, 0, 0, 1, 0, 1, 0]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(main, ["simulate", *arguments])


def document(*arguments):
    return json.loads(run("--json", *arguments).stdout)


def turned(x, y, axes):
    return matrices([[x, y, 0, *axes]])[0]


def test_the_sentence_and_the_json_agree():
    result = document()
    assert list(result) == ["outcome", "seconds", "steps", "distance"]
    assert run().stdout.startswith(f"{result['outcome']} after {result['seconds']:.2f} s")


@pytest.mark.parametrize(
    ("arguments", "states"),
    [
        (["--preset", "Light"], ["Staggering", "Recovering", "Idle"]),
        (["--preset", "Heavy", "--intensity", "5"], ["Staggering", "Ragdoll"]),
    ],
)
def test_frames_run_from_the_shove_to_idle_or_limp(arguments, states):
    frames = document("--frames", *arguments)["frames"]
    assert [state for state, _ in groupby(frame["state"] for frame in frames)] == states
    assert [frame["t"] for frame in frames] == pytest.approx([n / 60 for n in range(len(frames))])
    assert frames[0]["root"] == pytest.approx([0, 3, *AT_REST[2:]], abs=1e-7)
    assert list(frames[0]["joints"].values()) == [AT_REST] * 15
    assert (list(frames[-1]["joints"].values()) == [AT_REST] * 15) == (states[-1] == "Idle")


def test_direction_is_x_then_z():
    x, _, z = document("--frames", "--direction", "-3,0")["frames"][3]["root"][:3]
    assert x < -0.5 and z == 0


def test_an_impact_changes_the_pose_alone():
    plain, struck = (
        document("--frames"),
        document("--frames", "--impact", "Bullet", "--part", "head"),
    )
    assert plain.pop("frames")[3]["joints"]["Neck"] != struck.pop("frames")[3]["joints"]["Neck"]
    assert plain == struck


def test_r6_ends_the_same_way_and_has_its_six_motors():
    r15, r6 = (
        document("--frames", "--seed", "4"),
        document("--frames", "--seed", "4", "--rig", "r6"),
    )
    frames = r6.pop("frames")
    assert [frame["root"] for frame in frames] == [frame["root"] for frame in r15.pop("frames")]
    assert r6 == r15
    assert frames[0]["joints"] == frames[-1]["joints"] == dict.fromkeys(MOTORS, AT_REST)


def test_r6_transforms_stand_it_on_the_floor_through_robloxs_turned_joints():
    for frame in document("--frames", "--rig", "R6", "--direction", "1,-1")["frames"]:
        root, hub, *hips = matrices([frame["root"], *itemgetter(*LEGS)(frame["joints"])])
        torso = root @ turned(0, 0, UP) @ hub @ np.linalg.inv(turned(0, 0, UP))
        soles = []
        for side, hip in zip((-1, 1), hips, strict=True):
            axes = [0, 0, side, 0, 1, 0, -side, 0, 0]
            leg = torso @ turned(side, -1, axes) @ hip @ np.linalg.inv(turned(side / 2, 1, axes))
            soles.append(leg[1, 3] - abs(leg[1, :3]) @ (0.5, 1, 0.5))
        assert -0.01 < min(soles) < 0.5


def test_a_part_of_r6_goes_by_either_rigs_name():
    def struck(part):
        return document("--frames", "--rig", "R6", "--impact", "Bullet", "--part", part)

    assert struck("left leg") == struck("LeftFoot") != struck("Right Leg")
    assert struck("Torso") == document("--frames", "--rig", "R6", "--impact", "Bullet")


def test_a_preset_from_the_config(project):
    (project / "teeter.toml").write_text("[presets.Doomed]\nRecoverBalance = 2\n")
    assert document("--preset", "Doomed")["outcome"] == "Fell"


@pytest.mark.parametrize("direction", ["0,-1", "0,1", "1,0", "-2,1", "0,0"])
def test_in_a_scene_the_body_is_turned_for_the_shove_to_meet_the_obstacle(direction):
    result = document("--scene", "Ledge", "--intensity", "3", "--direction", direction, "--frames")
    first, last = matrices([result["frames"][0]["root"], result["frames"][-1]["root"]])
    assert (result["outcome"], first[1, 3]) == ("Fell", 23)
    assert last[2, 3] < -1.5 and abs(last[0, 3]) < 0.5
    x, z = map(float, direction.replace("0,0", "0,-1").split(","))
    assert first[:3, :3] @ (x, 0, z) / np.hypot(x, z) == pytest.approx([0, 0, -1], abs=1e-3)


def test_a_move_and_a_second_hit(project):
    (project / "teeter.toml").write_text(
        'impacts.Jab = { Reaction = "Flinch", StunSeconds = 0.5, Distance = 2 }\n'
        'impacts.Toss = { Reaction = "Launch", Height = 10 }'
    )
    assert run("--impact", "Jab").stdout == "Free to act after 0.50 s and 2.0 studs.\n"
    assert document("--impact", "Jab", "--second-hit", "1")["distance"] == pytest.approx(4)
    combo = document(
        "--impact", "Jab", "--second-hit", "0.4", "--second-impact", "Toss", "--frames"
    )
    assert (combo["outcome"], combo["height"]) == ("Fell", pytest.approx(10))
    assert combo["second_hit"] == {"met": "Stunned", "free_seconds": 0, "cut": False}
    assert combo["frames"][-1]["t"] == combo["seconds"]


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["--preset", "Hevy"], "Heavy"),
        (["--impact", "Bulet"], "Bullet"),
        (["--intensity", "nan"], "finite"),
        (["--intensity", "-1"], "--intensity"),
        (["--direction", "1"], "0,-1"),
        (["--direction", "inf,0"], "finite"),
        (["--fps", "60"], "No such option"),
        (["--frames"], "--json"),
        (["--scene", "roof"], "'stairs-rail'"),
        (["--second-impact", "Bullet"], "--second-hit 0.3"),
        (["--second-hit", "0.2", "--second-impact", "Bulet"], "Bullet"),
        (["--second-hit", "nan"], "finite"),
        (["--second-hit", "21"], "--second-hit"),
        (["--intensity", "9", "--second-hit", "5"], "teeter preview"),
        (["--rig", "R7"], "r6"),
        (["--part", "Left Leg"], "add --rig R6"),
    ],
)
def test_bad_input_is_explained(arguments, hint):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert hint in result.stderr
