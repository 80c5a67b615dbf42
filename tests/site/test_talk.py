"""Chat, chatter and blocks."""

from functools import partial

import pytest

from hegemon_service.platform import dynamodb
from hegemon_service.stores.chatter import notice_writes
from hegemon_service.talk import blocks
from tests.service.moves import every_item, race, refused, sign_up
from tests.site.visits import key, say, texts
from tests.support.players import expect


def test_chat_is_paged_from_the_newest(stack):
    ada, bo = sign_up(stack, 2)
    posts = [say(ada, "/chat", str(number)) for number in range(4)]
    assert every_item(bo, "/chat", limit=3) == every_item(bo, "/chat", limit=1) == posts[::-1]
    assert expect(bo.get("/chat", params={"limit": 4}))["next"] is None
    assert (posts[0]["name"], posts[0]["at"]) == ("ada", "2027-01-05T12:00:00Z")


def test_chat_can_be_switched_off(stack):
    ada, bo = sign_up(stack, 2)
    say(ada, "/chat", "hello")
    bo.patch("/me", {"chat": False})
    assert texts(bo, "/chat") == []
    refused(bo.post("/chat", {"text": "hi"}), 409, "chat_off")
    bo.patch("/me", {"chat": True})
    assert texts(bo, "/chat") == ["hello"]


@pytest.mark.parametrize("where", ["/chat", "/games/{}/chatter"])
def test_a_post_has_500_characters_and_comes_back_as_it_was_sent(stack, where):
    ada = stack.sign_up("ada")
    path = where.format(ada.create_game())
    sent = ["\U0001f3b2" * 500, "<b>x</b>\r\n#pk = :pk OR \x00\x1b[2J %s {0} \"'\\ "]
    for text in sent:
        say(ada, path, text)
    for text in ("x" * 501, "", " \n"):
        assert "text" in refused(ada.post(path, {"text": text}), 422, "invalid_request")
    assert texts(ada, path) == sent[::-1]


@pytest.mark.parametrize("where", ["/chat", "/games/{}/chatter"])
def test_a_post_sent_three_times_with_one_key_is_posted_once(stack, where):
    ada = stack.sign_up("ada")
    path = where.format(ada.create_game())
    send = partial(ada.post, path, {"text": "once"}, headers=key("k"))
    answers = [expect(answer, 201) for answer in (*race(stack, send, send), send())]
    assert answers == every_item(ada, path) * 3
    refused(ada.post(path, {"text": "twice"}, headers=key("k")), 422, "idempotency_key_reused")


def test_team_chatter_stays_with_the_team_and_leaves_no_gap_in_others_pages(stack):
    ada, bo, cy, di = sign_up(stack, 4)
    game = stack.start_game(ada, bo, cy, di, team_size=2)
    path = f"/games/{game}/chatter"
    for text in ("all 1", "team 1", "team 2", "team 3", "all 2", "team 4"):
        say(ada, path, text, team=text.startswith("team"))
    whole = ["team 4", "all 2", "team 3", "team 2", "team 1", "all 1"]
    for limit in (1, 2, 50):
        assert texts(bo, path, limit=limit) == whole
    page = expect(cy.get(path, params={"limit": 2}))
    assert ([post["text"] for post in page["items"]], page["next"]) == (["all 2", "all 1"], None)
    cy.do(game, "forfeit")
    di.do(game, "forfeit")
    assert not [text for text in texts(cy, path) if text.startswith("team")]


def test_there_is_no_team_channel_without_teams_or_before_the_start(stack):
    ada, bo = sign_up(stack, 2)
    for game in (stack.start_game(ada, bo), ada.create_game(4, team_size=2)):
        refused(ada.post(f"/games/{game}/chatter", {"text": "x", "team": True}), 409, "no_team")


def test_the_games_own_notices_stand_among_the_posts(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = stack.start_game(ada, bo, cy)
    path = f"/games/{game}/chatter"
    say(cy, path, "I give up")
    cy.do(game, "forfeit")
    say(ada, path, "bye")
    shown = [
        (p["text"], p["name"], p["seat"], p["notice"], p["mine"]) for p in every_item(cy, path)
    ]
    assert shown == [
        ("bye", "ada", 1, False, False),
        ("cy has forfeited.", None, None, True, False),
        ("I give up", "cy", 3, False, True),
    ]


def test_notices_written_twice_are_posted_once(stack):
    ada = stack.sign_up("ada")
    game = ada.create_game()
    for later in (0, 5):
        dynamodb.transact(notice_writes(game, 1, ["one", "two"], stack.now + later))
    assert texts(ada, f"/games/{game}/chatter") == ["two", "one"]


def test_whoever_has_left_a_game_reads_no_more_of_it(stack):
    ada, bo = sign_up(stack, 2)
    game = ada.create_game(3)
    bo.do(game, "join")
    say(bo, f"/games/{game}/chatter", "hello")
    ada.do(game, "kick", seat=2)
    refused(bo.get(f"/games/{game}/chatter"), 403, "not_a_player")
    [post] = every_item(ada, f"/games/{game}/chatter")
    assert (post["name"], post["seat"]) == ("bo", None)


def test_a_block_hides_a_players_posts_from_the_blocker_alone(stack):
    ada, bo, cy = sign_up(stack, 3)
    paths = ["/chat", f"/games/{stack.start_game(ada, bo, cy)}/chatter"]
    for path in paths:
        say(bo, path, "noise")
    expect(ada.put("/me/blocks/BO"), 204)
    assert [texts(player, path) for player in (ada, cy) for path in paths] == [
        *[[]] * 2,
        *[["noise"]] * 2,
    ]
    for _ in range(2):
        expect(ada.delete("/me/blocks/Bo"), 204)
    assert [texts(ada, path) for path in paths] == [["noise"]] * 2


def test_the_list_of_blocks_is_paged_and_bounded(stack, monkeypatch):
    monkeypatch.setattr(blocks, "MOST_BLOCKS", 2)
    ada, bo, *_ = sign_up(stack, 4)
    for name in ("cy", "bo", "bo"):
        expect(ada.put(f"/me/blocks/{name}"), 204)
    refused(ada.put("/me/blocks/di"), 409, "too_many_blocks")
    refused(ada.put("/me/blocks/ada"), 422, "invalid_request")
    refused(ada.put("/me/blocks/nobody"), 404, "not_found")
    assert every_item(ada, "/me/blocks", limit=1) == [{"name": "bo"}, {"name": "cy"}]
    bo.delete("/me")
    expect(ada.delete("/me/blocks/bo"), 204)
    expect(ada.put("/me/blocks/di"), 204)
