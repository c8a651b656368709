"""Declares `Teeter.Poise` and its pools."""

from ...model.rules.poise import Outcome
from ...model.tuning.tunings import PoiseProfile, Tier
from .decorators import Library, Object, Record, guarded_by, implemented_by, signal
from .value_types import (
    Amount,
    PoiseStateArgument,
    PoolSize,
    ProfileArgument,
    TierArgument,
    TiersArgument,
)

requires_writable_pool = guarded_by("checkWritable(core)")
"""Marks a method that throws on a client's copy of a character's pool, and on a destroyed pool."""


class PoiseState(Record):
    """The numbers of one pool."""

    current: float
    """From 0 to MaxPoise."""
    max_poise: float
    regen_delay_remaining: float
    """In seconds."""
    stagger_remaining: float
    """In seconds."""
    immunity_remaining: float
    """In seconds."""
    reeling: bool
    """A break took a character's control away, and it is not back yet."""
    break_count: float
    last_tier_index: float
    """From 0, or -1 before the first break."""


class PoiseResult(Record):
    """What one hit did."""

    outcome: Outcome
    damage: float
    """After hyper armor, and 0 when ignored."""
    overshoot: float
    """How far past zero the pool went."""
    tier_name: str | None
    """Only for a break."""
    tier_index: float | None
    """Only for a break: from 0, among the tiers in ascending order."""


class PoisePool(Object):
    """The poise of one thing: a character's from `Teeter.GetPoise`, or one from `Poise.new`."""

    _module = "Methods"

    @signal
    def on_poise_broken(self, tier_name: str, tier_index: float, overshoot: float) -> None:
        """Fires when the pool breaks."""

    @signal
    def on_stagger_ended(self) -> None:
        """Fires when the owner may act again: at once, if the tier has no stagger time."""

    @signal
    def on_poise_changed(self, current: float, max: float) -> None:
        """Fires whenever either number changes, which is every frame while the pool refills."""

    @requires_writable_pool
    @implemented_by("Core.damage")
    def add_poise_damage(self, amount: Amount, hyper_armor: bool = False) -> PoiseResult:
        """Lands a hit. Hyper armor multiplies the amount by the profile's HyperArmorScale. While
        the pool is immune, the hit is ignored altogether.
        """

    @requires_writable_pool
    def add_poise_damage_auto(self, amount: Amount) -> PoiseResult:
        """Lands a hit, with hyper armor as `SetHyperArmor` last left it."""

    @requires_writable_pool
    def set_hyper_armor(self, enabled: bool) -> None:
        """Opens or closes a window of hyper armor, such as the length of a boss's swing."""

    @requires_writable_pool
    def reset_poise(self) -> None:
        """Fills the pool, ends any stagger and immunity, and forgets past breaks. Its size is
        kept.
        """

    @requires_writable_pool
    def set_max_poise(self, max: PoolSize, refill: bool = False) -> None:
        """Resizes the pool. Without `refill`, it keeps as much as fits."""

    @requires_writable_pool
    def force_break(self, tier: TierArgument) -> None:
        """Breaks the pool with no overshoot, even while it is immune. `tier` is a name, or an index
        from 0 among the tiers in ascending order.
        """

    @requires_writable_pool
    def advance_time(self, seconds: Amount) -> None:
        """Lets time pass. One long step and many short ones give the same result."""

    @requires_writable_pool
    def set_auto_tick(self, enabled: bool) -> None:
        """A pool follows Heartbeat unless this turns that off, leaving time to `AdvanceTime`."""

    def get_state(self) -> PoiseState:
        """A copy of the pool's numbers."""

    def is_staggered(self) -> bool:
        """Whether a break still keeps the owner from acting."""

    def is_immune(self) -> bool:
        """Whether poise damage is being ignored."""

    def get_poise_fraction(self) -> float:
        """How full the pool is, from 0 to 1."""

    def get_rules(self) -> PoiseProfile:
        """A copy of its profile, with the pool's present size and its tiers in ascending order."""

    @guarded_by("checkWritable(core, OR_DESTROYED)")
    @implemented_by("Core.destroy")
    def destroy(self) -> None:
        """Stops the pool and disconnects its listeners. A pool that is simply dropped is collected
        too.
        """


class PoiseRules(Library):
    """What a pool does, with no object and no clock: for prediction, replays and tests. No function
    changes its arguments. A `profile` is whatever `Poise.new` takes.
    """

    _module = "Functions"

    @implemented_by("Model.newState")
    def new_state(self, profile: ProfileArgument | None) -> PoiseState:
        """The state of a full pool."""

    @implemented_by("Model.effectivePoiseDamage")
    def effective_poise_damage(
        self, profile: ProfileArgument | None, amount: Amount, hyper_armor: bool = False
    ) -> float:
        """The poise that a hit would take, after hyper armor."""

    def apply_poise_damage(
        self,
        state: PoiseStateArgument,
        profile: ProfileArgument | None,
        amount: Amount,
        hyper_armor: bool = False,
    ) -> tuple[PoiseState, PoiseResult]:
        """The state after a hit, and what the hit did."""

    def advance(
        self, state: PoiseStateArgument, profile: ProfileArgument | None, seconds: Amount
    ) -> PoiseState:
        """The state after some time has passed."""

    @implemented_by("Model.isStaggered")
    def is_staggered(self, state: PoiseStateArgument) -> bool:
        """Whether a break still keeps the owner from acting."""

    @implemented_by("Model.isImmune")
    def is_immune(self, state: PoiseStateArgument) -> bool:
        """Whether poise damage would be ignored."""

    @implemented_by("Model.poiseFraction")
    def poise_fraction(self, state: PoiseStateArgument) -> float:
        """How full the pool is, from 0 to 1."""

    @implemented_by("Model.normaliseTiers")
    def normalise_tiers(self, tiers: TiersArgument) -> list[Tier]:
        """A copy in ascending order, with negatives raised to 0. Equal thresholds keep their
        order.
        """

    def tier_index_for(self, tiers: TiersArgument, overshoot: Amount) -> float:
        """The deepest tier that an overshoot reaches: from 0, among the tiers in ascending
        order.
        """

    @implemented_by("Tunings.defaultTiers")
    def default_tiers(self) -> list[Tier]:
        """Flinch, Stagger and Knockdown, as a list that is yours to change."""


class Poise(Library):
    """A pool that hits drain and that breaks when it empties. How far past zero the hit went picks
    the tier of the break, and a window of immunity follows, so that nobody is stun-locked.

    ```lua
    local pool = Teeter.Poise.new({ MaxPoise = 400 })
    pool.OnPoiseBroken:Connect(function(tierName)
        print("The gate gives way:", tierName)
    end)
    pool:AddPoiseDamage(450) --> The gate gives way: Knockdown
    ```
    """

    _module = "Functions"

    rules: PoiseRules
    """The same rules as pure functions."""

    def new(self, profile: ProfileArgument | None) -> PoisePool:
        """A full pool, for anything at all. `profile` is a name, a profile, or changes to the
        default one. A character already has a pool: see `Teeter.GetPoise`.
        """

    def dump(self) -> str:
        """Prints a line for each pool on this peer, and returns the text."""

    def tiers(self, profile: ProfileArgument | None) -> str:
        """Prints the tiers of a profile, or of the default one, and returns the text."""
