"""Computer players through the API, the stream and the queue."""

import json

import pytest

from hegemon.commands import Begin, EndTurn
from hegemon_service.games import bots, changing, play
from hegemon_service.stores import games
from tests.support.players import expect
from tests.support.playing import make_move, play_turn

BOT = 2


def against(ada, *levels, **options):
    game = ada.create_game(len(levels) + 1, "africa", **options)
    for level in levels:
        ada.do(game, "add-bot", level=level)
    return game


def turns(ada, game):
    return [player["turn"] for player in ada.view(game)["players"]]


def pass_turn(ada, game):
    """Attacks nobody, so the game cannot end by it."""
    view = ada.do(game, "begin")["game"]
    make_move(ada, view, "easy")
    ada.do(game, "end-turn")


def log(ada, game):
    return expect(ada.get(f"/games/{game}/log?limit=1000"))["items"]


def test_bots_move_from_the_queue_with_nobody_polling(stack, ada):
    game = against(ada, "hard", "easy")
    stack.settle()
    assert stack.messages("BotsQueue") == []
    assert turns(ada, game) == ["pending", "done", "done"]
    assert ada.view(game)["lock"] is None
    play_turn(ada, game)
    stack.settle()
    assert (ada.view(game)["round"], turns(ada, game)[1:]) == (2, ["done", "done"])
    assert stack.metric("BotFailures") == []


def test_whoever_meets_a_bots_lock_is_told_to_wait_a_second_not_five_minutes(stack, ada):
    game = against(ada, "easy")
    changing.change_game(games.load(game), lambda at, now: play.judged(at.game, BOT, Begin(), now))
    answer = ada.act(game, "begin")
    assert (answer.headers["retry-after"], expect(answer, 423)["seconds_left"]) == ("1", 300)


def test_a_bot_waits_for_the_lock_and_moves_when_it_lapses(stack, ada):
    game = against(ada, "easy")
    ada.do(game, "begin")
    stack.advance(300)
    assert turns(ada, game) == ["open", "pending"]
    stack.advance(1)
    assert turns(ada, game) == ["open", "done"]


def test_a_bot_moves_as_soon_as_the_lock_is_left(stack, ada):
    game = against(ada, "easy")
    ada.do(game, "enter")
    stack.settle()
    assert turns(ada, game) == ["pending", "pending"]
    ada.do(game, "leave")
    stack.settle()
    assert turns(ada, game) == ["pending", "done"]


def test_a_bot_honours_the_turn_delay(stack, ada):
    game = against(ada, "easy", turn_delay_hours=1, starting_armies=9)
    stack.settle()
    pass_turn(ada, game)
    stack.advance(3599)
    assert (ada.view(game)["round"], turns(ada, game)[1]) == (2, "pending")
    stack.advance(1)
    assert turns(ada, game)[1] == "done"


def test_a_bot_plays_the_round_that_midnight_starts(stack, ada):
    game = against(ada, "easy", turns="daily", starting_armies=9)
    stack.settle()
    stack.advance(12 * 3600)
    assert (ada.view(game)["round"], turns(ada, game)) == (2, ["pending", "done"])


def test_bots_allocate_blind_and_then_play(stack, ada):
    game = against(ada, "hard", "easy", masa=True, fog=True)
    stack.settle()
    view = ada.view(game)
    assert (view["status"], turns(ada, game)) == ("allocating", ["pending", "done", "done"])
    make_move(ada, view)
    stack.settle()
    assert (ada.view(game)["status"], turns(ada, game)[1:]) == ("active", ["done", "done"])


def crash(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize("failure", [crash, lambda *_: EndTurn()], ids=["crash", "illegal move"])
def test_a_failing_bot_ends_its_turn_and_raises_the_metric(stack, ada, monkeypatch, failure):
    monkeypatch.setattr(bots, "next_command", failure)
    game = against(ada, "hard")
    stack.settle()
    done = [event["type"] for event in log(ada, game) if event.get("seat") == BOT]
    assert done == ["joined", "turn_began", "income", "deployed", "turn_ended"]
    assert stack.metric("BotFailures") == [1]


def test_a_repeated_message_does_no_harm(stack, ada):
    game = against(ada, "hard")
    stack.drain_streams()
    [message] = stack.take("BotsQueue")
    assert not stack.deliver(message)
    once = log(ada, game)
    assert not stack.deliver(message)
    assert log(ada, game) == once
    assert turns(ada, game) == ["pending", "done"]


def test_a_lost_message_is_made_up_for_by_the_sweep(stack, ada):
    game = against(ada, "easy")
    stack.drain_streams()
    assert stack.take("BotsQueue")
    stack.advance(60)
    assert turns(ada, game) == ["pending", "done"]


def test_a_turn_that_a_worker_left_open_is_finished_by_another(stack, ada):
    game = against(ada, "hard")
    stack.drain_streams()
    [message] = stack.take("BotsQueue")
    with stack.failing("TransactWriteItems", RuntimeError(), after=True, by="BotsFunction"):
        assert stack.deliver(message)
    assert turns(ada, game) == ["pending", "open"]
    stack.advance(60)
    assert turns(ada, game) == ["pending", "done"]


def test_games_take_turns_at_the_worker(stack, ada, monkeypatch):
    monkeypatch.setattr(bots, "_SLICE_SECONDS", 0)
    first, second = against(ada, "easy"), against(ada, "easy")
    served = []
    stack.drain_streams()
    while messages := stack.take("BotsQueue"):
        for message in messages:
            served.append(json.loads(message.body)["game"])
            assert not stack.deliver(message)
        stack.drain_streams()
    assert served[:6] == [first, second] * 3
    assert turns(ada, first) == turns(ada, second) == ["pending", "done"]


def test_a_game_with_a_bot_changes_no_rating(stack, ada):
    bo = stack.sign_up("bo")
    game = ada.create_game(3, "africa")
    bo.do(game, "join")
    ada.do(game, "add-bot", level="easy")
    ada.do(game, "forfeit")
    assert bo.do(game, "forfeit")["game"]["winners"] == [3]
    stack.settle()
    for player in (ada, bo):
        me = expect(player.get("/me"))
        assert (me["rating"], me["monthly"]) == (1200, 0)
