"""The blind opening, run by the real state machine definition."""

import json

import pytest

from tests.service.moves import DAY, HOUR, allocate, events, every_item, refused, sign_up
from tests.support.players import expect


@pytest.fixture
def opening(stack):
    players = sign_up(stack, 3)
    return players, stack.start_game(*players, masa=True)


def armies(view, seat):
    return sorted(land["armies"] for land in view["territories"].values() if land["owner"] == seat)


def started(calls):
    return [call.params["name"] for call in calls if call.operation == "StartExecution"]


def test_the_board_opens_when_all_have_submitted_and_only_by_the_workflow(stack, opening):
    players, game = opening
    with stack.calls() as calls:
        stack.settle()
        stack.advance(90, fire=False)
        for player in players:
            expect(allocate(player, game))
        assert players[0].view(game)["status"] == "allocating"
        stack.settle()
    view = players[0].view(game)
    assert (view["status"], view["round"]) == ("active", 1)
    assert armies(view, 2) == [1] * 13 + [29]
    assert started(calls) == [f"{game}-1"]
    writers = {call.function for call in calls if call.operation == "TransactWriteItems"}
    assert writers == {"AllocateFunction", "MasaOpenFunction", "NotifyFunction"}
    assert stack.metric("AllocationTime") == [90_000]


def test_it_is_blind_in_every_view_log_list_and_refusal(stack, opening):
    (ada, bo, _), game = opening
    expect(allocate(bo, game))
    stack.settle()
    own, bos = (set(player.view(game)["territories"]) for player in (ada, bo))
    others = [
        land["id"]
        for land in expect(ada.get("/maps/classic"))["territories"]
        if land["id"] not in own
    ]
    past = [expect(ada.get(f"/games/{game}?version={version}")) for version in (3, 4)]
    told = json.dumps([past, events(ada, game), every_item(ada, "/me/games")])
    assert (len(own), [land for land in others if f'"{land}"' in told]) == (14, [])
    assert [player["turn"] for player in ada.view(game)["players"]] == [
        "pending",
        "done",
        "pending",
    ]
    refusals = {ada.act(game, "allocate", placements={land: 28}).json()["code"] for land in others}
    assert bos < set(others)
    assert refusals == {"not_your_territory"}
    assert stack.sign_up("di").view(game)["territories"] == {}


def test_a_silent_seat_is_reminded_once_and_then_spread(stack, opening):
    (ada, bo, _), game = opening
    for player in (ada, bo):
        expect(allocate(player, game))
    stack.settle()

    def reminders():
        return sum("3 hours" in post["text"] for post in every_item(ada, f"/games/{game}/chatter"))

    for seconds, expected in [(21 * HOUR - 1, 0), (1, 1), (3 * HOUR - 1, 1)]:
        stack.advance(seconds)
        assert (reminders(), ada.view(game)["status"]) == (expected, "allocating")
    stack.advance(1)
    view = ada.view(game)
    assert (view["status"], view["round"], armies(view, 3)) == ("active", 1, [3] * 14)
    assert stack.metric("MasaRestarts") == []


def test_past_the_deadline_nothing_but_the_workflow_opens_the_board(stack, opening):
    (ada, *_), game = opening
    stack.settle()
    stack.advance(DAY + HOUR, fire=False)
    assert ada.view(game)["status"] == "allocating"
    refused(ada.act(game, "allocate", placements={"peru": 28}), 409, "deadline_passed")
    stack.advance(0)
    assert len(events(ada, game, "board_opened")) == 1


def test_nobody_waits_for_a_player_who_forfeits(stack, opening):
    (ada, bo, cy), game = opening
    for player in (ada, bo):
        expect(allocate(player, game))
    stack.settle()
    cy.do(game, "forfeit")
    stack.settle()
    assert armies(ada.view(game), 3) == [3] * 14


def test_a_forfeit_that_decides_the_game_ends_the_workflow(stack, opening):
    (ada, bo, cy), game = opening
    stack.settle()
    bo.do(game, "forfeit")
    cy.do(game, "forfeit")
    with stack.calls() as calls:
        stack.settle()
    assert ada.view(game)["winners"] == [1]
    ran = {call.function for call in calls}
    assert "MasaCheckFunction" in ran
    assert not ran & {"MasaWaitFunction", "MasaOpenFunction"}


def test_submissions_that_come_before_the_token_is_registered_are_not_waited_for(stack, opening):
    players, game = opening

    def submit_first(call, perform):
        if (call.function, call.operation) == ("MasaWaitFunction", "UpdateItem"):
            for player in players:
                expect(allocate(player, game))
            stack.drain_streams()
            stack.take("MasaQueue")  # their wake-ups find no token
        return perform()

    with stack.hook(submit_first), stack.calls() as calls:
        stack.settle()
    assert next(c.function for c in calls if c.operation == "SendTaskSuccess") == "MasaWaitFunction"
    assert players[0].view(game)["status"] == "active"


@pytest.mark.parametrize("error", ["TaskTimedOut", "TaskDoesNotExist", "InvalidToken"])
def test_a_token_that_is_late_is_nobodys_problem(stack, opening, error):
    players, game = opening
    stack.settle()
    for player in players:
        expect(allocate(player, game))
    with stack.failing("SendTaskSuccess", error, times=99) as failed:
        stack.settle()
        stack.advance(29)
        assert players[0].view(game)["status"] == "allocating"
        stack.advance(1)
    assert failed
    assert players[0].view(game)["status"] == "active"
    assert stack.metric("FailedMessages") == []


def test_every_message_delivered_twice_opens_the_board_once(stack, opening):
    players, game = opening
    seen = []
    with stack.calls() as calls:
        for player in (None, *players):
            if player:
                expect(allocate(player, game))
            stack.drain_streams()
            seen = stack.take("MasaQueue") + seen
            assert not stack.deliver(*seen, *seen)
            stack.settle()
        assert not stack.deliver(*seen)
        stack.settle()
    assert set(started(calls)) == {f"{game}-1"}
    assert len(events(players[0], game, "board_opened")) == 1


def test_the_sweep_replaces_a_failed_execution(stack, opening):
    players, game = opening
    stack.settle()
    for player in players:
        expect(allocate(player, game))
    with stack.failing("TransactWriteItems", "AccessDenied", times=99, by="MasaOpenFunction"):
        stack.settle()
    assert players[0].view(game)["status"] == "allocating"
    with stack.calls() as calls:
        stack.advance(30)
    assert started(calls) == [f"{game}-2"]
    assert players[0].view(game)["status"] == "active"
    assert stack.metric("MasaRestarts") == [1]


def test_a_game_whose_start_message_was_lost_still_opens(stack, opening):
    (ada, *_), game = opening
    stack.drain_streams()
    stack.take("MasaQueue")
    stack.advance(DAY)
    assert ada.view(game)["status"] == "active"


def test_a_restart_hands_over_to_a_new_attempt(stack, opening):
    players, game = opening
    stack.settle()
    with stack.calls() as calls:
        stack.invoke("SweepFunction", {"restart_allocations": True})
        stack.settle()
        for player in players:
            expect(allocate(player, game))
        stack.settle()
    assert started(calls) == [f"{game}-2"]
    assert len(events(players[0], game, "board_opened")) == 1


def test_a_bot_that_is_woken_after_the_deadline_leaves_its_pool_to_the_workflow(stack):
    ada = stack.sign_up("ada")
    game = ada.create_game(masa=True)
    ada.do(game, "add-bot", level="easy")
    stack.drain_streams()
    stack.advance(DAY, fire=False)
    assert stack.deliver(*stack.take("BotsQueue")) == set()
    assert stack.metric("BotFailures") == []
    stack.settle()
    assert [event["reason"] for event in events(ada, game, "allocated")] == ["spread", "spread"]
