"""Reports, and what operators do about them and about stuck games."""

import pytest

from hegemon_service.platform import dynamodb
from hegemon_service.stores.games import GAME
from tests.service.moves import every_item, refused, sign_up
from tests.site.visits import admin, key, me, operator, say, stored, texts, write
from tests.support.players import expect


def report(reporter, **subject):
    return reporter.post("/reports", {"reason": "rude", **subject})


def test_a_report_keeps_the_text_after_it_is_deleted(stack):
    (ada, bo), olga = sign_up(stack, 2), operator(stack)
    game = stack.start_game(ada, bo)
    write(bo, ["ada"], "in private")
    [message] = every_item(ada, "/messages")
    post, chatter = say(bo, "/chat", "in public"), say(bo, f"/games/{game}/chatter", "in a game")
    for subject in (
        {"player": "BO"},
        {"message": message["id"]},
        {"chat": post["id"]},
        {"chatter": chatter["id"], "game": game},
    ):
        expect(report(ada, **subject), 201)
    ada.delete(f"/messages/{message['id']}")
    expect(olga.delete(f"/admin/chat/{post['id']}"), 204)
    assert texts(ada, "/chat") == []

    reports = every_item(olga, "/admin/reports", limit=3)
    assert reports == admin(stack, "reports")["items"]
    assert [each["text"] for each in reports] == ["in a game", "in public", "in private", None]
    assert {(each["reporter"], each["player"]) for each in reports} == {("ada", "bo")}
    expect(olga.delete(f"/admin/reports/{reports[0]['id']}"), 204)
    admin(stack, "close-report", report=reports[1]["id"])
    refused(olga.delete(f"/admin/reports/{reports[0]['id']}"), 404, "not_found")
    assert every_item(olga, "/admin/reports") == reports[2:]


def test_nobody_reports_what_they_cannot_read(stack):
    ada, bo, cy, di, ed = sign_up(stack, 5)
    game = stack.start_game(ada, bo, cy, di, team_size=2)
    post = {"chatter": say(ada, f"/games/{game}/chatter", "ours", team=True)["id"], "game": game}
    write(ada, ["bo"])
    for outsider in (cy, ed):
        refused(report(outsider, **post), 404, "not_found")
        refused(report(outsider, message=every_item(bo, "/messages")[0]["id"]), 404, "not_found")
    expect(report(bo, **post), 201)


def test_a_repeat_files_no_second_report_and_issues_no_more_codes(stack):
    olga = operator(stack)
    for path, body in (
        ("/reports", {"player": "olga", "reason": "x"}),
        ("/admin/upgrade-codes", {"count": 50}),
    ):
        first = expect(olga.post(path, body, headers=key(path)), 201)
        assert expect(olga.post(path, body, headers=key(path)), 201) == first
    assert len(set(first["codes"])) == 50 == sum("upgrade#" in item for item in stored(stack))
    assert len(every_item(olga, "/admin/reports")) == 1


def test_each_change_over_http_is_on_record(stack):
    ada, olga = stack.sign_up("ada"), operator(stack)
    assert expect(ada.get("/motd")) == {"text": ""}
    expect(olga.put("/admin/motd", {"text": "Welcome"}))
    assert expect(ada.get("/motd")) == {"text": "Welcome"}
    expect(olga.put("/admin/players/ADA/tier", {"tier": "free"}))
    assert me(ada)["tier"] == "free"
    [code] = expect(olga.post("/admin/upgrade-codes"), 201)["codes"]
    assert expect(ada.post("/me/upgrade", {"code": code}))["tier"] == "premium"
    assert expect(olga.put("/admin/players/ada/suspension", {"suspended": True}))["suspended"]
    refused(ada.get("/me"), 403, "suspended")
    assert [(r["by"], r["task"], r["details"]) for r in every_item(olga, "/admin/audit")] == [
        ("olga", "suspension", {"name": "ada", "suspended": True}),
        ("olga", "codes", {"count": 1, "days": 90}),
        ("olga", "tier", {"name": "ada", "tier": "free"}),
        ("olga", "motd", {"text": "Welcome"}),
        ("root", "operator", {"name": "olga", "operator": True}),
    ]
    admin(stack, "operator", name="olga", operator=False)
    refused(olga.get("/admin/audit"), 403, "operators_only")


def test_an_operator_ends_a_game_with_no_winner_and_no_points(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, fog=True)
    seen = admin(stack, "game", game=game)
    assert (seen["stored"]["status"], seen["stored"]["due_at"]) == (
        "active",
        "2027-01-05T21:00:00Z",
    )
    assert [player["armies"] for player in seen["game"]["players"]] == [None, None]
    assert admin(stack, "end-game", game=game)["status"] == ada.view(game)["status"] == "abandoned"
    assert (me(ada)["rating"], every_item(ada, "/me/games")[0]["standing"]) == (1200, "out")
    again = {"task": "end-game", "by": "root", "arguments": {"game": game}}
    assert stack.invoke("AdminFunction", again)["refused"]["code"] == "game_over"


def test_a_game_whose_rules_fail_on_its_deadline_can_be_ended(stack, monkeypatch):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo)
    monkeypatch.setattr("hegemon.turn_modes.rounds.expire", lambda *_: 1 / 0)
    stack.advance(86400)
    assert (stack.metric("FailingGames"), ada.get(f"/games/{game}").status_code) == ([1], 500)
    assert admin(stack, "end-game", game=game)["status"] == ada.view(game)["status"] == "abandoned"


def test_a_game_whose_state_is_damaged_can_be_looked_at_and_ended(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo)
    board = ada.do(game, "begin")["game"]["territories"]
    dynamodb.run(dynamodb.update(GAME, {"id": game}, "SET #state = :junk", junk=b"junk"))
    seen = admin(stack, "game", game=game)
    assert (seen["stored"]["version"], "cannot be read" in seen["game"]) == (3, True)
    assert admin(stack, "end-game", game=game)["version"] == 4
    for shown in (ada.view(game), expect(bo.get(f"/games/{game}?version=4"))):
        assert (shown["status"], shown["territories"]) == ("abandoned", board)


@pytest.mark.parametrize(
    ("task", "arguments", "cause"),
    [
        ("tier", {"name": "ada", "tier": "gold"}, "tier"),
        ("tier", {"name": "nobody", "tier": "free"}, "No player"),
        ("codes", {"count": 51, "days": 1}, "count"),
        ("suspension", {"name": "ada", "suspended": "no"}, "suspended"),
        ("motd", {"text": "x", "by": "someone else"}, "by"),
        ("reports", {"cursor": "junk"}, "cursor"),
        ("audit", {"limit": 0}, "limit"),
        ("game", {"game": "nosuchgame"}, "no such game"),
        ("remove-post", {"post": "nosuchpost"}, "No post"),
        ("explode", {}, "no such task"),
    ],
)
def test_a_refused_task_names_its_cause_and_is_on_record(stack, task, arguments, cause):
    answer = stack.invoke("AdminFunction", {"task": task, "by": "root", "arguments": arguments})
    assert cause in answer["refused"]["detail"]
    [record] = admin(stack, "audit")["items"]
    assert (record["task"], record["details"]) == (task, {"refused": answer["refused"]["code"]})
