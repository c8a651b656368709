"""Plays a script of impacts on the model's character, on flat ground, as a server would."""

from dataclasses import dataclass, replace
from math import inf

from ..config import Config
from ..config.script import Hit, Script
from ..config.tuning_types import IMPACTS
from ..model.character import hits, moves
from ..model.character.character import can_act, mode_name, new_character, ticks_played
from ..model.character.modes import Mode
from ..model.character.step import step
from ..model.maths.clock import TICK, TICK_RATE, nearest_ticks
from ..model.rules import paths, poise
from ..model.rules.facts import Facts
from ..model.rules.poise import Outcome
from ..model.tuning.rulebook import NamedPreset, Rulebook
from ..model.tuning.settings import Settings
from .fight import Landing
from .trial import LONGEST_SECONDS, NoVerdict

FREE = "Idle"  # the one mode in which the victim can act

_LONGEST_TICKS = LONGEST_SECONDS * TICK_RATE


@dataclass(frozen=True, slots=True)
class Blow:
    """A hit, and how it found the victim."""

    landing: Landing
    impact: str
    met: str  # the victim's Controller.Mode
    free_seconds: float | None  # for which it could act since the hit before, if there was one
    cut: bool  # MaxComboSeconds kept this move off it
    place: int = 0  # in its true combo, from 1; 0 if it is in none


@dataclass(frozen=True, slots=True)
class Spell:
    """A time spent in one mode, in ticks."""

    mode: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Bout:
    """What a script did to a character who was idle at time 0."""

    blows: list[Blow]  # in order of time; at least one
    spells: list[Spell]  # with no gaps, until control is back after the last hit, if it ever is
    flight: dict[int, float]  # studs above its landing, at each tick of a launch
    stops: list[tuple[int, int]]  # the first and last tick of each hit-stop

    @property
    def combos(self) -> list[list[Blow]]:
        """Each run of hits between which the victim could not act."""
        combos: list[list[Blow]] = []
        for blow in self.blows:
            if blow.place == 1:
                combos.append([])
            if blow.place:
                combos[-1].append(blow)
        return combos

    @property
    def seconds(self) -> float:
        """From time 0 to the end of the last spell."""
        return self.spells[-1].end / TICK_RATE if self.spells else 0.0

    @property
    def acting_share(self) -> float:
        """The part of `seconds` in which the victim could act, from 0 to 1."""
        free = sum(spell.end - spell.start for spell in self.spells if spell.mode == FREE)
        return free / self.spells[-1].end if self.spells else 1.0

    @property
    def summary(self) -> str:
        """The combos in words."""
        sizes = [str(len(combo)) for combo in self.combos]
        found = "No true combo"
        if len(sizes) == 1:
            found = f"1 true combo, of {sizes[0]} hits"
        elif sizes:
            found = f"{len(sizes)} true combos, the longest of {max(sizes, key=int)} hits"
        cut = sum(blow.cut for blow in self.blows)
        cuts = f" MaxComboSeconds cut {cut} {'hit' if cut == 1 else 'hits'}." if cut else ""
        acted = f"The victim could act for {self.acting_share:.0%} of {self.seconds:.2f} s."
        return f"{found}.{cuts} {acted}"


class _Ring:
    """The character, and a record of its time."""

    def __init__(self, script: Script, config: Config) -> None:
        settings = Settings(weight=script.weight, max_combo_seconds=script.max_combo_seconds)
        self.rules = Rulebook(settings, [NamedPreset(*named) for named in config.presets.items()])
        self.character, self.facts, self.now = new_character(self.rules), Facts(), 0
        self.pool = self.character.pool = poise.new_pool(config.poise[script.poise])
        self.spells: list[Spell] = []
        self.flight: dict[int, float] = {}
        self.stops: list[tuple[int, int]] = []
        self.free_ticks = 0  # since the last hit

    def _quiet_ticks(self) -> float:
        """How many ticks can pass with no change of mode, so that a long wait costs nothing."""
        character, stagger = self.character, self.pool.state.stagger_remaining
        if character.mode == Mode.IDLE:
            return stagger * TICK_RATE - 1 if stagger else inf
        if character.mode == Mode.LIMP:
            return character.since + character.seconds * TICK_RATE - self.now - 1
        return character.timers.stun_until - self.now - 1 if character.mode == Mode.STUNNED else 0

    def _pass(self, most: float) -> None:
        character, mode = self.character, mode_name(self.character)
        ticks = int(max(1, min(most, self._quiet_ticks())))
        if character.mode == Mode.LAUNCHED and character.path:
            played = ticks_played(character, self.now)
            self.flight[self.now] = paths.altitude_at(character.path, played)
        if character.mode == Mode.STUMBLING and self.now - character.since > _LONGEST_TICKS:
            raise NoVerdict("a stumble in this fight")
        start = (
            self.spells.pop().start if self.spells and self.spells[-1].mode == mode else self.now
        )
        self.now += ticks
        self.spells.append(Spell(mode, start, self.now))
        self.free_ticks += ticks if mode == FREE else 0
        poise.advance(self.pool.state, self.pool.profile, ticks * TICK)
        step(character, self.facts, self.rules, self.now)

    def wait_until(self, tick: int) -> None:
        while self.now < tick:
            self._pass(tick - self.now)

    def see_out(self) -> None:
        """Waits for control to be back, unless that would take a call to Recover."""
        while not can_act(self.character) and self._quiet_ticks() < inf:
            self._pass(inf)

    def land(self, hit: Hit, config: Config, seed: int) -> Blow:
        character, name, met = (
            self.character,
            hit.impact or IMPACTS.default,
            mode_name(self.character),
        )
        self.pool.hyper_armor = hit.hyper_armor
        landing = hits.Hit(config.impacts[name], seed, poise_damage=hit.damage)
        forced = moves.is_forced(character, landing.impact, self.facts, self.rules)
        result, events = hits.land_hit(character, landing, self.facts, self.rules, self.now)
        self.stops += [(self.now, self.now + event.ticks) for event in events if event.ticks]
        tiers = poise.normalise_tiers(self.pool.profile.tiers)
        tier = tiers[result.tier_index].name if result.outcome == Outcome.BROKE else None
        free, self.free_ticks = self.free_ticks / TICK_RATE, 0
        cut = forced and result.outcome == Outcome.IMMUNE
        return Blow(Landing(hit, result, tier, replace(self.pool.state)), name, met, free, cut)


def _numbered(blows: list[Blow]) -> list[Blow]:
    """Gives each blow its place in a combo. One that was cut ends that combo."""
    runs: list[list[Blow]] = []
    for blow in blows:
        if not runs or blow.free_seconds != 0 or blow.cut or runs[-1][-1].cut:
            runs.append([])
        runs[-1].append(blow)
    return [
        replace(blow, place=place if len(run) > 1 else 0)
        for run in runs
        for place, blow in enumerate(run, 1)
    ]


def play_moves(script: Script, config: Config) -> Bout:
    """Land each hit on its nearest tick. A stumble's seed is the place of its hit, from 0."""
    ring, blows = _Ring(script, config), []
    for seed, hit in enumerate(sorted(script.hits, key=lambda hit: hit.at)):
        ring.wait_until(nearest_ticks(hit.at))
        blows.append(ring.land(hit, config, seed))
    ring.see_out()
    blows[0] = replace(blows[0], free_seconds=None)
    return Bout(_numbered(blows), ring.spells, ring.flight, ring.stops)
