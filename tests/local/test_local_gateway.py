"""The gateway, the user pool, and the services whose URLs it hands out."""

import base64
import hmac
import json
import os

import pytest
from botocore.exceptions import ClientError

from hegemon_cli.local.gateway.sockets import Refused
from hegemon_cli.local.stack import MAIL_SENDER
from hegemon_cli.local.template import API_HOST
from hegemon_service.platform.aws import client

USER = {"UserPoolId": "us-east-1_Pool", "Username": "u1"}


def authenticate(flow, **given):
    return client("cognito-idp").admin_initiate_auth(
        UserPoolId=USER["UserPoolId"], ClientId="Client", AuthFlow=flow, AuthParameters=given
    )["AuthenticationResult"]


def sign_in(username="u1", password="long enough"):
    return authenticate("ADMIN_USER_PASSWORD_AUTH", USERNAME=username, PASSWORD=password)


def refresh(tokens):
    return authenticate("REFRESH_TOKEN_AUTH", REFRESH_TOKEN=tokens["RefreshToken"])


def sign_up():
    client("cognito-idp").admin_create_user(**USER)
    client("cognito-idp").admin_set_user_password(**USER, Password="long enough", Permanent=True)
    return sign_in()


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def test_the_most_specific_route_wins(toy):
    assert toy.request("GET", "/echo/private").status_code == 401
    assert toy.request("PUT", "/echo/private").json()["pathParameters"] == {"word": "private"}
    assert toy.request("GET", "/echo/a/b").json()["pathParameters"] == {"rest": "a/b"}
    missing = toy.request("PUT", "/echo/a/b")
    assert (missing.status_code, missing.json()) == (404, {"message": "Not Found"})


def test_an_event_has_payload_format_2(toy):
    event = toy.request("POST", "/echo/caf%C3%A9?a=1&a=2&b=", json="é", ip="198.51.100.7").json()
    assert event["routeKey"] == "ANY /v1/echo/{word}"
    assert event["pathParameters"] == {"word": "café"}
    assert event["queryStringParameters"] == {"a": "1,2", "b": ""}
    assert event["requestContext"]["http"]["sourceIp"] == "198.51.100.7"
    assert (json.loads(event["body"]), event["isBase64Encoded"]) == ("é", False)


@pytest.mark.parametrize("kind", ["application/octet-stream", "application/json"])
def test_a_body_that_is_not_text_comes_as_base64(toy, kind):
    event = toy.request("POST", "/echo/a", content=b"\xff", headers={"content-type": kind}).json()
    assert (event["body"], event["isBase64Encoded"]) == ("/w==", True)


def test_lambdas_limit_holds_both_ways(toy):
    assert toy.request("POST", "/echo/a", content=bytes(5_000_000)).status_code == 413
    assert toy.received("Echo") == []
    toy.scripts["Echo"] = lambda event: {"statusCode": 200, "body": "x" * 6_300_000}
    assert toy.request("GET", "/echo/a").status_code == 500


def test_claims_reach_the_function_as_text(toy):
    event = toy.request("GET", "/echo/private", token=sign_up()["AccessToken"]).json()
    claims = event["requestContext"]["authorizer"]["jwt"]["claims"]
    assert (claims["username"], claims["iat"]) == ("u1", str(toy.now))


def test_only_a_live_access_token_of_this_server_passes(make_toy):
    with make_toy():
        foreign = sign_up()["AccessToken"]
    with make_toy() as toy:
        tokens = sign_up()
        header, claims, signature = tokens["AccessToken"].split(".")
        altered = base64.urlsafe_b64decode(claims + "==").replace(b"u1", b"u2")
        guessed = hmac.digest(b"", f"{header}.{claims}".encode(), "sha256")
        unsigned = encoded(b'{"alg":"none"}')
        for token in [
            None,
            "nonsense",
            foreign,
            f"{unsigned}.{claims}.",
            f"{header}.{claims}",
            f"{header}.{encoded(altered)}.{signature}",
            f"{header}.{claims}.{encoded(guessed)}",
            tokens["RefreshToken"],
        ]:
            answer = toy.request("GET", "/echo/private", token=token)
            assert (answer.status_code, answer.json()) == (401, {"message": "Unauthorized"})
        toy.advance(86400)
        toy.pass_real_time(3599)
        assert toy.request("GET", "/echo/private", token=tokens["AccessToken"]).status_code == 200
        toy.pass_real_time(1)
        assert toy.request("GET", "/echo/private", token=tokens["AccessToken"]).status_code == 401


def test_a_wrong_password_and_an_unknown_user_look_alike(toy):
    sign_up()
    for attempt in [{"password": "not the one"}, {"username": "nobody"}]:
        with pytest.raises(ClientError, match=r"NotAuthorized.*Incorrect username or password"):
            sign_in(**attempt)


@pytest.mark.parametrize("ending", ["admin_user_global_sign_out", "admin_delete_user"])
def test_a_refresh_token_outlives_a_restart_and_so_does_its_end(make_toy, tmp_path, ending):
    with make_toy(database=tmp_path / "db"):
        tokens = sign_up()
    with make_toy(database=tmp_path / "db"):
        assert "RefreshToken" not in refresh(tokens)
        getattr(client("cognito-idp"), ending)(**USER)
    with make_toy(database=tmp_path / "db"), pytest.raises(ClientError, match="NotAuthorized"):
        refresh(tokens)


def test_a_secret_is_drawn_once_for_each_data_file(make_toy, tmp_path):
    def secret(name):
        with make_toy(database=tmp_path / name):
            return client("secretsmanager").get_secret_value(SecretId="Key")["SecretString"]

    assert secret("a") == secret("a") != secret("b")


def test_a_presigned_link_works_until_it_expires(toy):
    place = {"Bucket": "files", "Key": "a b/c.json"}
    client("s3").put_object(**place, Body=b"[1]", ContentType="application/json")
    url = client("s3").generate_presigned_url("get_object", Params=place, ExpiresIn=60)
    toy.scripts["Echo"] = lambda event: {"statusCode": 303, "headers": {"Location": url}}
    link = toy.request("GET", "/echo/a").headers["location"]
    assert link.startswith("http://localhost/")
    assert toy.request("GET", link).json() == [1]
    assert toy.request("GET", link + "x").status_code == 403
    toy.pass_real_time(86401)
    assert toy.request("GET", link).status_code == 403
    toy.expire()
    assert client("s3").list_objects_v2(Bucket="files")["KeyCount"] == 0


def test_sockets_are_admitted_written_to_and_found_gone(toy):
    def post(socket):
        api = client("apigatewaymanagementapi", "http://127.0.0.1:1")
        api.post_to_connection(ConnectionId=socket.connection.id, Data=b'{"n":1}')

    toy.scripts["Door"] = lambda e: {"statusCode": 200 if "queryStringParameters" in e else 401}
    with pytest.raises(Refused, match="401"):
        toy.connect(os.environ["TOY_SOCKET"])
    socket = toy.connect(os.environ["TOY_SOCKET"] + "?ticket=1")
    post(socket)
    socket.close()
    with pytest.raises(ClientError, match="GoneException"):
        post(socket)
    assert socket.frames == [{"n": 1}]
    assert toy.received("Door")[-1]["requestContext"]["eventType"] == "DISCONNECT"


def test_mail_links_to_this_server_and_keeps_headers_whole(toy):
    def send(subject):
        body = {"Text": {"Data": f"https://{API_HOST}/v1/x"}}
        client("sesv2").send_email(
            FromEmailAddress=MAIL_SENDER,
            Destination={"ToAddresses": ["b@example.com"]},
            Content={"Simple": {"Subject": {"Data": subject}, "Body": body}},
        )

    send("Grüße")
    with pytest.raises(ClientError, match="BadRequest"):
        send("Hello\r\nBcc: c@example.com")
    [mail] = toy.mail
    assert (mail["Subject"], mail.get_content()) == ("Grüße", "http://localhost/v1/x\n")
