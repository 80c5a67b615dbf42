"""Signing out ends every earlier token and no later one, whatever the clock does."""

import pytest

from hegemon_service.accounts import sessions
from tests.service.moves import refused
from tests.site.visits import id_of, just_before_a_write_to
from tests.support.players import PASSWORD, expect

SAME_AGAIN = {"password": PASSWORD, "new_password": PASSWORD}


def tokens(stack, **proof):
    return stack.request("POST", "/tokens", json=proof or {"name": "ada", "password": PASSWORD})


@pytest.fixture
def ada(stack):
    """She has signed out once, and in again."""
    ada = stack.sign_up("ada")
    expect(ada.delete("/tokens"), 204)
    ada.sign_in()
    return ada


@pytest.mark.parametrize("step", [0, -3600])
@pytest.mark.parametrize(
    "sign_out",
    [lambda ada: ada.delete("/tokens"), lambda ada: ada.put("/me/password", SAME_AGAIN)],
    ids=["sign-out", "password"],
)
def test_earlier_tokens_end_and_later_ones_work(stack, step, sign_out):
    ada = stack.sign_up("ada")
    for _ in range(2):
        old, old_refresh = ada.token, ada.refresh_token
        stack.clock.frozen_at += step
        ada.sign_in()
        expect(sign_out(ada), 204)
        stack.clock.frozen_at += step
        ada.sign_in()
        refreshed = expect(tokens(stack, refresh_token=ada.refresh_token))["access_token"]
        expect(ada.get("/me", token=refreshed))
        refused(ada.get("/me", token=old), 401, "signed_out")
        refused(tokens(stack, refresh_token=old_refresh), 401, "signed_out")


def test_a_sign_in_with_a_password_that_is_changed_meanwhile_gets_no_token(stack, ada):
    change = {"password": PASSWORD, "new_password": "another one"}
    with just_before_a_write_to(stack, id_of(stack, ada), lambda: ada.put("/me/password", change)):
        refused(tokens(stack), 401, "signed_out")


def test_two_sign_ins_at_once_both_count(stack, ada):
    with just_before_a_write_to(stack, id_of(stack, ada), ada.sign_in):
        other = expect(tokens(stack))["access_token"]
    expect(ada.get("/me"))
    expect(ada.get("/me", token=other))


def test_past_the_most_sign_ins_the_oldest_ends(stack, ada, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_SESSIONS", 2)
    later = [expect(tokens(stack))["access_token"] for _ in range(2)]
    refused(ada.get("/me"), 401, "signed_out")
    assert [ada.get("/me", token=token).status_code for token in later] == [200, 200]


def test_a_sign_out_of_the_first_release_holds_and_locks_nobody_out(stack):
    ada = stack.sign_up("ada")
    stack.dynamodb.update_item(
        {
            "TableName": stack.template.name("SiteTable"),
            "Key": {"pk": {"S": f"account#{id_of(stack, ada)}"}, "sk": {"S": "account"}},
            "UpdateExpression": "SET signed_out_at = :ahead",
            "ExpressionAttributeValues": {":ahead": {"N": str(stack.clock.real_now() + 3600)}},
        }
    )
    refused(ada.get("/me"), 401, "signed_out")
    ada.sign_in()
    expect(ada.get("/me"))
