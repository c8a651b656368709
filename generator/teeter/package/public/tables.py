"""Declares the option tables that `Teeter`'s functions take, and the objects that they return."""

from ...model.tuning.tunings import Preset
from .decorators import Object, Options
from .value_types import (
    Amount,
    AnyInstance,
    AnyPart,
    Character,
    CrawlSpeed,
    Duration,
    HoldPoint,
    ImpactArgument,
    OwnPart,
    Player,
    PresetArgument,
    Seed,
    State,
    Vector,
)


class Hit(Options):
    """One blow."""

    impact: ImpactArgument | None
    """By default "Melee"."""
    direction: Vector | None
    """In which the hit travels, by default the way the character faces. Steeply upward, it turns
    a stumble into a knockdown.
    """
    part: AnyPart | None
    """The part struck. An accessory counts as the limb that wears it."""
    position: Vector | None
    """The point struck, in the world."""
    intensity: Amount | None
    """Scales the impact's flinch, push and poise damage. By default 1."""
    poise_damage: Amount | None
    """Exactly this, in place of the impact's."""
    source: AnyInstance | None
    """Handed to PoiseBroken. One that is a character shares the hit-stop."""
    id: Seed | None
    """Any number. A client that has predicted a hit with this Source and Id does not show it
    again.
    """


class HoldOptions(Options):
    """How a body is held."""

    by: HoldPoint | None
    """A point for the body to follow, as in a grab, a carry or a drag."""
    part: OwnPart | None
    """The part of the body that follows it. By default the upper torso."""
    crawl_speed: CrawlSpeed | None
    """Studs/s at which the body crawls toward its walk direction, once it has come to rest."""


class Hold(Object):
    """One reason for a body to stay limp."""

    def release(self, velocity: Vector | None) -> None:
        """Ends this hold, and throws the body at `velocity`. A second call does nothing."""

    def is_active(self) -> bool:
        """False once the hold has ended, whether by `Release` or by itself."""


class BeginOptions(Options):
    """How a stumble starts."""

    preset: PresetArgument | None
    """By default "Default"."""
    intensity: Amount | None
    """Harder shoves lurch faster and open with less balance. By default 1."""
    seed: Seed | None
    """Repeats a stumble. By default a new one each time."""


class RagdollOptions(Options):
    """How a body goes limp."""

    _ignored = ("Intensity", "Seed")  # so that one table may serve Begin too, as it can in Stagger

    preset: PresetArgument | None
    """By default that of the reaction under way, or else "Default"."""
    velocity: Vector | None
    """A throw in studs/s, added once to the body's own velocity."""
    duration: Duration | None
    """Seconds down, in place of the preset's. 0 waits for Recover."""


class PushOptions(Options):
    """How a limp body is pushed."""

    replace: bool | None
    """Whether the push takes the place of the body's velocity. By default it adds to it."""


class Balance(Object):
    """A stumble, as this peer last played it."""

    balance: float
    """From 0, which falls, to 1."""

    def disturb(self, amount: Amount, direction: Vector | None) -> None:
        """Upsets the stumble by an amount of balance, from 0 to 1. It works on the server and on
        the driver's client. `direction` is a kick, which only the server can give.
        """


class Controller(Object):
    """A live, read-only view of one character's reaction, in the shape of Stagger's controller."""

    character: Character
    state: State
    mode: str
    """Finer than the state: "Idle", "Stunned", "Stumbling", "Settling", "Launched", "Limp",
    "Held", "Crawling", "Rising", "Dead" or "Frozen".
    """
    config: Preset
    """Of the reaction, or Default while idle."""
    driver: Player | None
    """Whose client simulates the body. It is nil while the server does, or when idle."""
    balance: Balance | None
    """Only while stumbling."""
