"""The way of a command: its two round trips, its conditions and its answer."""

import re

import pytest

from tests.service.moves import DAY, borders, events, pass_turn, refused, sign_up, to_attack_phase
from tests.support.players import expect


def test_a_command_answers_with_the_view_and_its_own_events(duel):
    ada, _, game = duel
    answer = ada.do(game, "begin")
    assert answer["game"] == ada.view(game)
    assert answer["events"] == [event for event in events(ada, game) if event["version"] == 3]
    assert "turn_began" in [event["type"] for event in answer["events"]]


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}])
def test_a_turn_command_is_one_read_and_one_transaction(stack, duel, headers):
    ada, _, game = duel
    attack = to_attack_phase(ada, game)
    with stack.calls() as calls:
        ada.do(game, "attack", headers=headers, **attack)
    assert [call.operation for call in calls] == ["BatchGetItem", "TransactWriteItems"]
    assert all(table["ConsistentRead"] for table in calls[0].params["RequestItems"].values())


def test_a_path_is_one_commit_and_a_repeat_fights_nothing(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, starting_armies=1, ties="bloodlust")
    for _ in range(5):
        stack.advance(DAY, fire=False)
        view = ada.view(game)
    view, links = ada.do(game, "begin")["game"], borders(ada, view)
    mine = set(view["you"]["deploy_targets"])
    source, target, further = next(
        (a, b, c) for a in mine for b in links[a] for c in links[b] if not {b, c} & mine
    )
    view = ada.do(game, "deploy", placements={source: view["you"]["to_deploy"]})["game"]
    attack = {"from": source, "to": target, "massive": True}
    refused(ada.act(game, "attack", **attack, then=[further, target]), 422, "invalid_value")
    assert "then" in expect(ada.act(game, "attack", **attack, then=[further] * 51), 422)["detail"]
    attack |= {"then": [further], "headers": {"Idempotency-Key": "k"}}
    answer = ada.do(game, "attack", **attack)
    assert [e["to"] for e in answer["events"] if e["type"] == "battle"] == [target, further]
    assert answer["game"]["version"] == view["version"] + 1
    assert ada.do(game, "attack", **attack) == answer


def test_an_ordinary_command_changes_no_index_key(stack, duel):
    ada, _, game = duel
    keys = ("due_shard", "due_at", "listing", "created_at")
    [before] = stack.items("GamesTable")
    stack.advance(100, fire=False)
    pass_turn(ada, game)
    [after] = stack.items("GamesTable")
    assert [after.get(key) for key in keys] == [before.get(key) for key in keys]
    assert after["version"] == {"N": "5"}


def test_the_lock_refuses_with_its_holder_and_the_time_left(stack, duel):
    ada, bo, game = duel
    ada.do(game, "begin")
    stack.advance(100, fire=False)
    answer = bo.act(game, "begin")
    refused(answer, 423, "game_locked")
    assert answer.headers["retry-after"] == "200"
    assert (answer.json()["seat"], answer.json()["seconds_left"]) == (1, 200)
    stack.advance(200, fire=False)
    refused(bo.act(game, "begin"), 423, "game_locked")
    stack.advance(1, fire=False)
    assert bo.do(game, "begin")["game"]["lock"]["seat"] == 2


def test_the_table_itself_holds_the_lock(stack, duel, monkeypatch, no_pauses):
    ada, bo, game = duel
    ada.do(game, "enter")
    monkeypatch.setattr("hegemon.time_control.locks.obstacle", lambda *_: None)
    refused(bo.act(game, "begin"), 409, "contended")
    assert ada.view(game)["lock"]["seat"] == 1


def test_a_lock_held_for_an_hour_can_be_taken(stack, duel):
    ada, bo, game = duel
    for _ in range(12):
        ada.do(game, "enter")
        stack.advance(300, fire=False)
        ada.do(game, "leave")
    ada.do(game, "enter")
    assert bo.do(game, "begin")["game"]["lock"]["seat"] == 2


def test_the_lock_blocks_neither_votes_nor_forfeits(duel):
    ada, bo, game = duel
    ada.do(game, "begin")
    bo.do(game, "vote", motion="draw")
    assert bo.do(game, "forfeit")["game"]["winners"] == [1]


def test_if_match_takes_a_version_or_an_etag(duel):
    ada, _, game = duel
    etag = ada.get(f"/games/{game}").headers["etag"]
    assert re.fullmatch(r'"2\.[0-9a-f]+"', etag)
    refused(ada.act(game, "enter", headers={"If-Match": '"1"'}), 412, "stale_version")
    refused(ada.act(game, "enter", headers={"If-Match": "soon"}), 400, "invalid_header")
    ada.do(game, "enter", headers={"If-Match": etag})
    refused(ada.act(game, "leave", headers={"If-Match": etag}), 412, "stale_version")
    ada.do(game, "leave", headers={"If-Match": '"3"'})
    ada.do(game, "enter", headers={"If-Match": "*"})


def test_the_etag_ignores_the_time_but_not_a_lapsed_lock(stack, duel):
    ada, _, game = duel
    held = {"If-None-Match": ada.act(game, "enter").headers["etag"]}
    stack.advance(300, fire=False)
    unchanged = ada.get(f"/games/{game}", headers=held)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert unchanged.headers["etag"] == held["If-None-Match"]
    stack.advance(1, fire=False)
    view = expect(ada.get(f"/games/{game}", headers=held))
    assert (view["version"], view["lock"]) == (3, None)


def test_a_command_meant_for_a_round_that_is_over_is_refused(stack, duel):
    ada, _, game = duel
    stack.advance(DAY, fire=False)
    refused(ada.act(game, "begin", round=1), 409, "stale_round")
    assert ada.do(game, "begin", round=2)["game"]["round"] == 2


def test_a_spectator_reads_but_does_not_move(stack, duel):
    cy = stack.sign_up("cy")
    assert cy.view(duel.game)["you"] is None
    refused(cy.act(duel.game, "begin"), 403, "not_a_player")


def test_a_refusal_writes_nothing(stack, duel):
    ada, _, game = duel
    before = [stack.items(table) for table in ("GamesTable", "LogTable", "SiteTable")]
    refused(ada.act(game, "end-turn", headers={"Idempotency-Key": "k"}), 409, "wrong_phase")
    assert [stack.items(table) for table in ("GamesTable", "LogTable", "SiteTable")] == before


def test_cards_characters_and_fortifying_work_through_the_api(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, characters=["hero"], airlift=True, cards="type1")
    source = to_attack_phase(ada, game)["from"]
    ada.do(game, "end-attack")
    you = ada.do(game, "recruit", kind="hero", territory=source)["game"]["you"]
    target = next(land for land in you["airlift_targets"] if land != source)
    view = ada.do(game, "fortify", from_=source, to=target, armies=1, characters=["hero"])["game"]
    assert view["territories"][target] == {
        "owner": 1,
        "armies": 4,
        "characters": [{"kind": "hero", "seat": 1}],
    }
    ada.do(game, "end-turn")
    bo.do(game, "begin")
    refused(bo.act(game, "trade", cards=[0, 1, 2]), 409, "card_not_held")


def test_everything_stored_has_a_format_number(stack, duel):
    duel.ada.do(duel.game, "begin", headers={"Idempotency-Key": "k"})
    duel.bo.do(duel.game, "forfeit")
    for table in ("GamesTable", "LogTable", "SiteTable"):
        assert {item["format"]["N"] for item in stack.items(table)} == {"1"}
