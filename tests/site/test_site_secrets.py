"""What must not get out: who sits in an anonymous game, and passwords, tokens and addresses."""

import base64
import json
import zlib
from contextlib import suppress

import pytest

from hegemon_service.stores import packing
from tests.service.moves import HOUR, every_item, sign_up
from tests.site.visits import (
    ALL_MAIL,
    admin,
    key,
    listen,
    mailed_code,
    new_mail,
    operator,
    say,
    texts,
    with_address,
)
from tests.support.players import PASSWORD, expect


def test_an_anonymous_game_names_nobody_until_it_is_over(stack):
    ada, xavier, yvonne = (with_address(stack, n, ALL_MAIL) for n in ("ada", "xavier", "yvonne"))
    admin(stack, "operator", name="ada", operator=True)
    socket = listen(stack, ada)

    def public():
        paths = ["/players/xavier", "/players/yvonne", "/rankings", "/rankings?month=2027-01"]
        return [expect(ada.get(path)) for path in paths]

    before = public()
    game = stack.start_game(ada, xavier, yvonne, anonymous=True, cutthroat=True)
    path = f"/games/{game}/chatter"
    post = say(xavier, path, "guess who")
    yvonne.do(game, "forfeit")
    filed = expect(
        ada.post("/reports", {"reason": "rude", "chatter": post["id"], "game": game}), 201
    )
    stack.advance(10 * HOUR)
    mail = [each.as_string() for each in new_mail(stack) if each["To"] == "ada@example.org"]
    chatter, reports = every_item(ada, path), every_item(ada, "/admin/reports")

    assert (len(mail), len(chatter), len(reports)) == (2, 2, 1)
    assert {frame["type"] for frame in socket.frames} == {"game", "chatter", "notification"}
    seen = json.dumps([mail, chatter, reports, filed, socket.frames, every_item(ada, "/me/games")])
    for other in ("xavier", "yvonne"):
        assert other not in seen
        assert admin(stack, "account", name=other)["id"] not in seen
        assert other not in json.dumps(admin(stack, "game", game=game))
    assert public() == before
    assert (chatter[1]["seat"], post["name"]) == (2, "xavier")
    assert every_item(operator(stack), "/admin/reports")[0]["player"] == "xavier"

    xavier.do(game, "forfeit")
    assert every_item(ada, path)[-1]["name"] == "xavier"
    assert public() != before


def test_a_block_does_not_show_which_seat_is_whose(stack):
    ada, bo = sign_up(stack, 2)
    path = f"/games/{stack.start_game(ada, bo, anonymous=True)}/chatter"
    ada.put("/me/blocks/bo")
    stack.settle()
    socket = listen(stack, ada)
    say(bo, path, "still here")
    stack.settle()
    assert (texts(ada, path), len(socket.frames)) == (["still here"], 1)


def test_a_post_from_before_the_shuffle_does_not_show_where_its_author_went(stack):
    ada, bo = sign_up(stack, 2)
    game = ada.create_game(2, anonymous=True, random_start=True)
    say(ada, f"/games/{game}/chatter", "I made this game")
    bo.do(game, "join")
    say(ada, f"/games/{game}/chatter", "good luck")
    seats = [post["seat"] for post in every_item(bo, f"/games/{game}/chatter")]
    assert seats == [ada.view(game)["you"]["seat"], None]


def unpacked(value):
    """An item as text, with its compressed attributes opened."""
    if isinstance(value, dict) and "B" in value:
        packed = value["B"] if isinstance(value["B"], bytes) else base64.b64decode(value["B"])
        with suppress(zlib.error, ValueError):  # a hash is bytes too
            return repr(packing.unpack(packed))
    return " ".join(map(unpacked, value.values())) if isinstance(value, dict) else repr(value)


@pytest.mark.stack(tier="free")
def test_no_answer_log_line_message_or_item_holds_a_secret(stack):
    answers, new = [], "another good password"
    with stack.calls() as calls:
        olga = operator(stack)
        ada = stack.sign_up("ada", ip="2001:db8:77::5", email="ada@example.org")
        confirmation = mailed_code(stack)
        codes = expect(olga.post("/admin/upgrade-codes", {"count": 2}, headers=key("k")), 201)
        ticket = expect(ada.post("/push-tickets"))["url"].rpartition("=")[2]
        answers += [
            ada.post("/me/email/confirmation", {"code": confirmation}, headers=key("a")),
            ada.post("/me/upgrade", {"code": codes["codes"][0]}, headers=key("b")),
            ada.post("/games", {"seats": 3}, headers=key("c")),
            ada.post("/password-resets", {"name": "ada"}),
            ada.post("/tokens", {"name": "ada", "password": new}),
            ada.post("/tokens", {"name": "ada", "refresh_token": ada.refresh_token}),
            ada.post("/accounts", {"name": "ada", "password": [PASSWORD]}),
            ada.post("/accounts", content=f'{{"password": "{PASSWORD}'),
        ]
        reset = mailed_code(stack)
        change = {"password": PASSWORD, "new_password": new}
        with stack.failing("AdminSetUserPassword", "AccessDeniedException"):
            answers.append(ada.put("/me/password", change))
        answers += [ada.put("/me/password", change, headers=key("d")), olga.get("/admin/audit")]
    statuses = [200, 200, 201, 202, 401, 422, 422, 400, 500, 204, 200]
    assert [answer.status_code for answer in answers] == statuses

    tables = ("GamesTable", "LogTable", "SiteTable", "TalkTable")
    places = {
        "answers": [f"{answer.headers} {answer.text}" for answer in answers],
        "logs": stack.output,
        "queues": [call.params for call in calls if call.service == "sqs"],
        "items": [unpacked(item) for table in tables for item in stack.items(table)],
    }
    typed = [confirmation, reset, *codes["codes"]]
    secrets = [PASSWORD, new, ada.token, ada.refresh_token, ticket, "2001:db8:77", olga.ip]
    for place, content in places.items():
        assert content
        for secret in (*secrets, *typed, *(code.replace("-", "") for code in typed)):
            assert secret not in str(content), place
    assert "commitment" in str(places["items"])  # so the receipts were opened


def test_what_players_write_stays_out_of_logs_queues_and_expressions(stack):
    ada, bo = sign_up(stack, 2)
    text = 'needle\n{"level": "ERROR"}'
    with stack.calls() as calls:
        say(ada, "/chat", text)
        say(ada, f"/games/{stack.start_game(ada, bo)}/chatter", text)
        expect(ada.post("/messages", {"to": ["bo", text], "text": text}))
        expect(ada.patch("/me", {"about": text}))
        expect(ada.post("/reports", {"player": "bo", "reason": text}), 201)
        stack.settle()
    assert "needle" not in str(stack.output)
    assert "needle" not in str([call.params for call in calls if call.service == "sqs"])

    def expressions(value):
        if isinstance(value, dict):
            yield from (each for name, each in value.items() if name.endswith("Expression"))
        if isinstance(value, dict | list):
            for member in value.values() if isinstance(value, dict) else value:
                yield from expressions(member)

    used = list(expressions([call.params for call in calls]))
    assert any("#about = :about" in each for each in used)
    assert "needle" not in str(used)
