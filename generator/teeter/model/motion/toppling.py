"""Pushes over a ragdoll that has come to rest on its feet.

R6's rigid legs have flat soles and no knees, so friction can absorb the spin that a body is given
on going limp, and leave it standing.
"""

from math import floor, sqrt

from ..maths.vectors import Vec2, raised
from ..rules.facts import Facts
from ..rules.throws import Launch
from .records import Body, Senses

_STANDING_TIMEOUT = 0.2  # seconds at rest on its feet before each push
_MAX_PUSH_COUNT = 4  # in one fall: forward, backward, right and left, in case of walls
_MIN_UPRIGHTNESS = 0.8  # Y of the root's up vector
_HEIGHT_TOLERANCE = 0.15  # fraction of the standing height

# Studs/s on the block rig, times the square root of the scale.
_MAX_REST_SPEED = 1.5
_PUSH_SPEED = 5.0


def _is_standing_at_rest(senses: Senses, facts: Facts) -> bool:
    floor_height = senses.left_floor
    if floor_height is None or senses.root.rotation.up.y < _MIN_UPRIGHTNESS:
        return False
    height_error = abs(senses.root.position.y - floor_height - senses.standing_height)
    is_at_rest = facts.velocity.length() < _MAX_REST_SPEED * sqrt(facts.scale)
    return is_at_rest and height_error < _HEIGHT_TOLERANCE * senses.standing_height


def _compute_push_direction(senses: Senses, push_index: int) -> Vec2:
    rotation = senses.root.rotation
    axis = rotation.back.level() if push_index < 2 else -rotation.right.level()
    return axis / (-axis.length() if push_index % 2 == 0 else axis.length())


def update_toppling(
    body: Body, senses: Senses, facts: Facts, grip_count: int, delta_time: float
) -> Launch | None:
    """Return the launch that topples the limp `body`, if one is due after `delta_time` seconds.

    Call it on each frame, on the peer that simulates the body. It needs a `grip_count` of 0.
    """
    pelvis = body.pelvis
    push_count = floor(pelvis.topple_progress)
    if push_count >= _MAX_PUSH_COUNT or grip_count > 0 or not _is_standing_at_rest(senses, facts):
        pelvis.topple_progress = float(push_count)
        return None
    pelvis.topple_progress += delta_time / _STANDING_TIMEOUT
    if pelvis.topple_progress < push_count + 1.0:
        return None
    pelvis.topple_progress = push_count + 1.0
    push = _compute_push_direction(senses, push_count) * (_PUSH_SPEED * sqrt(facts.scale))
    floor_velocity = facts.floor.velocity
    return Launch(raised(push, 0.0) + floor_velocity, floor_velocity.level())
