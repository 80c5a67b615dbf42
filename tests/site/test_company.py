"""Suspensions and blocks at a game's table, and in the rankings."""

from functools import partial

import pytest

from tests.service.moves import every_item, refused, sign_up
from tests.site.visits import admin, id_of, just_before_a_write_to, write
from tests.support.players import expect


def suspend(stack, name, suspended=True):
    admin(stack, "suspension", name=name, suspended=suspended)


@pytest.mark.parametrize("name", ["ada", "bo"], ids=["host", "guest"])
@pytest.mark.parametrize("seats", [3, 4])
def test_a_table_is_on_hold_while_one_of_its_players_is_suspended(stack, name, seats):
    ada, bo, cy = sign_up(stack, 3)
    game = ada.create_game(seats)
    bo.do(game, "join")
    suspend(stack, name)
    assert name in refused(cy.act(game, "join"), 409, "game_on_hold")
    suspend(stack, name, False)
    cy.do(game, "join")


def test_no_bot_starts_a_game_for_a_suspended_guest_whom_the_host_can_kick(stack):
    ada, bo = sign_up(stack, 2)
    game = ada.create_game(3)
    bo.do(game, "join")
    suspend(stack, "bo")
    refused(ada.act(game, "add-bot", level="easy"), 409, "game_on_hold")
    ada.do(game, "kick", seat=2)
    ada.do(game, "add-bot", level="easy")


def test_a_suspension_that_races_the_last_join_stops_the_start(stack):
    ada, bo = sign_up(stack, 2)
    game = ada.create_game(anonymous=True)
    with just_before_a_write_to(stack, id_of(stack, ada), partial(suspend, stack, "ada")):
        assert "ada" not in refused(bo.act(game, "join"), 409, "game_on_hold")


def test_a_suspended_account_has_no_rank_until_it_is_back(stack):
    ada, bo = sign_up(stack, 2)
    bo.do(stack.start_game(ada, bo), "forfeit")

    def ranks(**params):
        return [(r["rank"], r["name"]) for r in every_item(bo, "/rankings", limit=1, **params)]

    suspend(stack, "ada")
    assert ranks() == ranks(month="2027-01") == [(1, "bo")]
    suspend(stack, "ada", False)
    assert ranks() == ranks(month="2027-01") == [(1, "ada"), (2, "bo")]


def test_a_blocked_player_cannot_sit_down_with_the_host_even_by_invitation(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = ada.create_game(3, private=True)
    invite = ada.view(game)["invite"]
    bo.do(game, "join", invite=invite)
    expect(ada.put("/me/blocks/cy"), 204)
    refused(cy.act(game, "join", invite="wrong"), 404, "not_found")
    refused(cy.act(game, "join", invite=invite), 403, "blocked")
    expect(ada.delete("/me/blocks/cy"), 204)
    cy.do(game, "join", invite=invite)


def test_a_guest_cannot_shut_others_out_of_a_table(stack):
    ada, bo, cy = sign_up(stack, 3)
    expect(bo.put("/me/blocks/cy"), 204)
    assert ada.view(stack.start_game(ada, bo, cy))["status"] == "active"


def test_a_block_does_not_tell_who_sits_in_an_anonymous_game(stack):
    ada, bo = sign_up(stack, 2)
    expect(ada.put("/me/blocks/bo"), 204)
    bo.do(ada.create_game(anonymous=True), "join")


def test_neither_a_group_message_nor_a_report_reaches_the_blocker(stack):
    ada, bo, cy = sign_up(stack, 3)
    expect(ada.put("/me/blocks/bo"), 204)
    assert write(bo, ["cy", "ada", "ADA"])["delivered"] == ["cy"]
    expect(bo.post("/reports", {"player": "ada", "reason": "hello"}), 201)
    assert every_item(ada, "/messages") == []
    assert every_item(cy, "/messages")[0]["to"] == ["cy"]
