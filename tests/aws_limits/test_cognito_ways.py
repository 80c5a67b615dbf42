"""What Cognito does behind the service's back."""

import re

import pytest

from hegemon_service.platform import backoff
from tests.support.players import expect
from tests.support.translated import resources


def mailed_code(stack):
    stack.settle()
    return re.search(r"\w{4}-\w{4}-\w{4}", stack.mail[-1].get_content())[0]


def test_a_sign_up_survives_a_retry_that_finds_its_own_user(stack):
    with stack.failing("AdminCreateUser", "UsernameExistsException", after=True) as failed:
        ada = stack.sign_up("ada")
    assert failed
    assert expect(ada.get("/me"))["name"] == "ada"


@pytest.mark.stack(parameters={"MailSender": "hegemon@example.org"})
def test_a_reset_brings_back_a_user_that_was_deleted_with_its_token(stack, monkeypatch):
    monkeypatch.setattr(backoff, "pause", stack.pass_real_time)
    with stack.calls() as calls:
        ada = stack.sign_up("ada", email="ada@example.org")
    expect(ada.post("/me/email/confirmation", {"code": mailed_code(stack)}))
    [created] = [call for call in calls if call.operation == "AdminCreateUser"]
    stack.cloud.call("cognito-idp", "AdminDeleteUser", created.params)

    expect(ada.post("/password-resets", {"name": "ada"}), 202)
    reset = {"name": "ada", "code": mailed_code(stack), "password": ada.password}
    expect(ada.post("/password-resets", reset), 204)
    ada.sign_in()
    assert expect(ada.get("/me"))["email"] == "ada@example.org"


@pytest.mark.parametrize("path", ["/me", "/games/k3v9x2m7qa"])
def test_an_id_token_is_refused_and_no_server_error(stack, monkeypatch, path):
    ada, run = stack.sign_up("ada"), stack.functions.run

    def with_id_token(function, event):
        claims = event["requestContext"]["authorizer"]["jwt"]["claims"]
        claims |= {"cognito:username": claims.pop("username"), "token_use": "id"}
        return run(function, event)

    monkeypatch.setattr(stack.functions, "run", with_id_token)
    assert "access token" in expect(ada.get(path), 401)["detail"]


def test_a_token_cannot_give_cognito_an_address_to_write_to():
    [client] = resources("AWS::Cognito::UserPoolClient").values()
    assert client["WriteAttributes"]
    assert not {"email", "phone_number"}.intersection(client["WriteAttributes"])
