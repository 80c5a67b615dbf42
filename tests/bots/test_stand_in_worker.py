"""A stand-in through the API, the stream and the queue."""

import json

from hegemon_service.stores import seats
from tests.service.moves import DAY, sign_up
from tests.site.visits import id_of
from tests.support.players import expect
from tests.support.playing import play_turn


def turn_of_seat_2(player, game):
    return player.view(game)["players"][1]["turn"]


def test_a_leaver_is_free_to_go_while_the_worker_plays_their_seat(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = stack.start_game(ada, bo, cy, map="africa", stand_in=True, fog=True, anonymous=True)
    account = id_of(stack, bo)
    assert seats.games_of(account) == [game]
    left_at = bo.do(game, "forfeit")["game"]["version"]
    assert seats.games_of(account) == []
    assert expect(bo.act(game, "begin"), 409)["code"] == "player_out"

    stack.settle()
    assert turn_of_seat_2(ada, game) == "done"
    assert stack.metric("BotFailures") == []
    assert bo.view(game)["territories"] == {}
    later = expect(bo.get(f"/games/{game}/log?after={left_at}"))["items"]
    assert {event["type"] for event in later} == {"turn_began", "turn_ended"}
    told = [expect(ada.get(f"/games/{game}{part}")) for part in ("", "/log", "/chatter", "/recap")]
    assert "A computer plays on for Seat 2" in json.dumps(told)
    assert f'"{bo.name}"' not in json.dumps(told)

    cy.do(game, "forfeit")
    ratings = [expect(player.get("/me"))["rating"] for player in (ada, bo, cy)]
    assert ratings == [1254, 1173, 1173]


def test_it_plays_on_for_a_deleted_account_until_the_round_limit(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = stack.start_game(ada, bo, cy, map="africa", stand_in=True, round_limit=2)
    expect(bo.delete("/me", {"password": bo.password}), 204)
    stack.settle()
    assert turn_of_seat_2(ada, game) == "done"
    play_turn(ada, game)
    stack.advance(DAY)
    assert (ada.view(game)["round"], turn_of_seat_2(ada, game)) == (2, "done")
    stack.advance(DAY)
    ended = ada.view(game)
    assert (ended["status"], ended["round"]) == ("finished", 2)
    first, _, third = ((each["territories"], each["armies"]) for each in ended["players"])
    assert ended["winners"] == ([] if first == third else [1] if first > third else [3])
    assert stack.metric("BotFailures") == []
