"""Who may sign up, and what an operator does for members."""

import base64
import os
from unittest.mock import patch

import pytest

from hegemon_service.notifications import announcing
from hegemon_service.stores import exports
from tests.service.moves import DAY, every_item, refused
from tests.site.visits import admin, key, me, operator, say, stored, texts, write
from tests.support.players import PASSWORD, Player, expect, new_ip
from tests.support.push_service import subscribed

CLUB = (
    "Name,Rating\nAnna M\u00fcller,1520\nBo,1300\nO'Neil,\nanna m\u00fcller,900\nDi,high\n".encode()
)


def join(stack, name, **more):
    return stack.request("POST", "/accounts", json={"name": name, "password": PASSWORD, **more})


def visit(stack, **more):
    return stack.request("POST", "/guests", json={"secret": "0" * 32, **more})


def set_password(stack, name, code, password=PASSWORD):
    body = {"name": name, "code": code, "password": password}
    return stack.request("POST", "/password-resets", json=body)


def signed_in(stack, name, password=PASSWORD):
    player = Player(name, password, new_ip(), stack.request)
    player.sign_in()
    return player


def tasks(stack):
    return [record["task"] for record in admin(stack, "audit")["items"]]


@pytest.mark.stack(parameters={"Signup": "invite"})
def test_an_invitation_lets_in_one_member_or_one_guest(stack):
    assert expect(stack.request("GET", "/site")) == {"signup": "invite"}
    refused(join(stack, "ada"), 403, "invitation_needed")
    refused(visit(stack), 403, "invitation_needed")
    first, second, third = admin(stack, "codes", count=3, days=2, worth="invitation")["codes"]
    expect(join(stack, "ada", invitation=f" {first.upper()} "), 201)
    refused(join(stack, "bo", invitation=first), 403, "wrong_code")
    refused(join(stack, "ada", invitation=second), 409, "name_taken")
    guest = expect(visit(stack, invitation=second), 201)
    assert expect(visit(stack, invitation=second), 201)["game"] == guest["game"]
    refused(join(stack, "bo", invitation=second), 403, "wrong_code")
    [upgrade] = admin(stack, "codes", count=1, days=9)["codes"]
    refused(join(stack, "bo", invitation=upgrade), 403, "wrong_code")
    stack.advance(2 * DAY + 1, fire=False)
    refused(join(stack, "bo", invitation=third), 403, "wrong_code")
    assert "invitations" in tasks(stack)


@pytest.mark.stack(parameters={"Signup": "closed"})
def test_a_closed_site_takes_only_those_whom_an_operator_imports(stack):
    [code] = admin(stack, "codes", count=1, days=1, worth="invitation")["codes"]
    refused(join(stack, "ada", invitation=code), 403, "signup_closed")
    refused(visit(stack, invitation=code), 403, "signup_closed")
    content = base64.b64encode(b"ada").decode()
    [row] = admin(stack, "import-members", content=content, check=False)["rows"]
    expect(set_password(stack, "ada", row["code"]), 204)
    assert me(signed_in(stack, "ada"))["rating"] == 1200


def test_a_guest_from_before_the_site_closed_cannot_become_a_member(stack):
    guest = stack.play_now()
    with patch.dict(os.environ, SIGNUP="closed"):
        answer = guest.put("/me/credentials", {"name": "ada", "password": PASSWORD})
    refused(answer, 403, "signup_closed")


def test_no_code_that_an_operator_can_get_leads_into_another_s_account(stack):
    olga = operator(stack)
    [row] = expect(olga.post("/admin/imports", content=b"Chair"))["rows"]
    admin(stack, "operator", name="Chair", operator=True)
    refused(set_password(stack, "Chair", row["code"]), 403, "wrong_code")
    admin(stack, "reset-code", name="Chair")
    assert expect(olga.post("/admin/imports", content=b"Chair"))["rows"][0]["code"] is None


def test_a_club_is_imported_row_by_row_and_each_member_claims_their_account(stack, bo):
    olga = operator(stack)
    before = stored(stack)
    checked = expect(olga.post("/admin/imports?check=true", content=CLUB))["rows"]
    assert stored(stack) == before
    rows = expect(olga.post("/admin/imports", content=CLUB))["rows"]
    assert [row | {"code": None} for row in rows] == checked
    assert [(row["row"], row["name"], row["rating"], row["detail"]) for row in rows] == [
        (2, "Anna_M\u00fcller", 1520, None),
        (3, None, None, "That name, or one that looks like it, is taken."),
        (4, "ONeil", 1200, None),
        (5, None, None, "Row 2 has this name, or one that looks like it."),
        (6, None, None, "The rating \u201chigh\u201d is not a number from 100 to 10,000."),
    ]
    anna, neil = rows[0], rows[2]
    assert anna["code"].replace("-", "") not in str(stored(stack)).replace("-", "")
    assert expect(bo.get("/rankings"))["items"][0] == {
        "rank": 1,
        "name": anna["name"],
        "points": 1520,
    }
    refused(set_password(stack, anna["name"], neil["code"]), 403, "wrong_code")
    expect(set_password(stack, anna["name"], anna["code"]), 204)
    assert me(signed_in(stack, anna["name"]))["rating"] == 1520
    refused(set_password(stack, anna["name"], anna["code"]), 403, "wrong_code")

    again = expect(olga.post("/admin/imports", content=CLUB))["rows"]
    assert (again[0]["status"], again[0]["code"]) == ("refused", None)
    assert again[2] == neil | {"status": "unclaimed"}
    assert tasks(stack).count("import-member") == 2


def test_a_reset_code_works_once_for_three_days_and_only_the_newest(stack, ada):
    olga = operator(stack)

    def give():
        return expect(olga.post("/admin/players/ADA/reset-code"), 201)["code"]

    replaced, code = give(), give()
    refused(set_password(stack, "ada", replaced), 403, "wrong_code")
    expect(set_password(stack, "ada", code, "a new password"), 204)
    refused(ada.get("/me"), 401, "signed_out")
    signed_in(stack, "ada", "a new password")
    refused(set_password(stack, "ada", code), 403, "wrong_code")
    late = give()
    stack.advance(3 * DAY + 1, fire=False)
    refused(set_password(stack, "ada", late), 403, "wrong_code")
    assert tasks(stack).count("reset-code") == 3


def test_an_operator_cannot_take_over_another_and_a_guest_has_no_password(stack):
    olga, _ = operator(stack), operator(stack, "otto")
    refused(olga.post("/admin/players/otto/reset-code"), 403, "operators_only")
    refused(olga.post(f"/admin/players/{stack.play_now().name}/reset-code"), 403, "guest")
    expect(set_password(stack, "otto", admin(stack, "reset-code", name="otto")["code"]), 204)


def test_members_are_listed_and_searched_with_their_standing(stack, ada, bo):
    olga = operator(stack)
    stack.play_now()
    expect(olga.post("/admin/imports", content=b"Adam,1500"))
    admin(stack, "suspension", name="ada", suspended=True)
    everyone = every_item(olga, "/admin/players", limit=1)
    assert (everyone[0]["name"], len(everyone)) == ("Adam", 4)
    found = expect(olga.get("/admin/players?name=AD"))["items"]
    assert [(each["name"], each["suspended"], each["unclaimed"]) for each in found] == [
        ("ada", True, False),
        ("Adam", False, True),
    ]
    assert tasks(stack).count("members") == 2


def test_a_message_to_everyone_reaches_each_member_once_even_with_a_full_inbox(stack, ada, bo):
    olga, guest, browser = operator(stack), stack.play_now(), subscribed(ada)
    for _ in range(20):
        write(ada, ["bo"])
    stack.settle()
    for _ in ("first", "repeat"):
        expect(olga.post("/admin/announcements", {"text": "Friday"}, headers=key("k")), 202)
    stack.drain_streams()
    [start] = stack.take("NotifyQueue")
    with patch.object(announcing, "_IN_A_PAGE", 2):
        stack.deliver(start, start)
    stack.settle()
    assert [texts(each, "/messages").count("Friday") for each in (ada, bo, olga, guest)] == [
        1,
        1,
        1,
        0,
    ]
    assert [push["text"] for push in browser.take()] == ["A message from the site"]
    assert tasks(stack).count("announce") == 1


def test_a_player_downloads_their_own_data_and_no_secret(stack, ada, bo):
    browser, game = subscribed(ada), stack.start_game(ada, bo)
    bo.do(game, "forfeit")
    write(ada, ["bo"], "Thanks")
    write(bo, ["ada"], "Well played")
    say(ada, "/boards/ideas/threads", "More maps", title="Maps")
    expect(ada.put("/me/blocks/bo"), 204)
    stack.settle()
    data = expect(ada.get("/me/data"))
    assert (data["profile"], data["games"]) == (me(ada), [game])
    assert (data["monthly_scores"], data["blocks"]) == ({"2027-01": 27}, [{"name": "bo"}])
    written = [data[part][0]["text"] for part in ("inbox", "sent", "forum_posts")]
    assert written == ["Well played", "Thanks", "More maps"]
    assert (len(data["notifications"]), me(ada)["unread"]) == (2, 1)
    assert (data["devices"][0]["id"], browser.endpoint in str(data)) == (browser.id, False)
    with patch.object(exports, "MOST_INLINE_BYTES", 1):
        link = ada.get("/me/data").headers["Location"]
    assert stack.request("GET", link).json() == data
    assert tasks(stack).count("download-data") == 2
