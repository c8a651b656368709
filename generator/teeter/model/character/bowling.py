"""Under KnockOverSpeed, what runs into a character makes it stumble, or knocks it over."""

from ..maths.vectors import ZERO3, Vec3
from ..rules import bumps, paths
from ..rules.bumps import Blow, Mover
from ..rules.facts import Facts
from ..rules.obstacles import EncounterKind
from ..rules.shove import Shove
from ..rules.throws import exact_throw
from ..sync.handover import Handover
from ..tuning.rulebook import Rulebook, default_preset
from . import transitions
from .character import Character, is_invulnerable, settings_of, take_events, ticks_played
from .events import Event, Happened
from .modes import Mode, State, traits_of

_STUMBLE_AGAIN_TICKS = 30  # so that one long contact is one stumble
_LIMBS = 1.2  # block-rig studs that a thrown body reaches beyond its root


def is_thrown(character: Character) -> bool:
    """Whether its body can bowl others. One on its feet or carried cannot, at any speed."""
    return character.mode in (Mode.LIMP, Mode.DEAD, Mode.LAUNCHED) and character.grips == 0


def is_standing(character: Character) -> bool:
    """Whether it can be bowled."""
    return traits_of(character.mode).state != State.RAGDOLL


def follow_body(
    mover: Mover, character: Character, mass: float, facts: Facts, rules: Rulebook, now: int
) -> None:
    """Brings the mover of a thrown body up to date. A launch has only its path's speed to share."""
    path = character.path
    mover.is_body, mover.girth = True, _LIMBS * facts.scale
    mover.mass = mass * settings_of(character, rules).weight
    mover.trusted = facts.server_drives and path is None
    if mover.trusted:
        bumps.give_credit(mover, facts.velocity + facts.floor.velocity, now)
    elif path is not None and ticks_played(character, now) <= 1:
        bumps.give_credit(mover, paths.flight_velocity(path, 1), now)


def credit_throw(mover: Mover, handover: Handover) -> None:
    """Trust a body that a client simulates up to the velocity of the server's latest throw."""
    velocity, tick = handover.commanded_velocity, handover.commanded_tick
    is_faster = velocity.length() > bumps.credit_of(mover, tick).length()
    if tick > mover.credit_tick and is_faster:
        bumps.give_credit(mover, velocity, tick)


def _stumble(
    character: Character, gained: Vec3, seed: int, facts: Facts, rules: Rulebook, now: int
) -> None:
    """Its lurch is the velocity that it has gained."""
    preset = default_preset(rules)
    intensity = gained.level().length() / (max(preset.lurch_speed, 1.0) * facts.scale)
    transitions.stumble_or_fall(
        character, Shove(seed, intensity, gained), preset, facts, rules, now
    )


def bump(
    character: Character,
    mover: Mover,
    closing: Vec3,
    mass: float,
    seed: int,
    facts: Facts,
    rules: Rulebook,
    now: int,
) -> tuple[Vec3, list[Event]]:
    """The entry point for a mover that closes at a velocity. Returns the change to the mover's."""
    settings, timers = settings_of(character, rules), character.timers
    weight = mass * settings.weight
    blow = bumps.blow_of(closing.length(), mover.mass, weight, settings.knock_over_speed)
    is_reeling = traits_of(character.mode).is_down or now < timers.bumped_until
    is_ignored = blow == Blow.NOTHING or (blow == Blow.STUMBLE and is_reeling)
    if is_ignored or is_invulnerable(character, facts, now):
        return ZERO3, take_events(character)
    if not (is_standing(character) and transitions.take_control(character, facts, rules)):
        return ZERO3, take_events(character)

    knock = bumps.scooped(closing) if blow == Blow.FALL else closing
    gained, recoil = bumps.shared(knock, mover.mass, weight)
    character.events.append(Event(Happened.ENCOUNTERED, met=EncounterKind.BUMP))
    mover.credit += recoil
    timers.bumped_until = now + _STUMBLE_AGAIN_TICKS
    if blow == Blow.STUMBLE:
        _stumble(character, gained, seed, facts, rules, now)
    else:
        preset = default_preset(rules)
        throw = exact_throw(gained, facts.scale, rules.settings.max_throw_speed)
        transitions.go_limp(character, preset, preset.ragdoll_duration, throw, now)
        character.bowls = mover.is_body
    return recoil, take_events(character)
