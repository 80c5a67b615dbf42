"""The account of what happened since a player last moved, and the start of a round."""

from types import SimpleNamespace

import pytest

from hegemon_service.games import recaps, seating
from tests.service.moves import DAY, events, pass_turn, refused, sign_up, to_attack_phase
from tests.support.players import expect
from tests.support.playing import play_turn


@pytest.fixture(autouse=True)
def fixed_dice(monkeypatch):
    monkeypatch.setattr(seating, "secrets", SimpleNamespace(token_bytes=bytes))


def stretches(player, game, **params):
    while True:
        told = expect(player.get(f"/games/{game}/recap", params=params))
        yield told
        if told["next"] is None:
            return
        params["cursor"] = told["next"]


def recap(player, game, **params):
    [told] = stretches(player, game, **params)
    return told


def view_at(player, game, **params):
    return expect(player.get(f"/games/{game}", params=params))


def test_every_loss_of_an_absence_is_told_in_bounded_stretches_under_fog(stack, monkeypatch):
    monkeypatch.setattr(recaps, "_MOST_VERSIONS", 20)
    ada, bo, cy = sign_up(stack, 3)
    game = stack.start_game(ada, bo, cy, fog=True, revolution=True)
    left = pass_turn(ada, game)
    for _ in range(3):
        play_turn(bo, game)
        play_turn(cy, game)
        stack.advance(DAY, fire=False)
    now = ada.view(game)
    told = list(stretches(ada, game))

    assert len(told) > 1
    assert all(each["through"] - each["after"] <= 20 for each in told)
    assert [each["through"] for each in told] == [now["version"], *(e["after"] for e in told[:-1])]
    assert told[-1]["after"] == left["version"]
    assert sum(each["missed_rounds"] for each in told) == 3

    lost = [loss for each in told for loss in each["lost"]]
    gained = [place for each in told for place in each["gained"]]
    assert lost
    assert {loss["seat"] for loss in lost if loss["by"] == "battle"} <= {2, 3}
    held = [view["players"][0]["territories"] for view in (left, now)]
    assert held[0] - len(lost) + len(gained) == held[1]

    board, log = now["territories"], events(ada, game)
    for move in (move for each in told for move in each["moves"]):
        logged = [event for event in log if event["version"] == move["version"]]
        assert move["events"] == [e | {"rolls": None} if "rolls" in e else e for e in logged]
        board = {name: held for name, held in (board | move["before"]).items() if held}
    assert board == left["territories"]

    rounds = {e["round"]: e["version"] for e in log if e["type"] == "round_started"}
    assert {n: view_at(ada, game, round=n)["version"] for n in rounds} == rounds
    refused(ada.get(f"/games/{game}", params={"round": 6}), 404, "not_found")


@pytest.mark.parametrize("next_day", [False, True])
def test_one_who_left_in_mid_turn_is_told_the_same(stack, next_day):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, unlocked=True)
    left = ada.do(game, "begin")["game"]
    after_bo = play_turn(bo, game)
    stack.advance(DAY * next_day, fire=False)
    told = recap(ada, game)
    taken = [e["to"] for e in events(ada, game, "battle") if e["conquered"]]
    assert taken
    assert told["lost"] == [{"territory": to, "seat": 2, "by": "battle"} for to in taken[::-1]]
    assert (told["after"], told["cut_short"]) == (left["version"], next_day)
    assert recap(ada, game, after=after_bo["version"])["lost"] == []
    assert recap(bo, game)["lost"] == []


def test_the_account_of_a_booted_player_ends_with_the_boot(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = stack.start_game(ada, bo, cy, boot_after=1)
    pass_turn(bo, game)
    pass_turn(cy, game)
    stack.advance(DAY, fire=False)
    play_turn(bo, game)
    told = recap(ada, game)
    [boot] = told["departures"]
    assert (boot["seat"], boot["reason"], boot["version"]) == (1, "boot_after", told["through"])
    assert (told["missed_rounds"], told["lost"]) == (1, [])


def test_a_spectator_in_the_fog_and_a_waiting_player_are_told_nothing(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = stack.start_game(ada, bo, fog=True)
    ada.do(game, "attack", **to_attack_phase(ada, game))
    for told in (recap(cy, game), recap(cy, cy.create_game())):
        assert (told["moves"], told["lost"], told["defenders_lost"]) == ([], [], 0)
    refused(cy.get(f"/games/{ada.create_game(private=True)}/recap"), 404, "not_found")
    refused(ada.get(f"/games/{game}/recap", params={"cursor": "x"}), 400, "invalid_cursor")
