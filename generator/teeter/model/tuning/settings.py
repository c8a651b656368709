"""What `Teeter.Configure` sets. Each setting is declared here and nowhere else."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import Annotated

from .tunings import Knob

OWN_SETTINGS = ["FallSpeed", "KnockOverSpeed", "RagdollOnDeath", "SeatPolicy", "Weight"]
"""Those that one character can have for itself. Rules read them through `settings_of`."""


class SeatPolicy(StrEnum):
    """What a hit does to someone who is seated. A vehicle is never pushed."""

    FLINCH = "Flinch"  # it drains poise, but leaves them sitting
    EJECT = "Eject"  # a stumble or a knockdown unseats them
    IGNORE = "Ignore"  # it passes them by


class Authority(StrEnum):
    """Who simulates a reacting body."""

    OWNER = "Owner"  # its network owner, and Teeter may lend an NPC to a nearby player
    SERVER = "Server"  # always the server, as under Roblox's server authority


@dataclass(slots=True)
class Settings:
    """The settings of one peer."""

    ragdoll_on_death: Annotated[bool, Knob("Server")] = False
    """Whether every death in Workspace ragdolls."""
    max_corpses: Annotated[float, Knob("Server", 0.0, inf)] = inf
    """NPC corpses to keep, oldest destroyed first. Unset, it limits only LeaveCorpse, to 50."""
    max_simulated: Annotated[float, Knob("Server", 0.0, inf)] = 50.0
    """NPCs with loose limbs at once. The rest react as one rigid piece."""
    # Any more would not fit the rate limit on a client's messages.
    max_per_driver: Annotated[float, Knob("Server", 0.0, 32.0)] = 8.0
    """NPCs that one player's client simulates at once."""
    driver_range: Annotated[float, Knob("Server", 0.0, inf, "studs")] = 128.0
    """Distance within which a player may simulate an NPC."""
    seat_policy: Annotated[SeatPolicy, Knob("Server")] = SeatPolicy.FLINCH
    """What a hit does to someone who is seated."""
    weight: Annotated[float, Knob("Server", 0.1, 1000.0)] = 1.0
    """Divides the distance, height, throw and push of every hit."""
    max_throw_speed: Annotated[float, Knob("Server", 0.0, 1000.0, "studs/s")] = 150.0
    """The speed that throws can add up to, on the block rig."""
    max_combo_seconds: Annotated[float, Knob("Server", 0.1, inf, "s")] = 8.0
    """Time without control after which moves do nothing, until control has been back for 1 s."""
    fall_speed: Annotated[float, Knob("Server", 0.0, 1000.0, "studs/s")] = 0.0
    """One who drops from their footing faster than this goes limp. 0 is off."""
    knock_over_speed: Annotated[float, Knob("Server", 0.0, 1000.0, "studs/s")] = 0.0
    """A thrown body, crate or vehicle that closes faster knocks a character over. 0 is off."""
    soft_upper_body: Annotated[bool, Knob("Server")] = False
    """Whether physical muscles move the upper body of one who is on their feet."""
    pose_on_server: Annotated[bool, Knob("Server")] = True
    """Whether the server poses bodies that it does not simulate, for hitboxes and Stepped."""
    authority: Annotated[Authority, Knob("Server")] = Authority.OWNER
    """Who simulates a reacting body. The server always does if Workspace.AuthorityMode says so."""
    detail_distance: Annotated[float, Knob("Client", 0.0, inf, "studs")] = 80.0
    """Distance from the camera beyond which poses are coarse."""
    own_flinch_scale: Annotated[float, Knob("Client", 0.0, 10.0)] = 1.0
    """Scales the local player's flinches on their own screen, for first person."""
    pose_distance: Annotated[float, Knob("Client", 0.0, inf, "studs")] = 300.0
    """Distance from the camera beyond which nothing is posed."""
