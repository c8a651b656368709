"""When the server has a Humanoid put back in control of its body, after a fall.

Only the network owner can change a Humanoid's state. Each owner is asked once, and again only if
the request may have arrived before the body did. A state that the game sets afterwards is kept.
"""

from enum import IntEnum

from .handover import ARRIVAL_TICKS, LATE_TICKS, Handover

_STATE_CHANGE_TICKS = 2  # until a ChangeState call takes effect on the caller


class RestoreAction(IntEnum):
    """What the server does about a Humanoid that a reaction may have disabled."""

    WAIT = 0
    REQUEST = 1  # ask the present owner to restore it
    POLL = 2  # wait, with no need to check on every tick
    FINISH = 3


def review_restore(
    handover: Handover, is_disabled: bool, has_health: bool, now: int
) -> RestoreAction:
    """Return the action at tick `now`. `is_disabled` describes the server's Humanoid."""
    if not (has_health and handover.is_reachable):
        handover.restore_tick = None
        return RestoreAction.POLL
    if handover.restore_tick is None:
        handover.restore_tick, handover.confirmed_tick = now, None
        return RestoreAction.REQUEST
    elapsed = now - handover.restore_tick
    if elapsed < _STATE_CHANGE_TICKS:
        return RestoreAction.WAIT
    # A body reaches a new owner with the state that it had when it was assigned.
    arrival = handover.since + (ARRIVAL_TICKS if handover.on_client else 0)
    if now < arrival:
        return RestoreAction.WAIT
    if not (is_disabled and (handover.on_client or handover.pinned)):
        return RestoreAction.FINISH
    if now - elapsed < arrival:
        handover.restore_tick, handover.confirmed_tick = now, None
        return RestoreAction.REQUEST
    # The owner's state can arrive after its confirmation, and is lost if the owner changes.
    if handover.confirmed_tick is not None and not handover.pinned:
        has_replicated = now - handover.confirmed_tick >= ARRIVAL_TICKS
        return RestoreAction.FINISH if has_replicated else RestoreAction.WAIT
    return RestoreAction.WAIT if elapsed < LATE_TICKS else RestoreAction.POLL
