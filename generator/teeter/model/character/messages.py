"""The messages between the server and its clients. Their packing is generated from these records.

Each is about one character, and may come with one Instance. A tuning travels as its number.
"""

from dataclasses import dataclass
from math import floor
from typing import Annotated

from ..maths.packed import Packed
from ..maths.vectors import Vec3
from ..rules.obstacles import EncounterKind
from ..rules.paths import Path
from ..rules.poise import Pool, Result
from ..rules.shove import BALANCE_STEPS, Opening
from ..rules.throws import Throw
from ..sync.inputs import InputChange
from ..tuning.tunings import Impact, PoiseProfile, Preset
from .character import Character
from .events import Event
from .modes import Mode

_TICK_SPAN = 65536  # a tick in a message wraps at this, every 18 minutes


def short_tick(tick: int) -> int:
    """A tick as a message holds it."""
    return tick % _TICK_SPAN


def full_tick(short: int, now: int) -> int:
    """The tick nearest to now that a message can have meant."""
    return short + _TICK_SPAN * floor((now - short) / _TICK_SPAN + 0.5)


@dataclass(frozen=True, slots=True)
class Entered:
    """To clients, with the driver: a change of mode."""

    mode: Mode
    since: Annotated[int, Packed("H")]
    preset: Preset
    rigid: bool
    soft: bool
    pinned: bool
    recovered: bool
    opening: Opening | None  # of a stumble
    path: Path | None  # of a stun or a launch
    aloft: bool


@dataclass(frozen=True, slots=True)
class Handed:
    """To clients, with the driver: the body has a new owner, or has been pinned or let go."""

    pinned: bool


@dataclass(frozen=True, slots=True)
class Relayed:
    """To clients: input that the server has accepted."""

    change: InputChange


@dataclass(frozen=True, slots=True)
class Thrown:
    """To clients, with the player who is to apply it."""

    throw: Throw


@dataclass(frozen=True, slots=True)
class Redirected:
    """Likewise, for a throw that replaces the body's velocity."""

    throw: Throw


@dataclass(frozen=True, slots=True)
class Paused:
    """To clients, with the player who simulates the body: a hit-stop, to play from its start."""

    ticks: int
    pinned: bool


@dataclass(frozen=True, slots=True)
class Stunned:
    """To clients: a move has stunned it."""

    seconds: float


@dataclass(frozen=True, slots=True)
class ImmunityChanged:
    """To clients: the tick until which hits pass it by, if they do."""

    until_tick: float | None


@dataclass(frozen=True, slots=True)
class Encountered:
    """To clients, with the thing itself: it has met something."""

    kind: EncounterKind


@dataclass(frozen=True, slots=True)
class HoldsChanged:
    """To clients, with what the newest grip is by."""

    holds: int
    grips: int
    joint: int  # whose part it grips
    crawl_speed: float | None


@dataclass(frozen=True, slots=True)
class HitNamed:
    """To clients, with the source: the Id of the hit that follows, or none once that is told."""

    id: float | None


@dataclass(frozen=True, slots=True)
class Flinched:
    """To clients: a hit to show."""

    impact: Impact
    protected: int
    joint: int  # whose part was struck
    intensity: Annotated[float, Packed("H", 256.0)]
    direction: Annotated[Vec3, Packed("b", 127.0)]  # in the root's space
    point: Annotated[Vec3, Packed("b", 32.0)]  # studs, in the part's space


@dataclass(frozen=True, slots=True)
class Shielded:
    """To clients: arms raised against a hit."""

    protected: int
    direction: Annotated[Vec3, Packed("b", 127.0)]  # in the root's space


@dataclass(frozen=True, slots=True)
class PoolBroke:
    """To clients, with the source: a break, from which they work out the pool."""

    profile: PoiseProfile
    tier_index: int
    overshoot: float
    break_count: int
    reeling: bool


@dataclass(frozen=True, slots=True)
class PoolChanged:
    """To clients: the whole pool, or none if it has been destroyed."""

    pool: Pool | None


@dataclass(frozen=True, slots=True)
class Renewed:
    """To clients: its injuries are gone, and it may have been revived."""


@dataclass(frozen=True, slots=True)
class RestoreRequested:
    """To clients, with the network owner: that client puts the Humanoid back in control."""


@dataclass(frozen=True, slots=True)
class PoseEnded:
    """To one client, in its greeting: the server removed its pose while that client was loading."""


@dataclass(frozen=True, slots=True)
class RestoreConfirmed:
    """To the server: this client has carried out the latest RestoreRequested."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """To one client, with the driver: all that there is to know."""

    character: Character
    pinned: bool


@dataclass(frozen=True, slots=True)
class Hello:
    """To the server: tell me everything. No message to the server can claim an outcome."""


@dataclass(frozen=True, slots=True)
class Ask:
    """To the server: send me a snapshot."""


@dataclass(frozen=True, slots=True)
class Alive:
    """To the server: I am still driving, and have loosened every joint or not."""

    limp: bool


@dataclass(frozen=True, slots=True)
class Impacted:
    """From a driver to the server, and on to clients, with the part that the body hit."""

    tick: Annotated[int, Packed("H")]
    joint: Annotated[int, Packed("B")]  # whose part touched first
    speed: Annotated[float, Packed("H", 16.0)]  # at which they closed, studs/s
    normal: Annotated[Vec3, Packed("b", 127.0)]


@dataclass(frozen=True, slots=True)
class Report:
    """To the server: a driver's input, for the stumble that opened on that tick."""

    since: Annotated[int, Packed("H")]
    change: InputChange


@dataclass(frozen=True, slots=True)
class Disturb:
    """To the server. It has no direction: a kick could be aimed to help."""

    since: Annotated[int, Packed("H")]
    amount: Annotated[float, Packed("H", BALANCE_STEPS)]


def entered(character: Character, event: Event, pinned: bool) -> Entered:
    """The news of the mode that a character has just entered."""
    return Entered(
        mode=character.mode,
        since=short_tick(character.since),
        preset=character.preset,
        rigid=character.rigid,
        soft=character.soft,
        pinned=pinned,
        recovered=event.recovered,
        opening=event.opening,
        path=character.path,
        aloft=character.aloft,
    )


def pool_broke(pool: Pool, result: Result) -> PoolBroke:
    """The news of a break."""
    state = pool.state
    return PoolBroke(
        pool.profile, result.tier_index, result.overshoot, state.break_count, state.reeling
    )
