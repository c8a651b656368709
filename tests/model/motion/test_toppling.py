"""A limp body that rests on its feet is pushed over, and no other body is."""

from dataclasses import astuple
from math import cos, sin

import pytest

from teeter.model.maths.clock import TICK
from teeter.model.maths.frame import Frame, rotation_of
from teeter.model.maths.rotations import Angles
from teeter.model.maths.vectors import ZERO3, Vec3
from teeter.model.motion.body import begin_limp, new_body
from teeter.model.motion.records import Senses
from teeter.model.motion.toppling import update_toppling
from teeter.model.rules.facts import Facts, Floor
from teeter.model.skeleton.skeleton import block_skeleton


def collect_launches(
    height=3.0, pitch=0.0, yaw=0.0, velocity=ZERO3, floor_velocity=ZERO3, grip_count=0
):
    body = new_body(block_skeleton(1.0), 1)
    begin_limp(body)
    root = Frame(Vec3(0.0, height, 0.0), rotation_of(Angles(pitch, yaw, 0.0)))
    senses = Senses(root=root, left_floor=0.0)
    facts = Facts(velocity=velocity, floor=Floor(velocity=floor_velocity))
    results = (update_toppling(body, senses, facts, grip_count, TICK) for _ in range(600))
    return [launch for launch in results if launch is not None]


@pytest.mark.parametrize("yaw", [0.0, 1.0, -2.5])
def test_blocked_body_is_pushed_forward_backward_right_and_left_and_then_left_alone(yaw):
    forward, right = Vec3(-sin(yaw), 0.0, -cos(yaw)), Vec3(cos(yaw), 0.0, -sin(yaw))
    directions = [it.velocity / it.velocity.length() for it in collect_launches(yaw=yaw)]
    for actual, expected in zip(
        directions, [forward, forward * -1.0, right, right * -1.0], strict=True
    ):
        assert astuple(actual) == pytest.approx(astuple(expected), abs=1e-6)


def test_push_is_relative_to_a_moving_floor():
    floor_velocity = Vec3(20.0, 0.0, 0.0)
    moving, still = collect_launches(floor_velocity=floor_velocity)[0], collect_launches()[0]
    assert moving.velocity == still.velocity + floor_velocity


@pytest.mark.parametrize(
    "state",
    [
        {"height": 1.2},
        {"height": 5.0},
        {"pitch": 1.0},
        {"velocity": Vec3(0.0, -4.0, 0.0)},
        {"grip_count": 1},
    ],
    ids=["sitting", "hanging", "tilted", "falling", "gripped"],
)
def test_body_that_is_not_resting_on_its_feet_is_not_pushed(state):
    assert collect_launches(**state) == []
