"""Rules that tie one field of a tuning to another. Each field's own range is in its declaration."""

from dataclasses import dataclass

from .tunings import Impact, Preset, Reaction


@dataclass(frozen=True, slots=True)
class Conflict:
    """Two fields, named as users write them, that cannot both hold."""

    key: str
    rule: str  # reads between the two names
    other_key: str


def preset_conflict(preset: Preset) -> Conflict | None:
    """What makes a preset contradict itself, if anything does."""
    if preset.min_duration > preset.max_duration:
        return Conflict("MinDuration", "must not be above", "MaxDuration")
    return None


def find_ignored_field(impact: Impact) -> str | None:
    """Return a message about a field of `impact` that is set but that its Reaction ignores."""
    reaction = impact.reaction
    if reaction != Reaction.LAUNCH and (impact.height != 0.0 or impact.hang_seconds > 0.0):
        key = "Height" if impact.height != 0.0 else "HangSeconds"
        return f'{key} has no effect unless Reaction is "Launch"'
    if impact.distance > 0.0 and (reaction is None or reaction == Reaction.STAGGER):
        return 'Distance has no effect unless Reaction is "Flinch", "Knockdown" or "Launch"'
    if reaction is None and impact.stun_seconds > 0.0:
        return 'StunSeconds has no effect unless Reaction is "Flinch", "Knockdown" or "Launch"'
    if reaction is None and impact.walk_scale < 1.0:
        return 'WalkScale has no effect unless Reaction is "Flinch"'
    return None
