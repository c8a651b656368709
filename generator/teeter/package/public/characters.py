"""Declares the table that `require(Teeter)` returns, with one class per Luau module."""

from typing import Literal

from ...model.rules.obstacles import EncounterKind
from ...model.tuning.tunings import Impact, PoiseProfile, Preset
from . import value_types
from .decorators import Library, client, implemented_by, self_validating, server, signal
from .poise import Poise, PoisePool, PoiseResult
from .tables import BeginOptions, Controller, Hit, Hold, HoldOptions, PushOptions, RagdollOptions
from .value_types import (
    BasePart,
    Character,
    Instance,
    JointNames,
    ProfileArgument,
    Settings,
    State,
    Vector,
)


class Fighting(Library):
    poise: Poise
    """Pools for things that are not characters, and the rules of poise."""

    @server
    def hit(self, character: Character, hit: Hit | None) -> PoiseResult:
        """Lands a hit. It shows a flinch and drains poise. If poise breaks, the tier's reaction
        follows. An impact with a `Reaction` is a move, which causes that instead. A limp or dead
        body is pushed. Health is never touched.

        ```lua
        local result = Teeter.Hit(character, { Impact = "Shotgun", Direction = ray, Part = part })
        ```
        """

    @client
    def predict(self, character: Character, hit: Hit | None) -> None:
        """Shows a hit's flinch and hit-stop now, on this client, and changes no state."""

    @server
    def anticipate(self, character: Character, direction: Vector) -> None:
        """Raises the character's arms, for a moment, against a hit that will travel along
        `direction`.
        """

    @server
    def protect_joints(self, character: Character, joints: JointNames) -> None:
        """Names the joints that hits neither move nor weaken, such as those of an arm that must
        keep its aim. An empty list protects none.
        """

    def can_act(self, character: Character) -> bool:
        """Whether the character may attack, block or use things: alive, in no reaction, and not
        stunned by a move or a poise break.
        """

    @server
    def set_immune(self, character: Character, seconds: value_types.Duration) -> None:
        """For at least this long, `Hit` returns "Immune" and does nothing at all. 0 ends it."""

    def is_immune(self, character: Character) -> bool:
        """Whether the time given to `SetImmune` is still running."""

    def get_poise(self, character: Character) -> PoisePool:
        """The character's pool, made on first use. It lasts until the character leaves the game. A
        client's is read-only, and follows the server's with no traffic between hits.
        """

    @server
    def set_poise_profile(self, character: Character, profile: ProfileArgument) -> None:
        """Chooses the rules of the character's pool, and fills it to their size."""


class Reacting(Library):
    @server
    def begin(
        self, character: Character, direction: Vector | None, options: BeginOptions | None
    ) -> bool:
        """Starts a stumble, or adds to one. With no direction, or one with no level part, it goes
        the way the character faces. In the air the character ragdolls instead, and keeps the push.
        Returns false for one who is dead, down, seated or unsupported.

        ```lua
        Teeter.Begin(character, away, { Preset = "Heavy", Intensity = 1.5 })
        ```
        """

    @server
    def ragdoll(self, character: Character, options: RagdollOptions | None) -> bool:
        """Goes limp at once. On one who is limp already, it throws again and restarts the time
        down. Returns false for one who is dead, seated or unsupported.
        """

    @server
    def push(self, character: Character, velocity: Vector, options: PushOptions | None) -> bool:
        """Adds to the velocity of a limp or dead body, or replaces it, and leaves its time down
        alone. Returns false for one who is not limp.
        """

    @server
    def hold(self, character: Character, options: HoldOptions | None) -> Hold | None:
        """Keeps a character limp until every hold on it is released. Returns nil if it cannot go
        limp, or if `By` is on a character that is dead or down, or on this one.

        ```lua
        local hold = Teeter.Hold(victim, { By = attacker.Head })
        ```
        """

    @server
    def leave_corpse(self, character: Character) -> Character | None:
        """Makes a dead copy that lies as the body does, and outlives it. Returns nil for a body
        that cannot react, such as one whose joints have broken.
        """

    @server
    def recover(self, character: Character) -> bool:
        """Gets up now, or steadies from a stumble. Returns false if there was nothing to recover
        from.
        """

    @server
    def stop(self, character: Character) -> bool:
        """Cancels a reaction or a stun, with no get-up: control and the rig are as they were. A
        corpse stays limp; see `Reset`. Returns whether it stopped anything.
        """

    @server
    def reset(self, character: Character) -> None:
        """Makes a character as new, to revive it or return it to a pool: no reaction, no injuries
        and full poise. Teeter never changes health, so restore that first.
        """

    @server
    def keep_on_server(self, character: Character, keep: bool) -> None:
        """Sets whether the server simulates the reactions of an automatically owned NPC, rather
        than lending it to a nearby player. An NPC whose owner the game has set is never lent.
        """


class Queries(Library):
    state: value_types.States
    """Each state's number, by its name."""
    state_names: value_types.StateNames
    """Each state's name, by its number."""

    @implemented_by("Characters.stateOf")
    def get_state(self, character: Character) -> State:
        """One of `Teeter.State`. A corpse is in Ragdoll."""

    def is_staggering(self, character: Character) -> bool:
        """Whether the character is in any state but Idle."""

    def get_characters(self) -> list[Character]:
        """Every character that is in any state but Idle, in no order."""

    def is_supported(self, character: Character) -> bool:
        """Whether the character is an R6 or R15 rig that can react."""

    def get_controller(self, character: Character) -> Controller | None:
        """A live, read-only view of the character's reaction, or nil if it cannot have one."""


class Events(Library):
    ATTRIBUTE: Literal["StaggerState"]
    """The attribute that holds a character's state. It is nil while idle."""
    TAG: Literal["Staggering"]
    """The tag that a character has in any state but Idle."""

    @signal
    def state_changed(self, character: Character, new: State, old: State) -> None:
        """Like all of these signals, it fires on every peer, after the attribute and tag are
        written.
        """

    @signal
    def fell(self, character: Character) -> None:
        """Fires on going limp or being launched, a death ragdoll included."""

    @signal
    def recovered(self, character: Character) -> None:
        """Fires on returning to Idle, though a stun may still be running. It does not fire for a
        death or a removal.
        """

    @signal
    def poise_broken(
        self, character: Character, tier_name: str, overshoot: float, source: Instance | None
    ) -> None:
        """Fires when a character's poise breaks."""

    @signal
    def stunned(self, character: Character, seconds: float) -> None:
        """Fires for a Flinch that a move or a poise break causes, and for a shoved swimmer, with
        the time until the stun is over.
        """

    @signal
    def stepped(self, character: Character, foot: BasePart) -> None:
        """Fires as each foot lands in a stumble or a slide."""

    @signal
    def impacted(
        self,
        character: Character,
        part: BasePart,
        speed: float,
        other: BasePart | None,
        normal: Vector,
    ) -> None:
        """Fires when a limp body hits something hard, with the first part to touch, its closing
        speed, what it hit and that surface's normal. `other` is nil on a peer that lacks it.
        """

    @signal
    def encountered(
        self, character: Character, kind: EncounterKind, instance: Instance | None
    ) -> None:
        """Fires as a character meets something, once for each kind in a stumble. `instance` is the
        thing itself, or nil where that has not streamed in.
        """


class Setup(Library):
    driver_range: value_types.WritableNumber
    """The setting of that name, which can be read and written here as in Stagger."""

    def configure(self, settings: Settings, character: Character | None) -> None:
        """Changes the settings that it is given, on this peer, and leaves the rest. With a
        character, on the server, it sets that one's own Weight, SeatPolicy, RagdollOnDeath,
        FallSpeed or KnockOverSpeed.

        ```lua
        Teeter.Configure({ RagdollOnDeath = true, MaxCorpses = 20 })
        ```
        """


class Tuning(Library):
    presets: value_types.Presets
    """Every preset, by name."""
    poise_profiles: value_types.PoiseProfiles
    """Every poise profile, by name."""
    impacts: value_types.Impacts
    """Every impact, by name."""

    @self_validating
    def register_preset(
        self, name: str, base: Preset | str, overrides: value_types.PresetOverrides | None
    ) -> Preset:
        """Makes a preset from another and changes to it. It replaces any of that name."""

    @self_validating
    def register_poise_profile(
        self,
        name: str,
        base: PoiseProfile | str,
        overrides: value_types.PoiseProfileOverrides | None,
    ) -> PoiseProfile:
        """Makes a poise profile from another and changes to it. It replaces any of that name."""

    @self_validating
    def register_impact(
        self, name: str, base: Impact | str, overrides: value_types.ImpactOverrides | None
    ) -> Impact:
        """Makes an impact from another and changes to it. It replaces any of that name."""


class Teeter(Fighting, Reacting, Queries, Events, Setup, Tuning):
    """Hit reactions for R6 and R15 characters: flinch, stumble, fall and get up. Require it on the
    server. It must run on every client too, which the model file sees to.

    ```lua
    Teeter.Hit(character, { Impact = "Melee", Direction = swing, Part = struck })
    ```
    """
