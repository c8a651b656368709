"""What a character can be doing. A new mode is a row of the table, and its own rule in `step`."""

from dataclasses import dataclass
from enum import IntEnum

from ..motion.records import Phase


class State(IntEnum):
    """What games see of a mode. The numbers are public."""

    IDLE = 0
    STAGGERING = 1
    RAGDOLL = 2
    RECOVERING = 3


class Mode(IntEnum):
    """What a character is doing."""

    IDLE = 0
    STUMBLING = 1
    SETTLING = 2  # steadying on its feet
    LIMP = 3
    RISING = 4  # getting up off the floor
    DEAD = 5
    FROZEN = 6  # dead and at rest: still physical, but not updated on each frame
    STUNNED = 7  # by a move, on its feet
    LAUNCHED = 8  # posed, on a move's path through the air
    CRAWLING = 9  # under a hold


class Loose(IntEnum):
    """Which joints physics moves. Root never comes loose."""

    NONE = 0
    UPPER_BODY = 1  # under SoftUpperBody, and otherwise none
    ALL = 2


class Root(IntEnum):
    """How the root moves."""

    WALKING = 0  # as its Humanoid has it
    AT_VELOCITY = 1  # over the floor, at the lurch
    FREE = 2  # as physics has it, with the Humanoid asleep
    ALONG_PATH = 3  # to the body's goal, with the Humanoid asleep
    SLIDING = 4  # over the floor, on a move's course
    SLOWED = 5  # over the floor, at a share of the speed that its Humanoid wants
    STILL = 6  # on its feet, in a hit-stop
    FLYING = 7  # on a move's course or in a hit-stop, with the Humanoid asleep


@dataclass(frozen=True, slots=True)
class Traits:
    """All that the rest of Teeter needs to know about a mode."""

    state: State
    phase: Phase  # of the drawn body
    loose: Loose
    root: Root
    takes_input: bool = False  # the driver's, for the verdict
    can_act: bool = False
    is_down: bool = False  # off its feet, so that it cannot stumble
    is_dead: bool = False
    has_path: bool = False  # a move says all that it does, so its driver has nothing to report


# fmt: off
_TRAITS = [
    Traits(State.IDLE, Phase.ANIMATED, Loose.NONE, Root.WALKING, can_act=True),
    Traits(State.STAGGERING, Phase.STUMBLING, Loose.UPPER_BODY, Root.AT_VELOCITY, takes_input=True),
    Traits(State.RECOVERING, Phase.SETTLING, Loose.UPPER_BODY, Root.WALKING),
    Traits(State.RAGDOLL, Phase.LIMP, Loose.ALL, Root.FREE, is_down=True),
    Traits(State.RECOVERING, Phase.RISING, Loose.UPPER_BODY, Root.ALONG_PATH, is_down=True),
    Traits(State.RAGDOLL, Phase.LIMP, Loose.ALL, Root.FREE, is_down=True, is_dead=True),
    Traits(State.RAGDOLL, Phase.LIMP, Loose.ALL, Root.FREE, is_down=True, is_dead=True),
    Traits(State.IDLE, Phase.ANIMATED, Loose.NONE, Root.SLIDING, has_path=True),
    Traits(State.RAGDOLL, Phase.FLYING, Loose.NONE, Root.FLYING, is_down=True, has_path=True),
    Traits(State.RAGDOLL, Phase.CRAWLING, Loose.NONE, Root.ALONG_PATH, is_down=True),
]
# fmt: on

_NAMES = [
    "Idle",
    "Stumbling",
    "Settling",
    "Limp",
    "Rising",
    "Dead",
    "Frozen",
    "Stunned",
    "Launched",
    "Crawling",
]


def name_of(mode: Mode) -> str:
    """What games call it."""
    return _NAMES[mode]


def traits_of(mode: Mode) -> Traits:
    """A mode's row of the table."""
    return _TRAITS[mode]
