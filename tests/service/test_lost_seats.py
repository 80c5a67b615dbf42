"""Leaving, deleting and kicking: each does what was meant, and those whom it hits are told."""

import pytest

from tests.service.moves import DAY, before_the_first_write, every_item, refused, sign_up
from tests.site.visits import admin
from tests.support.players import expect


@pytest.fixture
def table(stack):
    """Ada hosts Bo at a table of three."""
    ada, bo, cy = sign_up(stack, 3)
    game = ada.create_game(3)
    bo.do(game, "join")
    return ada, bo, cy, game


def told(player):
    return [each["text"] for each in every_item(player, "/messages") if each["from_site"]]


def test_the_guests_of_a_deleted_game_are_told_even_days_later(stack, table):
    ada, bo, _, game = table
    socket = stack.connect(expect(bo.post("/push-tickets", {}))["url"])
    ada.do(game, "forfeit")
    stack.advance(3 * DAY)
    assert {"type": "message"} in socket.frames
    assert expect(bo.get("/me"))["unread"] == 1
    assert told(bo) == [f"The host deleted game {game} (map: Classic world) before it started."]
    assert told(ada) == []


def test_so_are_they_when_the_host_deletes_their_account(table):
    ada, bo, _, _ = table
    expect(ada.delete("/me", {"password": ada.password}), 204)
    assert ["deleted" in text for text in told(bo)] == [True]


def test_everyone_is_told_of_a_waiting_game_that_is_abandoned(stack, table):
    ada, bo, _, game = table
    stack.advance(30 * DAY)
    assert told(ada) == [
        f"Your game {game} (map: Classic world) waited too long for players, and was closed."
    ]
    assert ["The host stayed away" in text for text in told(bo)] == [True]


def test_everyone_is_told_of_a_waiting_game_that_an_operator_ends(stack, table):
    ada, bo, _, game = table
    admin(stack, "end-game", game=game)
    assert (
        told(ada)
        == told(bo)
        == [f"An operator closed game {game} (map: Classic world) before it started."]
    )


def test_neither_a_full_inbox_nor_a_block_swallows_the_word_of_a_kick(stack, table):
    ada, bo, cy, game = table
    for _ in range(20):
        stack.advance(60, fire=False)
        expect(cy.post("/messages", {"to": ["bo"], "text": "Hello."}))
    assert bo.put("/me/blocks/ada").is_success
    ada.do(game, "kick", seat=2)
    assert told(bo) == [f"The host removed you from game {game} (map: Classic world)."]

    word, letter, *_ = every_item(bo, "/messages")
    refused(bo.post("/reports", {"message": word["id"], "reason": "Rude."}), 404, "not_found")
    expect(bo.delete(f"/messages/{letter['id']}"), 204)
    assert expect(cy.post("/messages", {"to": ["bo"], "text": "Hello."}))["delivered"] == ["bo"]
    expect(bo.delete(f"/messages/{word['id']}"), 204)
    assert told(bo) == []


@pytest.mark.parametrize("private", [False, True])
def test_a_kicked_player_stays_out_of_that_game(stack, private):
    ada, bo, cy = sign_up(stack, 3)
    game = ada.create_game(3, private=private)
    invite = ada.view(game).get("invite")
    bo.do(game, "join", invite=invite)
    ada.do(game, "kick", seat=2)
    for action, body in (("join", {"invite": invite}), ("forfeit", {})) * 2:
        cy.do(game, action, **body)
        refused(bo.act(game, "join", invite=invite), 403, "kicked")
    bo.do(ada.create_game(3), "join")
    ada.do(game, "forfeit")
    assert not any("kicked" in item for item in stack.items("GamesTable"))


def test_nobody_is_told_of_their_own_leaving_or_of_a_bots(table):
    ada, bo, _, game = table
    bo.do(game, "forfeit")
    ada.do(game, "add-bot", level="easy")
    ada.do(game, "kick", seat=2)
    assert told(ada) == told(bo) == []


def test_deleting_or_leaving_is_refused_once_the_game_has_started(table):
    ada, bo, cy, game = table
    refused(ada.act(game, "forfeit", started=True), 409, "not_started")
    cy.do(game, "join")
    for player in (ada, bo):
        refused(player.act(game, "forfeit", started=False), 409, "already_started")
    ada.do(game, "forfeit", started=True)
    assert bo.do(game, "forfeit")["game"]["winners"] == [3]


def test_a_bare_forfeit_that_the_start_overtakes_is_refused(stack, table):
    ada, _, cy, game = table
    with stack.hook(before_the_first_write("ForfeitFunction", lambda: cy.do(game, "join"))):
        refused(ada.act(game, "forfeit"), 409, "already_started")
    assert [each["status"] for each in ada.view(game)["players"]] == ["playing"] * 3


def test_a_kick_does_not_hit_whoever_took_the_seat_meanwhile(stack, table):
    ada, bo, cy, game = table
    seen = {"If-Match": f'"{ada.view(game)["version"]}"'}

    def change_hands():
        bo.do(game, "forfeit")
        cy.do(game, "join")

    with stack.hook(before_the_first_write("KickFunction", change_hands)):
        refused(ada.act(game, "kick", seat=2), 412, "stale_version")
    refused(ada.act(game, "kick", seen, seat=2), 412, "stale_version")
    assert cy.view(game)["you"]["seat"] == 2
