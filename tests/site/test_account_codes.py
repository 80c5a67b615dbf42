"""Mail addresses, passwords and upgrades: all that takes a code."""

import json
from functools import partial

import pytest

from tests.production.samples import sample
from tests.service.moves import DAY, HOUR, race, refused, sign_up, statuses
from tests.site.visits import admin, id_of, key, mailed_code, me, new_mail, with_address
from tests.support.players import PASSWORD, expect

NEW = "a new password"
WRONG = "0000-0000-0000"


def ask_for_reset(stack, name):
    return stack.request("POST", "/password-resets", json={"name": name})


def reset(stack, code, name="ada"):
    body = {"name": name, "code": code, "password": NEW}
    return stack.request("POST", "/password-resets", json=body)


def confirm(player, code):
    return player.post("/me/email/confirmation", {"code": code})


def assert_has_new_password(stack, player):
    refused(player.get("/me"), 401, "signed_out")
    stack.pass_real_time(1)
    refused(player.post("/tokens", {"refresh_token": player.refresh_token}), 401, "signed_out")
    old = {"name": player.name, "password": PASSWORD}
    refused(player.post("/tokens", old), 401, "wrong_credentials")
    player.password = NEW
    player.sign_in()
    expect(player.get("/me"))


def test_changing_a_password_takes_the_old_one_and_signs_out(stack):
    ada = stack.sign_up("ada")
    guess = {"password": "a guess", "new_password": NEW}
    refused(ada.put("/me/password", guess), 403, "wrong_password")
    expect(ada.put("/me/password", {"password": PASSWORD, "new_password": NEW}), 204)
    assert_has_new_password(stack, ada)


def test_a_reset_code_works_once_however_it_is_typed(stack):
    ada = with_address(stack, "ada")
    expect(ask_for_reset(stack, "ADA"), 202)
    code = mailed_code(stack)
    expect(ada.get("/me"))
    expect(reset(stack, f" {code.upper().replace('-', '')}\n"), 204)
    assert_has_new_password(stack, ada)
    refused(reset(stack, code), 403, "wrong_code")


def test_a_reset_does_not_tell_whether_a_name_has_an_address(stack):
    with_address(stack, "ada")
    stack.sign_up("bo")
    stack.sign_up("cy", email="unconfirmed@example.org")
    new_mail(stack)
    seen = []
    for name in ("ada", "bo", "cy"):
        with stack.calls() as calls:
            asked = ask_for_reset(stack, name)
        stack.settle()
        work = [call.operation for call in calls]
        seen.append((asked.status_code, asked.text, work, reset(stack, WRONG, name).text))
    assert seen[0] == seen[1] == seen[2]
    assert [mail["To"] for mail in new_mail(stack)] == ["ada@example.org"]
    expect(ask_for_reset(stack, "nobody"), 202)
    assert reset(stack, WRONG, "nobody").text == seen[0][3]


@pytest.mark.parametrize(("guesses", "status"), [(4, 204), (5, 403)])
def test_a_code_bears_five_guesses(stack, guesses, status):
    with_address(stack, "ada")
    ask_for_reset(stack, "ada")
    code = mailed_code(stack)
    for _ in range(guesses):
        refused(reset(stack, WRONG), 403, "wrong_code")
    expect(reset(stack, code), status)


def test_a_reset_code_ends_with_its_hour_five_newer_codes_or_its_address(stack):
    ada = with_address(stack, "ada")

    def ask_five_times_more():
        for _ in range(5):
            stack.invoke("MailFunction", {"Records": [reset_order]})
        stack.mail.clear()

    body = json.dumps({"account": id_of(stack, ada), "code": "reset"})
    reset_order = sample("MailFunction")["Records"][0] | {"body": body}
    for ending in (
        partial(stack.advance, HOUR + 1, fire=False),
        ask_five_times_more,
        partial(ada.delete, "/me/email"),
    ):
        ask_for_reset(stack, "ada")
        code = mailed_code(stack)
        ending()
        refused(reset(stack, code), 403, "wrong_code")
    assert (me(ada)["email"], me(ada)["email_confirmed"]) == (None, False)


def test_a_code_confirms_only_the_address_that_it_went_to(stack):
    ada = stack.sign_up("ada", email="mine@example.org")
    first = mailed_code(stack)
    refused(reset(stack, first), 403, "wrong_code")
    change = {"email": "theirs@example.org", "password": PASSWORD}
    refused(ada.put("/me/email", change | {"password": "a guess"}), 403, "wrong_password")
    expect(ada.put("/me/email", change), 202)
    refused(confirm(ada, first), 403, "wrong_code")
    second = mailed_code(stack)
    assert expect(confirm(ada, second)) == expect(confirm(ada, second)) == me(ada)
    assert (me(ada)["email"], me(ada)["email_confirmed"]) == ("theirs@example.org", True)


def test_an_address_that_could_add_a_header_or_a_recipient_is_refused(stack):
    for address in (
        "a@example.org\r\nBcc: b@example.org",
        "a@example.org\n",
        "a@example.org,b@example.org",
        "A <a@example.org>",
        "=?utf-8?q?a?=@example.org",
        "a@example",
        "a" * 250 + "@example.org",
    ):
        body = {"name": "ada", "password": PASSWORD, "email": address}
        assert "email" in refused(
            stack.request("POST", "/accounts", json=body), 422, "invalid_request"
        )


def test_a_sign_up_stands_though_its_code_cannot_be_queued(stack):
    with stack.failing("SendMessageBatch") as failed:
        ada = stack.sign_up("ada", email="ada@example.org")
    assert failed
    assert me(ada)["email"] == "ada@example.org"


@pytest.mark.stack(parameters={"MailSender": ""})
def test_a_site_without_a_sender_says_so(stack):
    ada = stack.sign_up("ada", email="ada@example.org")
    change = {"email": "ada@example.org", "password": PASSWORD}
    refused(ada.put("/me/email", change), 409, "mail_off")
    assert new_mail(stack) == []


@pytest.mark.stack(tier="free")
def test_of_three_who_redeem_one_code_one_is_upgraded(stack):
    players = sign_up(stack, 3)
    [code] = admin(stack, "codes", count=1, days=1)["codes"]
    answers = race(stack, *[partial(p.post, "/me/upgrade", {"code": code}) for p in players])
    assert statuses(answers) == [200, 403, 403]
    assert [me(p)["tier"] == "premium" for p in players] == [a.is_success for a in answers]


@pytest.mark.stack(tier="free")
def test_an_upgrade_code_is_not_wasted_and_does_expire(stack):
    ada, bo, cy = sign_up(stack, 3)
    one, two, three = admin(stack, "codes", count=3, days=1)["codes"]
    for _ in range(2):
        assert expect(ada.post("/me/upgrade", {"code": one}, headers=key("k")))["tier"] == "premium"
    refused(ada.post("/me/upgrade", {"code": two}), 409, "already_premium")
    expect(bo.post("/me/upgrade", {"code": two}))
    stack.advance(DAY + 1, fire=False)
    refused(cy.post("/me/upgrade", {"code": three}), 403, "wrong_code")
