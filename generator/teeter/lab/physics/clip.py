"""One whole reaction under physics, with any fall and get-up."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf

from ...model.character.character import state_of
from ...model.character.modes import Mode, State
from ...model.character.step import PATIENCE_SECONDS
from ...model.maths.clock import TICK
from ...model.maths.frame import Frame
from ...model.skeleton.pose import Pose
from ...model.skeleton.skeleton import Skeleton
from ...model.surroundings.probing import Box
from ...model.tuning.tunings import Impact, Reaction
from ..outcome import Outcome
from ..trial import NoVerdict, Trial
from ..victim import Victim
from .ragdoll import Knocks, Limp

# Seconds.
LONGEST_DOWN = 10.0  # a longer time down, or one that waits for Recover, is cut
LONGEST_STUMBLE = 20.0
LONGEST_STUN = 10.0

_STUMBLE_CUT = (
    f"The stumble lasts over {LONGEST_STUMBLE:g} s, so it is shown as if MaxDuration were "
    f"{LONGEST_STUMBLE:g}."
)
_STUN_CUT = f"A stun of over {LONGEST_STUN:g} s is shown as if StunSeconds were {LONGEST_STUN:g}."
_DOWN_CUT = f"In a game it stays down {{}}. The clip is cut: it gets up after {LONGEST_DOWN:g} s."

Watch = Callable[[Victim], None]


@dataclass(frozen=True, slots=True)
class Still:
    """A character after one tick."""

    state: State
    doing: str  # as a Victim says it
    parts: list[Frame]  # the real ones, in the world
    floor: float  # its height under the root, however far down


@dataclass(slots=True)
class Clip:
    """A reaction, a still for each tick from the first hit until the character is idle."""

    skeleton: Skeleton
    scenery: list[Box]
    outcome: Outcome
    stills: list[Still]
    knocks: Knocks  # of its last fall
    rested: bool  # False if it was made to get up while still moving
    cuts: list[str] = field(default_factory=list)  # a sentence for each thing that was cut short


def _record(trial: Trial, springs: bool, watch: Watch) -> Clip:
    """Raises NoVerdict at a stumble that is too long to show."""
    anatomical, falls = trial.preset.anatomical, [Knocks()]

    def let_go(root: Frame, pose: Pose) -> Limp:
        skeleton, boxes = victim.body.skeleton, victim.terrain.scene.boxes
        limp = Limp(skeleton, root, pose, anatomical, anatomical and springs, boxes)
        falls.append(limp.knocks)
        return limp

    victim, stills, rested = Victim(trial, let_go), [], True
    character, cuts = victim.character, []
    for _ in victim.play():
        stills.append(Still(state_of(character), victim.doing, victim.parts(), victim.floor))
        watch(victim)
        seconds = (victim.run.now - character.since) * TICK
        if character.mode == Mode.STUMBLING and seconds > LONGEST_STUMBLE + TICK:
            raise NoVerdict("this stumble")
        if character.mode == Mode.LIMP:
            if character.seconds > LONGEST_DOWN:
                duration = f"for {character.seconds:g} s"
                cuts = [_DOWN_CUT.format("until Recover" if character.seconds == inf else duration)]
                character.seconds = LONGEST_DOWN
            rested &= seconds + 1.5 * TICK < character.seconds + PATIENCE_SECONDS
    scenery = victim.terrain.scene.boxes
    return Clip(
        victim.body.skeleton, scenery, victim.judge.outcome, stills, falls[-1], rested, cuts
    )


def _brief(impact: Impact | None) -> Impact | None:
    if impact and impact.reaction == Reaction.FLINCH:
        return replace(impact, stun_seconds=min(impact.stun_seconds, LONGEST_STUN))
    return impact


def play(trial: Trial, springs: bool = True, watch: Watch = lambda _victim: None) -> Clip:
    """Plays a trial. `springs` False leaves them out of an anatomical body, to measure them.

    `watch` sees each tick. It sees them again from tick 0 if a stumble has to be cut short.
    """
    brief = trial.with_impacts(_brief)
    cuts = [] if brief == trial else [_STUN_CUT]
    try:
        clip = _record(brief, springs, watch)
    except NoVerdict:
        earliest = min(trial.preset.min_duration, LONGEST_STUMBLE)
        preset = replace(trial.preset, min_duration=earliest, max_duration=LONGEST_STUMBLE)
        clip = _record(replace(brief, preset=preset), springs, watch)
        cuts.append(_STUMBLE_CUT)
    return replace(clip, cuts=cuts + clip.cuts)
