"""One frame of a move, as a peer shows it: its hit-stop, and then its course."""

from math import sqrt

from ..maths.clock import TICK
from ..maths.frame import Frame
from ..maths.vectors import ZERO2, Vec2, Vec3, raised
from ..motion.records import Body, Phase, Senses
from ..rules.facts import Facts
from ..rules.swimming import drift_velocity
from . import course as courses
from .character import Character, is_still, ticks_played
from .course import Course
from .playback import Shown, end_slide, is_on_path
from .posing import Detail

_PEAK_TICKS = 5  # after a blow, when a flinch is at its deepest
_JITTER_TICKS = 6  # by which the news of a path's end may come early
_DRIVEN_TICKS = 3  # after its end, for which a driver may still steer by a course
_WALK_SPEED_TOLERANCE = 1.1  # times the intended speed, above which something else moves the root
_MIN_MOVER_ACCELERATION = 200.0  # studs/s²; a Humanoid on its feet cancels a weaker mover itself
_FASTEST_STEP_UP = 20.0  # studs/s on the block rig, for a hop of about a stud


def ticks_while_still(body: Body, detail: Detail) -> int:
    """How many ticks a body plays in a frame of a hit-stop.

    That holds the peak of the blow, so one who has just been struck is played on to there at once.
    One who is launched off the floor is not, since that pose would be half under it.
    """
    if body.phase == Phase.FLYING and body.fall.floored and body.seconds == 0.0:
        return 0
    return _PEAK_TICKS if body.pose.stale and body.playing and detail != Detail.UNPOSED else 0


def tick_of(course: Course, character: Character, ticks: int, now: int) -> int:
    """The tick that a course has come to, in a frame of so many. It may outlast its mode."""
    path = character.path
    if path is not None and path.serial == course.path.serial:
        return max(course.played, ticks_played(character, now))
    if course.ends - course.played > _JITTER_TICKS:
        course.ends = course.played
    return course.played + ticks


def follow(
    shown: Shown,
    course: Course,
    body: Body,
    senses: Senses,
    played: int,
    looks_on: bool,
    seconds: float,
) -> None:
    """Takes the course on to a tick, once the senses and the room around its goal are read."""
    root, moves_on = senses.root, played > course.played
    if moves_on:
        courses.advance(course, played, root)
        courses.steer(course, root, seconds)
    if looks_on:
        courses.look_on(course, root, seconds)
        if body.rise is not None and course.flies:
            courses.rise_with(course, body.rise.goal, root)
    else:
        course.share = 0.0
        ahead = raised(course.steering.level() * (max(seconds, TICK) if moves_on else 0.0), 0.0)
        senses.root = Frame(root.position + ahead, root.rotation)
    courses.sense(course, senses)
    if courses.is_over(course):
        end_slide(body)
        if course.share == 0.0 and course.played > course.ends + _DRIVEN_TICKS:
            shown.course = None


def slide_climb(climb: float, before: float, is_jumping: bool, scale: float) -> float:
    """How fast a sliding root may go on rising over its floor, given how fast it was `before`.

    A Humanoid springs up onto whatever it is slid over, which at speed would fling it.
    """
    return climb if is_jumping else min(climb, max(before, _FASTEST_STEP_UP * sqrt(scale)))


def root_velocity(
    shown: Shown, character: Character, facts: Facts, walk_velocity: Vec2, now: int
) -> Vec3:
    """Return the world velocity at which the driver moves the root during a move.

    `walk_velocity` is the one that the Humanoid intends, in studs/s.
    """
    course, path, carry = shown.course, character.path, facts.floor.velocity
    if is_still(character, now) or path is None:
        return carry
    if course is not None and is_on_path(character, now):
        return carry + course.steering
    drift = drift_velocity(path, ticks_played(character, now))
    return carry + raised(drift + walk_velocity * path.walk_scale, 0.0)


def should_slow_walk(
    character: Character, facts: Facts, walk_velocity: Vec2, mover_acceleration: float
) -> bool:
    """Whether to drive a stunned root at `root_velocity`, which would cancel any other motion.

    That is so only while walking alone moves it. `mover_acceleration` is the highest that any of
    the game's movers can give it horizontally, in studs/s².
    """
    path = character.path
    if path is None or mover_acceleration >= _MIN_MOVER_ACCELERATION:
        return False
    if path.afloat:
        return True
    max_speed = _WALK_SPEED_TOLERANCE * walk_velocity.length()
    return walk_velocity != ZERO2 and facts.velocity.level().length() <= max_speed
