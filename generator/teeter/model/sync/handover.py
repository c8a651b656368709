"""Who simulates a body during a reaction, and how a throw reaches that peer.

One rule protects the game's choices: the server assigns only an NPC whose ownership is automatic,
and leaves it automatic again. The owner of any other body is followed and never changed.

Ownership replicates separately from messages, and the game may change it at any time, so the server
reads it on every frame. Times are ticks.
"""

from dataclasses import dataclass
from enum import IntEnum

from ..maths.vectors import ZERO3, Vec3
from ..rules.throws import Throw, both_throws, change_from

ALIVE_TICKS = 12  # a driver shows a sign of life this often
LATE_TICKS = 60  # after which no more is heard of what a driver did; a slower one is replaced
ARRIVAL_TICKS = 30  # max delay until a new owner simulates the body

_STALL_TICKS = 51  # of silence, so that a driver is replaced within a second
_BENCH_TICKS = 300  # for which one who stalled is given no more to drive
_SEEK_TICKS = 30  # between two looks for a driver
_THROW_TICKS = 15  # for which the server keeps a body that it has thrown
_PINNED_THROW_TICKS = 15  # for which a throw waits for a pinned body to be let go
_THROW_TIMEOUT_TICKS = 2 * LATE_TICKS  # max wait for an owner that can receive a throw


class OwnershipAction(IntEnum):
    """What the server does about a body's network owner."""

    KEEP = 0
    LEND = 1  # assign it to the nearest player with capacity, or else TAKE it
    TAKE = 2  # end any loan, and simulate it on the server. Its ownership stays automatic
    END_LOAN = 3  # make its ownership automatic again


@dataclass(slots=True)
class Handover:
    """One body's ownership."""

    since: int = 0  # when its present owner got it
    heard: int = 0  # when that owner last sent anything about it
    next_move: int = 0  # while the server has it: the earliest that it lets go
    next_take: int = 0  # the earliest retry of a TAKE that the engine did not carry out
    is_assignable: bool = False  # an NPC that is not pinned, and that the game left automatic
    is_assigned: bool = False  # the server has chosen an owner during this reaction
    is_lent: bool = False  # and that is a client
    on_client: bool = False
    was_on_client: bool = False  # at any time, so that one may have disabled its Humanoid
    is_reachable: bool = True  # its owner is the server, or a client that runs Teeter
    owner_is_limp: bool = False  # that client has said that it has loosened every joint
    pinned: bool = False  # anchored, or welded to something else: not ours to move or to hand out
    restore_tick: int | None = None  # when the present owner was asked to restore the Humanoid
    confirmed_tick: int | None = None  # when that owner said that it had done so

    throw: Throw | None = None  # one that has not been seen to land
    throw_tick: int = 0
    throw_sent: bool = False  # to the present owner
    throw_tried: bool = False  # by any owner: it may have landed just as the body changed hands
    thrown_from: Vec3 = ZERO3  # the body's velocity then
    commanded_velocity: Vec3 = ZERO3  # of the latest throw, whether or not it has landed
    commanded_tick: int = 0


def new_handover() -> Handover:
    """Return the state of a body that the server owns and may not assign."""
    return Handover()


def begin_reaction(handover: Handover, now: int) -> None:
    """Start the timers, after the first read of the owner.

    The owner of a body that is not assignable is sent a throw at once. That client holds the throw
    until its Humanoid changes state, which happens only on the owner.
    """
    handover.since = now if handover.is_assignable else now - LATE_TICKS
    handover.heard, handover.next_move = now, now


def may_assign(handover: Handover, is_npc: bool, is_automatic: bool, is_attached: bool) -> bool:
    """Return whether the server may choose the owner: of an automatic NPC, or of one that it lent.

    A body that `is_attached` to something else shares its owner, so it is never assigned.
    """
    return ((is_npc and is_automatic) or handover.is_lent) and not is_attached


def set_assignable(handover: Handover, is_assignable: bool, pinned: bool) -> None:
    """Record whether the server may choose the owner, and whether the body is `pinned`."""
    if pinned != handover.pinned:
        handover.restore_tick = None
    handover.is_assignable, handover.pinned = is_assignable, pinned
    handover.is_assigned = handover.is_assigned and is_assignable


def change_owner(handover: Handover, on_client: bool, now: int) -> None:
    """Notes that the body has a new owner, who has not had any throw that is on its way."""
    handover.since, handover.heard, handover.on_client = now, now, on_client
    handover.was_on_client = handover.was_on_client or on_client
    handover.throw_sent, handover.owner_is_limp, handover.restore_tick = False, False, None
    if not on_client:
        handover.next_take = 0


def has_stalled(handover: Handover, now: int) -> bool:
    """Whether a player to whom the body was lent has been silent for too long."""
    return handover.is_lent and handover.is_assignable and now - handover.heard >= _STALL_TICKS


def _has_arrived(handover: Handover, now: int) -> bool:
    """Return whether the present owner is certain to simulate the body and to receive messages."""
    return not handover.on_client or (
        handover.is_reachable and now - handover.since >= ARRIVAL_TICKS
    )


def can_drive(load: int, cap: float, stalled_at: int | None, now: int) -> bool:
    """Whether a player who drives `load` NPCs can take another."""
    return load + 1 <= cap and (stalled_at is None or now - stalled_at >= _BENCH_TICKS)


def has_room(simulated: int, budget: float) -> bool:
    """Whether physics may move the limbs of one more NPC."""
    return simulated + 1 <= budget


def add_throw(handover: Handover, throw: Throw, now: int) -> None:
    """Notes a throw that has to land. One that is on its way to the owner is left to it."""
    total = both_throws(None if handover.throw_sent else handover.throw, throw)
    handover.throw = total
    handover.throw_tick, handover.throw_sent, handover.throw_tried = now, False, False
    handover.commanded_velocity, handover.commanded_tick = total.velocity, now


def _has_throw_to_send(handover: Handover) -> bool:
    return handover.throw is not None and not handover.throw_sent


def send_throw(handover: Handover, velocity: Vec3, now: int) -> Throw | None:
    """The throw that the owner of a body with this velocity is to apply now, if there is one.

    A client's is remembered until it shows in the body's velocity, in case the body changes hands
    first. So it lands exactly once.
    """
    throw = handover.throw
    if throw is None:
        return None
    if handover.pinned:
        if handover.throw_sent or now - handover.throw_tick > _PINNED_THROW_TICKS:
            handover.throw = None
        return None
    if not (handover.throw_sent or _has_arrived(handover, now)):
        if now - handover.throw_tick > _THROW_TIMEOUT_TICKS:
            handover.throw = None
        return None
    if handover.throw_tried:
        change = change_from(throw, handover.thrown_from)
        landed = (velocity - handover.thrown_from).dot(change) >= 0.5 * change.dot(change)
        if landed or (handover.throw_sent and now - handover.throw_tick > LATE_TICKS):
            handover.throw = None
        if landed or handover.throw_sent:
            return None
    handover.throw_tick, handover.thrown_from = now, velocity
    handover.throw_sent, handover.throw_tried = True, True
    if not handover.on_client:
        handover.throw = None
    return throw


def _take_if_due(handover: Handover, now: int) -> OwnershipAction:
    """Return TAKE for a body on a client. Each TAKE writes its velocity, so retries are limited."""
    if not handover.on_client or (now < handover.next_take and not handover.is_lent):
        return OwnershipAction.KEEP
    handover.next_take = now + _SEEK_TICKS
    return OwnershipAction.TAKE


def release_assignment(handover: Handover) -> OwnershipAction:
    """Leave the choice of the owner to the engine and the game."""
    handover.is_assigned = False
    is_due = handover.is_lent and handover.is_assignable
    return OwnershipAction.END_LOAN if is_due else OwnershipAction.KEEP


def review(handover: Handover, may_stay: bool, is_busy: bool, now: int) -> OwnershipAction:
    """Return the action for one tick of a reaction.

    A client keeps a body only while it `may_stay` there. The server does not lend a body that
    `is_busy` with motion that a change of owner would interrupt.
    """
    if not handover.is_assignable:
        return OwnershipAction.KEEP
    was_assigned = handover.is_assigned
    if _has_throw_to_send(handover):
        # A client that applies a throw before the body is its own loses it.
        if handover.on_client and may_stay and _has_arrived(handover, now):
            return OwnershipAction.KEEP
        handover.is_assigned, handover.next_move = True, now + _THROW_TICKS
        return _take_if_due(handover, now)
    if handover.is_lent and may_stay and not has_stalled(handover, now):
        handover.is_assigned = True
        return OwnershipAction.KEEP
    if was_assigned and not handover.is_lent and (is_busy or now < handover.next_move):
        return _take_if_due(handover, now)  # the engine's hold for the server lasts about 3 s
    handover.is_assigned, handover.heard, handover.next_move = True, now, now + _SEEK_TICKS
    return OwnershipAction.LEND


def end_reaction(handover: Handover, now: int) -> OwnershipAction:
    """Drop any throw and end any loan. The server takes the body, to restore its Humanoid."""
    handover.owner_is_limp, handover.throw = False, None
    was_assigned, action = handover.is_assigned, release_assignment(handover)
    return _take_if_due(handover, now) if was_assigned else action


def may_loosen(handover: Handover, went_limp: int, now: int) -> bool:
    """Whether the server loosens a limp body's joints. Its owner goes first, since until it has
    there is no physics for the limbs, and they would hang in the air for everyone else.
    """
    return handover.owner_is_limp or not handover.on_client or now - went_limp >= LATE_TICKS
