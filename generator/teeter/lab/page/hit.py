"""The hit that the page's controls describe."""

from math import sqrt

from ...config import IMPACTS
from ...config.error_messages import format_value
from ...errors import InputError
from ...model.maths.rng import SEED_COUNT
from ...model.rules.shove import MAX_INTENSITY
from ...model.surroundings.scenes import SceneName
from ...model.tuning.tunings import Impact, Preset, Response
from ..kinematics import STRUCK_JOINTS, Rig
from ..scripted.walking import Walk
from ..trial import LATEST_SECOND_HIT, SecondHit, Trial
from .drafts import Drafts
from .stage import Mark
from .typed import read_number

_SLANT = sqrt(0.5)
_DIRECTIONS = {
    "Behind": (0.0, -1.0),
    "In front": (0.0, 1.0),
    "Its left": (1.0, 0.0),
    "Its right": (-1.0, 0.0),
    "Behind, left": (_SLANT, -_SLANT),
    "Behind, right": (-_SLANT, -_SLANT),
    "In front, left": (_SLANT, _SLANT),
    "In front, right": (-_SLANT, _SLANT),
}
_WALKS = {"Does nothing": Walk.NONE, "Walks with it": Walk.WITH, "Fights it": Walk.AGAINST}
_RESPONSES = {"A stumble": Response.STAGGER, "A knockdown": Response.KNOCKDOWN}

CHOICES = {
    "response": list(_RESPONSES),
    "rig": [rig.value for rig in Rig],
    "scene": [scene.value for scene in SceneName],
    "direction": list(_DIRECTIONS),
    "walk": list(_WALKS),
}

# A knockdown takes its throw from an impact. This one throws, and does nothing else.
_BARE_THROW = Impact(snap=0.0, twist=0.0, weakening=0.0, pain=0.0, injury=0.0)


class Hit:
    """What each control holds, as text. An impact that the file does not have counts as none."""

    def __init__(self, impacts: Drafts[Impact]) -> None:
        self._impacts = impacts
        self.entries = {key: choices[0] for key, choices in CHOICES.items()} | {
            "intensity": "1",
            "seed": "0",
            "impact": IMPACTS.default,
            "limb": "UpperTorso",
            "second": "",  # that hit's impact; with none, there is no second hit
            "after": "0.3",
        }

    @property
    def intensity(self) -> float | None:
        """None if what is typed is no intensity."""
        number = read_number(self.entries["intensity"])
        return number if number is not None and 0 <= number <= MAX_INTENSITY else None

    @property
    def seed(self) -> int | None:
        """None if what is typed is no seed."""
        number = read_number(self.entries["seed"])
        is_seed = number is not None and 0 <= number < SEED_COUNT and number.is_integer()
        return int(number or 0) if is_seed else None

    @property
    def after(self) -> float | None:
        """Seconds until the second hit, or None if what is typed will not do."""
        number = read_number(self.entries["after"])
        return number if number is not None and 0 <= number <= LATEST_SECOND_HIT else None

    def has(self, key: str) -> bool:
        """Whether "impact" or "second" names an impact."""
        return self.entries[key] in self._impacts.tunings

    @property
    def rig(self) -> Rig:
        return Rig(self.entries["rig"])

    @property
    def scene(self) -> SceneName:
        return SceneName(self.entries["scene"])

    @property
    def limb(self) -> str:
        """The struck part's name on this rig, whichever rig it was chosen on."""
        return self.rig.part_at(STRUCK_JOINTS[self.entries["limb"]])

    def mark(self) -> Mark:
        """Where it lands. A bare shove strikes no limb."""
        limb = self.limb if self.has("impact") else None
        side = self.entries["direction"] if self.scene == SceneName.FLAT else "Behind"
        return Mark(limb, _DIRECTIONS[side], self.scene)

    def _second(self) -> SecondHit | None:
        if not self.has("second"):
            return None
        if self.after is None:
            allowed, typed = (
                f"from 0 to {LATEST_SECOND_HIT:g} s",
                format_value(self.entries["after"]),
            )
            raise InputError(f"After must be a number {allowed}, and is {typed}.")
        return SecondHit(self.after, self._edited("second"))

    def _edited(self, key: str) -> Impact:
        try:
            return self._impacts.tuning(self.entries[key])
        except InputError as error:
            raise InputError(f"In the impact {format_value(self.entries[key])}: {error}") from error

    def trial(self, preset: Preset) -> Trial:
        """This hit on a character with a preset. Raises InputError if a number is wrong."""
        entries = self.entries
        if self.intensity is None:
            allowed, typed = f"from 0 to {MAX_INTENSITY:g}", format_value(entries["intensity"])
            raise InputError(f"Intensity must be a number {allowed}, and is {typed}.")
        if self.seed is None:
            allowed = f"a whole number from 0 to {SEED_COUNT - 1}"
            raise InputError(f"Seed must be {allowed}, and is {format_value(entries['seed'])}.")
        response = _RESPONSES[entries["response"]]
        bare = _BARE_THROW if response == Response.KNOCKDOWN else None
        return Trial(
            preset,
            intensity=self.intensity,
            seed=self.seed,
            direction=_DIRECTIONS[entries["direction"]],
            walk=_WALKS[entries["walk"]],
            impact=self._edited("impact") if self.has("impact") else bare,
            limb=STRUCK_JOINTS[entries["limb"]],
            response=response,
            rig=self.rig,
            second=self._second(),
        ).in_scene(self.scene)
