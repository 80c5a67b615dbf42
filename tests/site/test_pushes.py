"""Live updates."""

import json

import pytest
from websockets.sync.client import connect

from hegemon_cli.local.gateway.sockets import Refused
from tests.service.moves import every_item, sign_up
from tests.site.visits import admin, listen, say, stored, write
from tests.support.players import expect


def heard(stack, *sockets):
    """The types of the frames that each has got since the last look."""
    stack.settle()
    types = [[frame["type"] for frame in socket.frames] for socket in sockets]
    for socket in sockets:
        socket.frames.clear()
    return types


def is_remembered(stack, socket):
    return any(socket.connection.id in item for item in stored(stack))


def test_a_ticket_is_good_once_and_for_a_minute(stack):
    ada = stack.sign_up("ada")
    used, late = (expect(ada.post("/push-tickets"))["url"] for _ in range(2))
    stack.advance(60, fire=False)
    stack.connect(used)
    for wait, url in ((0, used), (0, used.partition("?")[0]), (0, f"{late}x"), (1, late)):
        stack.advance(wait, fire=False)
        with pytest.raises(Refused, match="401"):
            stack.connect(url)


def test_a_probe_is_answered_and_no_other_frame_is(stack):
    socket = listen(stack, stack.sign_up("ada"))
    for text in ('{"type": "ping"}', '{"type": "$disconnect"}', "[]", '{"type": "probe"}'):
        socket.send(text)
    assert socket.frames == [{"type": "alive"}]


def test_a_games_players_hear_of_each_version_and_of_nothing_in_it(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = stack.start_game(ada, bo)
    stack.settle()
    sockets = [listen(stack, player) for player in (ada, bo, bo, cy)]
    sockets[0].send('{"type": "ping"}')
    sockets[1].send("not even JSON")
    version = ada.do(game, "begin")["game"]["version"]
    stack.settle()
    frame = {"type": "game", "game": game, "version": version}
    assert [socket.frames for socket in sockets] == [[frame], [frame], [frame], []]


def test_a_player_hears_of_losing_their_seat(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = ada.create_game(4)
    bo.do(game, "join")
    cy.do(game, "join")
    stack.settle()
    sockets = listen(stack, bo), listen(stack, cy)
    ada.do(game, "kick", seat=2)
    assert heard(stack, *sockets) == [["game", "message", "notification"], ["game"]]
    ada.do(game, "forfeit")
    assert heard(stack, *sockets) == [[], ["game", "message", "notification"]]


def test_talk_is_pushed_only_to_those_who_can_read_it(stack):
    ada, bo, cy, di, _ = players = sign_up(stack, 5)
    path = f"/games/{stack.start_game(ada, bo, cy, di, team_size=2)}/chatter"
    cy.put("/me/blocks/ada")
    di.patch("/me", {"chat": False})
    stack.settle()
    sockets = [listen(stack, player) for player in players]
    say(ada, path, "to the team", team=True)
    assert heard(stack, *sockets) == [["chatter"], ["chatter"], [], [], []]
    say(ada, path, "to all")
    assert heard(stack, *sockets) == [["chatter"], ["chatter"], [], ["chatter"], []]
    say(ada, "/chat", "to the site")
    assert heard(stack, *sockets) == [["chat"], ["chat"], [], [], ["chat"]]
    write(ada, ["cy", "di"])
    assert heard(stack, *sockets) == [[], [], [], ["message", "notification"], []]


def test_connections_that_closed_or_vanished_are_forgotten(stack):
    ada = stack.sign_up("ada")
    closed, vanished, alive = sockets = [listen(stack, ada) for _ in range(3)]
    closed.close()
    vanished.vanish()
    say(ada, "/chat", "while its handshake could still be under way")
    stack.settle()
    assert [is_remembered(stack, socket) for socket in sockets] == [False, True, True]
    stack.pass_real_time(11)
    say(ada, "/chat", "later")
    assert heard(stack, alive) == [["chat", "chat"]]
    assert [is_remembered(stack, socket) for socket in sockets] == [False, False, True]
    assert stack.metric("FailedPushes") == []


def test_signing_out_suspension_and_deletion_end_a_connection(stack):
    ada, bo, cy, di = sign_up(stack, 4)
    sockets = [listen(stack, player) for player in (ada, bo, cy)]
    ada.delete("/tokens")
    admin(stack, "suspension", name="bo", suspended=True)
    cy.delete("/me")
    say(di, "/chat", "anyone?")
    assert heard(stack, *sockets) == [[], [], []]
    assert all(socket.closed_by_server and not is_remembered(stack, socket) for socket in sockets)


def test_an_account_keeps_its_ten_newest_connections(stack):
    ada, bo = sign_up(stack, 2)
    oldest = listen(stack, ada)
    stack.pass_real_time(1)
    others = [listen(stack, player) for player in (ada, bo) for _ in range(10)]
    say(ada, "/chat", "hello")
    assert heard(stack, oldest, *others) == [[], *[["chat"]] * 20]
    assert oldest.closed_by_server


def test_a_failed_push_holds_up_neither_the_move_nor_the_others_and_comes_again(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo)
    stack.settle()
    sockets = listen(stack, ada), listen(stack, bo)
    with stack.calls() as calls:
        ada.do(game, "begin")
    assert [call.operation for call in calls] == ["BatchGetItem", "TransactWriteItems"]
    with stack.failing("PostToConnection"):
        assert sorted(heard(stack, *sockets)) == [[], ["game"]]
    assert stack.metric("FailedPushes") == [1]
    assert ada.view(game)["you"]["phase"] == "deploy"
    stack.advance(90)
    assert heard(stack, *sockets) == [["game"], ["game"]]


def test_over_a_real_websocket_and_catching_up_after_it(server):
    ada, bo = sign_up(server, 2)
    game = server.start_game(ada, bo)
    server.advance(0)
    with connect(expect(bo.post("/push-tickets"))["url"], proxy=None) as socket:
        socket.send('{"type": "ping"}')
        seen = ada.do(game, "begin")["game"]["version"]
        assert json.loads(socket.recv(30)) == {"type": "game", "game": game, "version": seen}
    missed = ada.do(game, "forfeit")["events"]
    assert every_item(bo, f"/games/{game}/log", after=seen) == missed
