"""The one record that holds all that decides what becomes of a character.

Times are ticks of the server's clock. The drawn body is kept elsewhere, and never feeds this.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from math import inf
from typing import Annotated

from ..maths.clock import TICK
from ..maths.packed import Unsent
from ..maths.vectors import ZERO2, ZERO3, Vec2, Vec3
from ..rules.balance import Stumble
from ..rules.combos import Combo, lose_control
from ..rules.facts import Facts
from ..rules.paths import Path
from ..rules.poise import Pool, is_staggered
from ..rules.speed_bound import SpeedBound
from ..rules.throws import PushLimiter
from ..surroundings.lookout import Lookout, new_lookout
from ..sync.replay import Replay, seek
from ..tuning.rulebook import Rulebook, default_preset
from ..tuning.settings import Settings
from ..tuning.tunings import Preset
from .events import Event
from .modes import Loose, Mode, State, name_of, traits_of

_SEEN_AT_REST_TICKS = 36
_SERIALS = 256
_NO_EVENTS: list[Event] = []


@dataclass(slots=True)
class Volley:
    """The hits of one tick, such as a shotgun's pellets, which count as one."""

    tick: int = 0
    flinches: int = 0
    unspent: Vec3 = ZERO3  # block-rig studs/s of throw that they keep for a death
    overshoot: float = 0.0  # of the break that they caused
    break_count: int = 0  # the pool's after that break, or 0 if there was none


@dataclass(slots=True)
class Timers:
    """What moves and bumps have left on it, whatever its mode. A client keeps only the first."""

    still_until: int = -1  # the end of a hit-stop
    stun_until: int = 0
    walk_scale: float = 1.0  # of that stun
    down_ticks: float = 0.0  # for which one who is launched will lie; may be infinite
    down_until: float = 0.0  # the end of any time down that the launch interrupted
    serial: int = 0  # of the latest path
    combo: Combo = field(default_factory=Combo)
    bumped_until: int = 0  # before which another bump starts no stumble
    is_awaiting_recover: bool = False  # it is limp by a call of `Ragdoll` with no duration
    limp_start_tick: int = 0  # when it last went limp, alive or dead
    opening_velocity: Vec2 = ZERO2  # block-rig studs/s added by the shoves that opened its stumble
    push_limiter: PushLimiter = field(default_factory=PushLimiter)
    speed_bound: SpeedBound = field(default_factory=SpeedBound)


@dataclass(slots=True)
class Character:
    """One character. Only the server's decides anything; a client's follows it."""

    preset: Preset  # of the latest reaction
    mode: Mode = Mode.IDLE
    since: int = 0  # when the mode began, or will once a hit-stop is over
    seconds: float = 0.0  # how long it is to last; may be infinite
    moved: int = 0  # when a body that is down was last seen to move
    pushed: bool = False  # a hit has moved it since it went limp
    rigid: bool = False  # beyond the physics budget, so that no joint comes loose
    soft: bool = False  # its upper body is loose while it is on its feet
    replay: Replay | None = None  # of the latest stumble
    pool: Pool | None = None  # made on first use
    volley: Volley = field(default_factory=Volley)

    protected: int = 0  # a bit for each joint that hits leave alone
    keep_on_server: bool = False
    settings: Annotated[Settings | None, Unsent("only the server reads them")] = None  # its own

    holds: int = 0  # each keeps it limp
    grips: int = 0  # those of them that also carry it
    path: Path | None = None  # while it is stunned or launched
    immune_until: float | None = None  # may be infinite
    aloft: bool = False  # limp in a long fall, and posed until it is about to land
    crawl_speed: float | None = None  # studs/s, > 0, while every hold on it has one
    bowls: Annotated[bool, Unsent("only the server reads it")] = False  # so the server simulates it
    timers: Annotated[Timers, Unsent("each peer keeps its own")] = field(default_factory=Timers)
    lookout: Annotated[Lookout, Unsent("only the server looks")] = field(
        default_factory=new_lookout
    )

    events: list[Event] = field(default_factory=list)  # empty between two entry points


def new_character(rules: Rulebook) -> Character:
    """One who is idle, and has no pool yet."""
    return Character(default_preset(rules))


def copy_of(character: Character) -> Character:
    """One that shares nothing with it that can change, and plays on to the same bits."""
    return deepcopy(character)


def state_of(character: Character) -> State:
    """What games see of its mode."""
    return traits_of(character.mode).state


def settings_of(character: Character, rules: Rulebook) -> Settings:
    """Where to read those of OWN_SETTINGS."""
    return character.settings if character.settings is not None else rules.settings


def is_alive(character: Character, facts: Facts) -> bool:
    """A corpse that has been healed is still a corpse, until it is reset."""
    return facts.has_health and not traits_of(character.mode).is_dead


def is_stunned(character: Character) -> bool:
    """Whether a poise break keeps it from acting."""
    return character.pool is not None and is_staggered(character.pool.state)


def mode_name(character: Character) -> str:
    """What games see as Controller.Mode. To them, a stun is one whatever caused it."""
    if character.mode == Mode.LIMP and character.holds > 0:
        return "Held"
    is_reeling = character.mode == Mode.IDLE and is_stunned(character)
    return name_of(Mode.STUNNED if is_reeling else character.mode)


def is_immune(character: Character, now: int) -> bool:
    """Whether the game has had hits pass it by."""
    return character.immune_until is not None and now < character.immune_until


def is_invulnerable(character: Character, facts: Facts, now: int) -> bool:
    """Whether SetImmune or a ForceField blocks hits and bumps at the tick `now`."""
    return facts.has_force_field or is_immune(character, now)


def is_down_indefinitely(character: Character) -> bool:
    """Whether the game keeps the character down: by `Hold`, or by `Ragdoll` with no duration."""
    return character.holds > 0 or character.timers.is_awaiting_recover


def resumes_at(character: Character, now: int) -> int:
    """The end of the hit-stop under way, or else now."""
    return max(now, character.timers.still_until)


def is_still(character: Character, now: int) -> bool:
    """Whether a hit-stop holds its pose and place. A get-up has a deadline, and goes on."""
    is_exempt = character.mode in (Mode.RISING, Mode.FROZEN)
    return now <= character.timers.still_until and not is_exempt


def ticks_played(character: Character, now: int) -> int:
    """How far along its path it is. That stands still in a hit-stop."""
    return max(0, resumes_at(character, now) - character.since)


def hold_still(character: Character, ticks: int, now: int) -> None:
    """Starts a hit-stop on this peer, or lengthens one. Any path waits for it."""
    added = max(0, now + ticks - resumes_at(character, now))
    character.timers.still_until = resumes_at(character, now) + added
    if character.path is not None:
        character.since += added


def next_serial(character: Character) -> int:
    """The number of a new path."""
    character.timers.serial = (character.timers.serial + 1) % _SERIALS
    return character.timers.serial


def is_silent(character: Character) -> bool:
    """Whether a path or a hold says all that it does, so that its driver has nothing to report."""
    return traits_of(character.mode).has_path or character.holds > 0


def may_be_lent(character: Character) -> bool:
    """Return whether a client may simulate this NPC.

    A path would lose its last ticks when the loan ends, and two colliding bodies share momentum
    only on one machine.
    """
    return not (character.keep_on_server or is_silent(character) or character.bowls)


def can_act(character: Character) -> bool:
    """Whether one who has health may attack, block or use things."""
    return traits_of(character.mode).can_act and not is_stunned(character)


def is_due(character: Character, now: int) -> bool:
    """Whether the time that its mode was given has run out."""
    return (now - character.since) * TICK >= character.seconds


def is_in_motion(character: Character, now: int) -> bool:
    """Whether a body that is down would be seen to hop if it changed hands, however late it is."""
    if character.mode == Mode.LIMP:
        return now - character.moved < _SEEN_AT_REST_TICKS
    return traits_of(character.mode).is_down


def preset_of(character: Character, rules: Rulebook) -> Preset:
    """The preset of the reaction under way, or else the default one."""
    return default_preset(rules) if state_of(character) == State.IDLE else character.preset


def replay_of(character: Character) -> Replay | None:
    """The replay of the stumble under way, if one is."""
    return character.replay if character.mode == Mode.STUMBLING else None


def stumble_at(character: Character, now: int) -> Stumble | None:
    """This peer's best guess at the stumble under way, if one is."""
    replay = replay_of(character)
    return None if replay is None else seek(replay, character.preset, now - character.since)


def set_mode(character: Character, mode: Mode, preset: Preset, now: int) -> None:
    """Changes the mode, and starts its clock. Only the server knows how long one stays limp."""
    if mode == Mode.SETTLING and character.mode == Mode.STUMBLING:
        character.seconds = preset.get_up_duration
    elif mode in (Mode.SETTLING, Mode.RISING):
        character.seconds = preset.get_up_time
    else:
        character.seconds = inf
    combo = character.timers.combo
    if character.mode == Mode.IDLE and mode != Mode.IDLE:
        lose_control(combo, now)
    elif character.mode != Mode.IDLE:
        combo.ended = max(combo.ended, now)
    combo.updated_tick, character.timers.is_awaiting_recover = now, False
    if traits_of(mode).loose == Loose.ALL and traits_of(character.mode).loose != Loose.ALL:
        character.timers.limp_start_tick = now
    character.mode, character.preset, character.path = mode, preset, None
    character.since, character.moved, character.pushed = now, now, False
    if traits_of(mode).loose != Loose.ALL and mode != Mode.CRAWLING:
        character.holds, character.grips, character.crawl_speed = 0, 0, None
    character.aloft, character.bowls = False, False
    if traits_of(mode).state == State.IDLE:
        character.replay, character.rigid = None, False


def take_events(character: Character) -> list[Event]:
    """Ends an entry point. Do not change the list: an empty one is shared, to allocate nothing."""
    events = character.events
    if len(events) == 0:
        return _NO_EVENTS
    character.events = []
    return events
