import base64
import json
import os
import uuid

import pytest

from tests.contracts import refusal

PASSWORD = "only lower case"


class User:
    def __init__(self, aws):
        self.cognito, self.name = aws.client("cognito-idp"), uuid.uuid4().hex

    def call(self, operation, **params):
        pool = os.environ["USER_POOL"]
        return getattr(self.cognito, operation)(UserPoolId=pool, Username=self.name, **params)

    def create(self):
        return self.call("admin_create_user", MessageAction="SUPPRESS")["User"]

    def set_password(self, password):
        self.call("admin_set_user_password", Password=password, Permanent=True)

    def sign_in(self, password=PASSWORD):
        return self._authenticate("ADMIN_USER_PASSWORD_AUTH", USERNAME=self.name, PASSWORD=password)

    def refresh(self, token):
        return self._authenticate("REFRESH_TOKEN_AUTH", REFRESH_TOKEN=token)

    def _authenticate(self, flow, **proof):
        return self.cognito.admin_initiate_auth(
            UserPoolId=os.environ["USER_POOL"],
            ClientId=os.environ["USER_POOL_CLIENT"],
            AuthFlow=flow,
            AuthParameters=proof,
        )["AuthenticationResult"]


@pytest.fixture
def user(aws):
    made = User(aws)
    made.create()
    made.set_password(PASSWORD)
    return made


def claims_of(tokens):
    return json.loads(base64.urlsafe_b64decode(tokens["AccessToken"].split(".")[1] + "=="))


def test_an_access_token_names_its_holder_and_lasts_an_hour(user):
    tokens = user.sign_in()
    claims = claims_of(tokens)
    assert (claims["username"], claims["token_use"]) == (user.name, "access")
    assert claims["client_id"] == os.environ["USER_POOL_CLIENT"]
    assert tokens["ExpiresIn"] == claims["exp"] - claims["iat"] == 3600


def test_a_name_is_one_user(user):
    with refusal("UsernameExistsException"):
        user.create()


def test_only_the_latest_password_signs_in(user):
    user.set_password("another password")
    with refusal("NotAuthorizedException"):
        user.sign_in()
    assert claims_of(user.sign_in("another password"))["username"] == user.name


def test_the_pools_policy_refuses_a_short_password(user):
    with refusal("InvalidPasswordException"):
        user.set_password("7 signs")


def test_a_refresh_gives_a_new_access_token(aws, user):
    first = user.sign_in()
    aws.pass_time(7200)
    second = claims_of(user.refresh(first["RefreshToken"]))
    assert (second["username"], second["iat"]) == (user.name, claims_of(first)["iat"] + 7200)


@pytest.mark.moto_differs("its refresh tokens never expire")
def test_a_refresh_token_lasts_thirty_days(aws, user):
    token = user.sign_in()["RefreshToken"]
    aws.pass_time(30 * 86400 + 1)
    with refusal("NotAuthorizedException"):
        user.refresh(token)


@pytest.mark.moto_differs("it crashes with a KeyError")
def test_a_made_up_refresh_token_is_refused(user):
    with refusal("NotAuthorizedException"):
        user.refresh("made-up")


def test_signing_out_everywhere_revokes_the_refresh_tokens_so_far(user):
    token = user.sign_in()["RefreshToken"]
    user.call("admin_user_global_sign_out")
    with refusal("NotAuthorizedException"):
        user.refresh(token)
    assert claims_of(user.refresh(user.sign_in()["RefreshToken"]))["username"] == user.name


@pytest.mark.moto_differs("it crashes with an AttributeError")
def test_a_deleted_user_cannot_refresh(user):
    token = user.sign_in()["RefreshToken"]
    user.call("admin_delete_user")
    with refusal("NotAuthorizedException", "UserNotFoundException"):
        user.refresh(token)


@pytest.mark.moto_differs("it ignores the client's PreventUserExistenceErrors")
def test_an_unknown_user_looks_like_a_wrong_password(aws):
    with refusal("NotAuthorizedException"):
        User(aws).sign_in()


def test_an_unknown_user_cannot_be_changed(aws):
    nobody = User(aws)
    for operation in ("admin_delete_user", "admin_user_global_sign_out"):
        with refusal("UserNotFoundException"):
            nobody.call(operation)
    with refusal("UserNotFoundException"):
        nobody.set_password(PASSWORD)
