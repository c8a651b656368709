"""How one peer shows a character: what its body plays, which joints are loose, how its root moves.

Nothing here changes an outcome.
"""

from dataclasses import dataclass

from ..maths.clock import TICK
from ..maths.vectors import ZERO2, Vec2, raised
from ..motion import body as motion
from ..motion import tumbling
from ..motion.coping import note_fall
from ..motion.crawl_records import Crawl
from ..motion.falling import set_dead
from ..motion.records import Body, Phase, Senses, Strike
from ..rules.balance import Stumble, Verdict, lurch_of
from ..rules.drops import is_landing
from ..rules.facts import Facts
from ..rules.throws import Launch, compute_gravity_factor, compute_speed_factor
from ..skeleton.joints import JOINT_COUNT, JOINTS, Joint
from ..skeleton.pose import Pose
from ..surroundings.driving import correction, shape_fall
from ..surroundings.probing import Probe
from ..sync.replay import latest
from ..tuning.tunings import Preset
from .character import Character, is_still, replay_of, stumble_at, ticks_played
from .course import Course, lie_on, new_course
from .messages import Flinched, Shielded
from .modes import Loose, Mode, Root, traits_of
from .posing import expect_lurch, virtual_pose

_BRAKE_TICKS = 2  # for which a root is still driven after its slide
_SETTLE_SECONDS = 0.25  # for the feet to come together after one
_SKID = 0.35  # share of its level speed that a flight keeps on landing


@dataclass(slots=True)
class Shown:
    """What a body was last told to play."""

    mode: Mode = Mode.IDLE
    since: int = 0  # with the seed, this tells one stumble from the next
    seed: int = 0  # or the serial of a path
    course: Course | None = None  # of the latest path, until it has been played out


def new_shown() -> Shown:
    """A body at rest."""
    return Shown()


def mode_to_show(character: Character, driving: bool, now: int) -> Mode:
    """A driver falls on its own verdict, and lands, without waiting for the server."""
    replay, path = replay_of(character), character.path
    if driving and path is not None and character.mode == Mode.LAUNCHED:
        return Mode.LIMP if ticks_played(character, now) > path.ticks else Mode.LAUNCHED
    if driving and replay is not None and latest(replay).verdict == Verdict.FELL:
        return Mode.LIMP
    return character.mode


def is_on_path(character: Character, now: int) -> bool:
    """Whether a move's path still has its root."""
    path = character.path
    if path is None or path.ticks == 0:
        return False
    return ticks_played(character, now) <= path.ticks + _BRAKE_TICKS


def root_motion(character: Character, mode: Mode, pinned: bool, now: int) -> Root:
    """How the driver moves the root. A `pinned` body is not moved, or what pins it would be too."""
    traits, path = traits_of(mode), character.path
    if pinned:
        return Root.FREE if traits.is_down else Root.WALKING
    if is_still(character, now):
        return Root.FLYING if traits.is_down else Root.STILL
    if mode == Mode.STUNNED and path is not None and not is_on_path(character, now):
        return Root.SLOWED if path.walk_scale < 1.0 else Root.WALKING
    return traits.root


def may_jump(character: Character, root: Root) -> bool:
    """Whether the Humanoid is left its jump, while the root moves in that way."""
    if root == Root.SLIDING and character.path is not None:
        return character.path.walk_scale == 1.0
    return root == Root.WALKING or (
        root == Root.AT_VELOCITY and not character.preset.disable_controls
    )


def loose_joints(character: Character, mode: Mode) -> Loose:
    """Which of a character's joints physics moves while it is shown in a mode."""
    loose = traits_of(mode).loose
    if character.rigid or character.aloft or (loose == Loose.UPPER_BODY and not character.soft):
        return Loose.NONE
    return loose


def foresee_landing(character: Character, senses: Senses) -> None:
    """A client that drives a long fall lets the joints go without waiting for the server."""
    floor = senses.left_floor
    if floor is not None:
        altitude = senses.root.position.y - floor
        character.aloft = not is_landing(altitude, senses.velocity.y, senses.standing_height)


def is_loose(loose: Loose, joint: int) -> bool:
    """Whether a joint is among them."""
    if loose == Loose.UPPER_BODY:
        return JOINTS[joint].upper
    return loose == Loose.ALL and joint != Joint.ROOT


def driven_velocity(stumble: Stumble, preset: Preset, facts: Facts) -> Vec2:
    """The level velocity in the world at which a stumbling root is driven, in real studs/s."""
    own = lurch_of(stumble) * facts.scale
    if stumble.encounter is not None:
        own += correction(stumble, facts)
        top_speed = max(preset.max_walk_speed, stumble.speed) * facts.scale
        if own.length() > top_speed:
            own *= top_speed / own.length()
    return own + facts.floor.velocity.level()


def launch_into(shown: Shown, character: Character, mode: Mode, facts: Facts) -> Launch | None:
    """The velocity that a body leaves its feet with, if that is what showing this mode means.

    A stumbler has its lurch, though the root may not yet show it on this peer. The velocity and
    the spin are reduced where size or low gravity would make the body travel further than usual.
    """
    if traits_of(mode).phase != Phase.LIMP or traits_of(shown.mode).phase == Phase.LIMP:
        return None
    if mode == Mode.FROZEN:
        return None
    velocity, replay = facts.velocity + facts.floor.velocity, character.replay
    gravity_factor = min(1.0, compute_gravity_factor(facts.gravity))
    # A death on the stumble's first tick carries the lurch in its throw.
    is_lurch_thrown = mode == Mode.DEAD and character.since <= shown.since
    if shown.mode == Mode.STUMBLING and replay is not None and not is_lurch_thrown:
        stumble, carry = latest(replay), facts.floor.velocity.level()
        lurch = lurch_of(stumble) * min(facts.scale, compute_speed_factor(facts))
        launch = Launch(raised(lurch + carry, velocity.y), carry)
        shape_fall(launch, stumble, facts)
        launch.topple *= gravity_factor
        return launch
    if shown.mode == Mode.RISING:  # its root follows the pose, and a flinch jerks that
        velocity -= raised(facts.velocity.level(), 0.0)
    elif shown.mode == Mode.LAUNCHED:
        retained_velocity = facts.velocity * gravity_factor
        velocity = retained_velocity + facts.floor.velocity
        if mode == Mode.LIMP and facts.floor.found:
            velocity -= raised(retained_velocity.level() * (1.0 - _SKID), 0.0)
    return Launch(velocity, facts.floor.velocity.level(), topple=gravity_factor)


def is_behind(shown: Shown, character: Character, mode: Mode) -> bool:
    """Whether the body has yet to be told of the mode to show."""
    replay = replay_of(character)
    if mode == Mode.STUMBLING and replay is not None:
        return shown.mode != mode or shown.since != character.since or shown.seed != replay.seed
    if character.path is not None and mode == character.mode:
        return shown.mode != mode or shown.seed != character.path.serial
    return shown.mode != mode


def needs_lying_pose(shown: Shown, mode: Mode) -> bool:
    """Whether showing a mode starts from the pose that physics has left the rig in."""
    phase = traits_of(mode).phase
    if phase == Phase.FLYING:
        return shown.mode == Mode.LIMP
    return phase in (Phase.RISING, Phase.CRAWLING)


def _take_path(
    shown: Shown, body: Body, senses: Senses, character: Character, lying: Pose | None, now: int
) -> None:
    """Starts on the path of a stun or a launch, unless it goes nowhere."""
    path, flies = character.path, character.mode == Mode.LAUNCHED
    if path is None:
        return
    shown.seed = path.serial
    if path.afloat:
        shown.course = None
        motion.jolt(body, (senses.root.rotation.inverse() * raised(path.way, 0.0)).level())
    if path.ticks == 0 or path.afloat:
        return
    # On the tick of the hit, or the one after, nothing has been missed.
    played = max(0, ticks_played(character, now) - 1)
    shown.course = new_course(path, flies, senses.root, shown.course, body.skeleton.scale, played)
    if flies:
        motion.begin_flight(body, None if lying is None else virtual_pose(body, lying))
    else:
        motion.begin_slide(body, senses)


def guide_crawl(crawl: Crawl, character: Character, facts: Facts, driving: bool) -> None:
    """Tells a crawl how fast to go, and on its driver which way."""
    speed = character.crawl_speed
    crawl.drives, crawl.walk = driving, ZERO2 if speed is None else facts.walk
    crawl.speed = crawl.speed if speed is None else speed
    crawl.has_legs = facts.has_legs


def guide_tumble(body: Body, senses: Senses, character: Character, probe: Probe) -> None:
    """On the driver of a body that physics moves. One that is carried is not rolled."""
    if character.grips > 0:
        tumbling.interrupt(body)
    elif body.phase == Phase.LIMP and character.preset.stair_risk > 0.0:
        tumbling.feel_for_stairs(body, senses, probe)


def end_slide(body: Body) -> None:
    """Brings the feet together, if it was sliding."""
    if body.phase == Phase.SLIDING:
        motion.begin_settle(body, _SETTLE_SECONDS)


def show(
    shown: Shown,
    body: Body,
    senses: Senses,
    character: Character,
    mode: Mode,
    facts: Facts,
    lying: Pose | None,
    now: int,
) -> None:
    """Starts the body on a mode. It may need the pose that the rig is really `lying` in."""
    phase, before = traits_of(mode).phase, traits_of(shown.mode).phase
    replay, stumble = character.replay, stumble_at(character, now)
    shown.mode, shown.since = mode, character.since
    set_dead(body, traits_of(mode).is_dead)
    course = shown.course
    if course is not None and not traits_of(mode).has_path:
        if course.share == 0.0:
            shown.course = None
        elif phase == Phase.RISING:
            lie_on(course, senses)
    if phase == Phase.STUMBLING and replay is not None and stumble is not None:
        shown.seed = replay.seed
        expect_lurch(senses, stumble, facts)
        motion.begin_stumble(body, senses, stumble, replay.seed)
    elif phase == Phase.SETTLING:
        motion.begin_settle(body, character.seconds)
    elif phase == Phase.RISING and lying is not None:
        # One who saw the fall hears of the get-up's end as late as of its start, so plays it whole.
        missed = 0.0 if before in (Phase.LIMP, Phase.CRAWLING) else (now - character.since) * TICK
        motion.begin_get_up(body, senses, virtual_pose(body, lying), character.seconds, missed)
    elif phase == Phase.CRAWLING and lying is not None:
        motion.begin_crawl(body, senses, virtual_pose(body, lying))
    elif phase == Phase.LIMP and before != Phase.LIMP:
        if before == Phase.STUMBLING and replay is not None:
            note_fall(body, senses, latest(replay))
        motion.begin_limp(body)
    elif phase == Phase.ANIMATED and before == Phase.ANIMATED:
        end_slide(body)  # a flinch plays on into a stun, and out of it
    elif phase == Phase.ANIMATED and not (mode == Mode.STUNNED and before == Phase.SETTLING):
        motion.stop(body)
    if mode == character.mode:
        _take_path(shown, body, senses, character, lying, now)


def _protect(body: Body, bits: int) -> None:
    for joint in range(JOINT_COUNT):
        motion.protect(body, joint, bits % 2 == 1)
        bits //= 2


def flinch(body: Body | None, message: Flinched) -> None:
    """Plays a hit, if there is a body to play it on."""
    if body is None:
        return
    _protect(body, message.protected)
    strike = Strike(message.joint, message.direction, message.point, message.intensity)
    motion.strike(body, message.impact, strike)


def shield(body: Body | None, message: Shielded) -> None:
    """Likewise, raises the arms against a hit."""
    if body is None:
        return
    _protect(body, message.protected)
    motion.anticipate(body, message.direction)
