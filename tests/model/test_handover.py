"""The handover rules, against a body with one client, and links that each take their own time."""

import random
from dataclasses import astuple

import pytest

from teeter.model.maths.vectors import ZERO3, Vec3
from teeter.model.rules.throws import exact_throw
from teeter.model.sync import handover
from teeter.model.sync.handover import ALIVE_TICKS, LATE_TICKS, OwnershipAction
from teeter.model.sync.humanoid_restore import RestoreAction, review_restore

SEEDS = range(300)
START = 1000
PUSH = Vec3(20.0, 5.0, 0.0)


class Body:
    """Nothing slows it, so its velocity is the sum of the throws that have landed.

    Only the peer that simulates it can throw it or wake it. The client learns that it does
    `owner_lag` after the server's choice, whether our messages are faster or slower than that.
    """

    def __init__(self, rng, is_npc, on_client):
        self.message_lag, self.physics_lag = rng.randint(1, 20), rng.randint(1, 20)
        self.owner_lag = rng.randint(1, 30)
        self.now, self.pending = START, []
        self.on_client = on_client
        self.is_npc, self.silent = is_npc, False
        self.arrival = 0  # when the client has the body from
        self.velocity = self.clients_velocity = ZERO3
        self.asleep = False
        self.rules = handover.new_handover()
        handover.set_assignable(self.rules, is_npc, False)
        handover.change_owner(self.rules, on_client, START)
        handover.begin_reaction(self.rules, START)
        self.actions, self.request_count = [], 0

    def later(self, lag, action):
        self.pending.append((self.now + lag, action))

    def client_simulates(self):
        return self.on_client and self.now >= self.arrival and not self.silent

    def set_owner(self, on_client):
        if on_client != self.on_client:
            self.on_client, self.arrival = on_client, self.now + self.owner_lag
            self.clients_velocity = self.velocity
            self.rules.is_lent = False
            handover.change_owner(self.rules, on_client, self.now)

    def from_client(self, **state):
        """The server drops what comes from one who no longer owns the body."""
        turn = self.arrival

        def arrive():
            if self.on_client and self.arrival == turn:
                vars(self).update(state)

        self.later(self.physics_lag, arrive)

    def carry_out(self, action):
        if action != OwnershipAction.KEEP:
            self.actions.append(action)
            is_lent = action == OwnershipAction.LEND and not self.silent
            self.set_owner(is_lent)
            self.rules.is_lent = is_lent

    def set_owner_as_game(self, on_client):
        self.set_owner(on_client)
        self.rules.is_lent = False
        handover.set_assignable(self.rules, False, False)

    def throw(self, velocity):
        handover.add_throw(self.rules, exact_throw(velocity, 1.0, 150.0), self.now)

    def pass_tick(self):
        self.now += 1
        for action in [action for due, action in self.pending if due == self.now]:
            action()

    def review(self):
        if self.on_client and not self.silent and self.now % ALIVE_TICKS == 0:
            self.rules.heard = self.now
        self.carry_out(handover.review(self.rules, True, False, self.now))
        throw = handover.send_throw(self.rules, self.velocity, self.now)
        if throw and not self.on_client:
            self.velocity += throw.velocity
        elif throw:
            turn = self.arrival

            def arrive():
                if self.client_simulates() and self.arrival == turn:
                    self.clients_velocity += throw.velocity
                    self.from_client(velocity=self.clients_velocity)

            self.later(self.message_lag, arrive)

    def react(self, ticks):
        for _ in range(ticks):
            self.pass_tick()
            self.review()

    def restore(self):
        """Play one tick after the reaction. Return whether the server has finished."""
        self.pass_tick()
        action = review_restore(self.rules, self.asleep, True, self.now)
        self.request_count += action == RestoreAction.REQUEST

        def receive_request():
            if self.client_simulates():
                self.from_client(asleep=False)

        if action == RestoreAction.REQUEST and self.on_client:
            self.later(self.message_lag, receive_request)
        elif action == RestoreAction.REQUEST:
            self.asleep = False
        return action == RestoreAction.FINISH


def any_body(rng):
    is_npc = rng.random() < 0.7
    body = Body(rng, is_npc, not is_npc or rng.random() < 0.5)
    if is_npc and body.on_client:
        body.arrival = START + body.owner_lag  # the engine may only just have handed it over
    return body


def test_every_throw_lands_once_whether_ownership_or_the_message_comes_first():
    for seed in SEEDS:
        rng = random.Random(seed)
        body, total = any_body(rng), ZERO3
        for _ in range(rng.randint(1, 5)):
            body.react(rng.choice([0, 1, rng.randint(0, 70)]))
            push = Vec3(rng.uniform(-15, 15), rng.uniform(-15, 15), rng.uniform(-15, 15))
            body.throw(push)
            total += push
        body.react(2 * LATE_TICKS)
        assert astuple(body.velocity) == pytest.approx(astuple(total)), seed
        assert body.rules.throw is None


@pytest.mark.parametrize("is_npc", [True, False])
def test_a_throw_lands_once_on_whichever_tick_the_body_is_taken_from_its_client(is_npc):
    for seed in range(10):
        for delay in range(45):
            body = Body(random.Random(seed), is_npc, on_client=not is_npc)
            body.react(LATE_TICKS)
            assert body.client_simulates()
            body.throw(PUSH)
            body.react(delay)
            body.pass_tick()
            body.set_owner(False)
            body.review()
            body.react(2 * LATE_TICKS)
            assert body.velocity == PUSH, (seed, delay)


def test_a_driver_that_falls_silent_is_replaced_within_a_second_and_its_throw_is_not_lost():
    for seed in SEEDS:
        rng = random.Random(seed)
        body = Body(rng, is_npc=True, on_client=False)
        body.react(rng.randint(40, 100))
        assert body.on_client
        body.silent = True
        body.throw(PUSH)
        body.react(60)
        assert (body.on_client, body.velocity) == (False, PUSH), seed


def test_a_held_body_is_never_handed_out_and_takes_a_throw_only_if_it_is_soon_let_go():
    for held_for, expected in [(1, PUSH), (10, PUSH), (30, ZERO3), (200, ZERO3)]:
        body = Body(random.Random(held_for), is_npc=True, on_client=False)
        handover.set_assignable(body.rules, False, True)
        body.throw(PUSH)
        body.react(held_for)
        assert (body.actions, body.velocity) == ([], ZERO3)
        handover.set_assignable(body.rules, True, False)
        body.react(2 * LATE_TICKS)
        assert body.velocity == expected


def test_a_humanoid_is_restored_and_an_owner_that_the_game_set_is_never_changed():
    for seed in SEEDS:
        rng = random.Random(seed)
        body, game_choice = any_body(rng), None
        for _ in range(rng.randint(0, 3)):
            body.react(rng.randint(0, 80))
            if rng.random() < 0.5:
                body.throw(PUSH)
            else:
                game_choice = rng.random() < 0.5
                body.set_owner_as_game(game_choice)
                body.actions.clear()
        body.react(rng.randint(0, 80))
        body.asleep = True
        body.carry_out(handover.end_reaction(body.rules, body.now))
        assert any(body.restore() for _ in range(2 * LATE_TICKS)), seed
        assert (body.asleep, body.rules.is_lent, body.rules.throw) == (False, False, None), seed
        if game_choice is not None:
            assert (body.on_client, body.actions) == (game_choice, []), seed


def test_a_player_keeps_their_character_and_is_asked_once_to_restore_it():
    for seed in SEEDS:
        rng = random.Random(seed)
        body = Body(rng, is_npc=False, on_client=True)
        body.throw(PUSH)
        body.react(rng.randint(1, 100))
        body.asleep = True
        body.carry_out(handover.end_reaction(body.rules, body.now))
        assert any(body.restore() for _ in range(LATE_TICKS))
        assert (body.actions, body.arrival, body.request_count) == ([], 0, 1), seed


def test_a_state_that_the_game_sets_after_a_restore_is_kept():
    body = Body(random.Random(0), is_npc=True, on_client=False)
    body.asleep = True
    assert not body.restore()
    body.asleep = True
    assert any(body.restore() for _ in range(5))
    assert (body.asleep, body.request_count) == (True, 1)


def test_a_take_that_the_engine_ignores_is_not_repeated_on_every_tick():
    body = Body(random.Random(0), is_npc=True, on_client=True)
    actions = [handover.review(body.rules, False, True, START + tick) for tick in range(120)]
    assert 2 <= actions.count(OwnershipAction.TAKE) <= 4


def test_only_an_automatic_or_lent_npc_that_is_not_attached_may_be_assigned():
    rules = handover.new_handover()
    assert handover.may_assign(rules, is_npc=True, is_automatic=True, is_attached=False)
    assert not handover.may_assign(rules, is_npc=False, is_automatic=True, is_attached=False)
    assert not handover.may_assign(rules, is_npc=True, is_automatic=False, is_attached=False)
    assert not handover.may_assign(rules, is_npc=True, is_automatic=True, is_attached=True)
    rules.is_lent = True
    assert handover.may_assign(rules, is_npc=True, is_automatic=False, is_attached=False)
    assert not handover.may_assign(rules, is_npc=True, is_automatic=False, is_attached=True)
