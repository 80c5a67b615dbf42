"""The real server, over real sockets. One process serves the whole module."""

import json
import select
import socket

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from hegemon_cli.local.admin_client import invoke_admin
from hegemon_cli.local.data_folder import DataFolder
from hegemon_cli.local.gateway.messages import Request
from hegemon_cli.local.server import controls
from tests.support.players import expect
from tests.support.playing import play_turn
from tests.support.server import Server, wait_for


@pytest.fixture(scope="module")
def trap():
    """A port of our own, to which every AWS setting of the server's user points."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture(scope="module")
def server(tmp_path_factory, trap):
    folder, url = tmp_path_factory.mktemp("http"), f"http://127.0.0.1:{trap.getsockname()[1]}"
    (folder / "config").write_text("[default]\nparameter_validation = this file is broken\n[")
    urls = "AWS_ENDPOINT_URL AWS_ENDPOINT_URL_DYNAMODB AWS_EC2_METADATA_SERVICE_ENDPOINT"
    urls += " AWS_CONTAINER_CREDENTIALS_FULL_URI http_proxy https_proxy"
    environment = {
        **dict.fromkeys(urls.split(), url),
        "AWS_PROFILE": "production",
        "AWS_CONFIG_FILE": str(folder / "config"),
        "AWS_DEFAULTS_MODE": "auto",
        "AWS_EC2_METADATA_DISABLED": "false",
    }
    arguments = ["--dev", "--trusted-proxy", "127.0.0.1"]
    with Server(folder / "data", *arguments, environment=environment) as running:
        yield running
    assert select.select([trap], [], [], 0)[0] == [], "the server followed the user's AWS settings"


@pytest.fixture(scope="module")
def players(server):
    return server.sign_up("ada"), server.sign_up("bo")


def test_a_whole_game(server, players):
    game = server.start_game(*players, starting_armies=1)
    views = (
        play_turn(player, game, level)
        for _ in range(100)
        for player, level in zip(players, ["hard", "easy"], strict=True)
    )
    end = next(view for view in views if view["status"] == "finished")
    [winner] = end["winners"]
    assert {territory["owner"] for territory in end["territories"].values()} == {winner}
    assert expect(players[winner - 1].get("/me"))["wins"] == 1


def test_the_clock_starts_a_round_with_nobody_asking(server, players):
    game = server.start_game(*players, turns="daily")
    deadline = players[0].view(game)["deadline"]
    assert server.advance(86400)["now"] >= deadline
    log = (server.data / "functions.log").read_text()
    assert '"Rollovers"' in log
    assert players[0].view(game)["round"] == 2


def test_the_clock_takes_a_fraction_of_a_second_for_a_whole_one(stack):
    before = stack.now
    request = Request("POST", "/_dev/clock", body=b'{"advance_seconds": 300.25}')
    assert (controls.move_clock(stack, request).status, stack.now - before) == (200, 301)


@pytest.mark.parametrize("body", [{}, [], {"advance_seconds": -1}, {"advance_seconds": 10**12}])
def test_the_clock_moves_only_forward_and_within_the_calendar(server, body):
    assert (
        "advance_seconds" in expect(server.request("POST", "/_dev/clock", json=body), 422)["detail"]
    )


@pytest.mark.parametrize(
    ("header", "status"),
    [({"origin": "https://elsewhere.example"}, 403), ({"x-forwarded-for": "203.0.113.9"}, 404)],
)
def test_the_clock_is_not_for_other_sites_or_for_those_behind_the_proxy(server, header, status):
    body = {"advance_seconds": 0}
    assert server.request("POST", "/_dev/clock", json=body, headers=header).status_code == status


def test_a_bot_moves_with_nobody_polling_and_the_socket_says_so(server, players):
    ada = players[0]
    game = ada.create_game()
    with connect(expect(ada.post("/push-tickets"))["url"], proxy=None) as websocket:
        websocket.send('{"type": "ping"}')
        started = ada.do(game, "add-bot", level="easy")["game"]["version"]
        frames = (json.loads(websocket.recv(30)) for _ in range(1000))
        frame = next(f for f in frames if f.get("game") == game and f.get("version", 0) > started)
    assert frame["type"] == "game"


def test_a_ticket_is_good_once_and_a_frame_has_a_limit(players):
    url = expect(players[1].post("/push-tickets"))["url"]
    with connect(url, proxy=None) as websocket:
        with pytest.raises(InvalidStatus, match="401"):
            connect(url, proxy=None)
        websocket.send("x" * 33_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            list(websocket)


def test_urls_are_right_behind_a_tls_proxy(players):
    headers = {"host": "war.example:8443", "x-forwarded-proto": "https"}
    url = expect(players[0].post("/push-tickets", headers=headers))["url"]
    assert url.startswith("wss://war.example:8443/_socket/")


def test_browsers_on_any_origin_may_call(server):
    origin = {"origin": "https://elsewhere.example"}
    asking = {**origin, "access-control-request-method": "POST"}
    preflight = server.request("OPTIONS", "/games", headers=asking)
    assert (preflight.status_code, preflight.headers["access-control-allow-origin"]) == (204, "*")
    assert "idempotency-key" in preflight.headers["access-control-allow-headers"]
    refused = server.request("GET", "/me", headers=origin)
    assert (refused.status_code, refused.headers["access-control-allow-origin"]) == (401, "*")
    assert refused.headers["access-control-expose-headers"] == "etag,retry-after"


def test_what_the_gateway_refuses(server, players):
    assert expect(server.request("POST", "/accounts", content=bytes(12_000_000)), 413) == {
        "message": "Request Entity Too Large"
    }
    assert server.request("GET", "/me", token=players[0].token[:-2] + "xx").status_code == 401
    assert server.request("GET", "/me", headers={"authorization": b"\xff"}).status_code == 401
    assert expect(server.request("GET", "/nothing"), 404) == {"message": "Not Found"}
    assert "X-Dev-Source-Ip" in expect(server.request("GET", "/maps", ip="me"), 400)["detail"]


@pytest.mark.parametrize("path", ["/%2e%2e/template.yaml", "/%00", "/" + "x" * 300, "/_download"])
def test_nothing_is_served_from_outside_the_client(server, path):
    assert server.http.get(path).status_code in (403, 404)


def test_the_client_is_told_where_the_api_is(server):
    assert expect(server.http.get("/config.json")) == {"api": "/v1"}


def test_the_admin_function_takes_the_key_that_only_the_owner_can_read(server, players):
    for token in [None, "guess", players[0].token]:
        assert server.request("POST", "/_admin", json={}, token=token).status_code == 401
    assert DataFolder(server.data).running_server().url == server.url
    assert isinstance(invoke_admin(server.data, {"task": "no such task"}), dict)
    for name in ["server.json", "hegemon.sqlite3", "hegemon.sqlite3-wal", "."]:
        assert (server.data / name).stat().st_mode & 0o077 == 0


def test_mail_lands_in_the_outbox(server):
    server.sign_up("cy", email="cy@example.com")
    [mail] = wait_for(lambda: list(server.data.glob("outbox/*.eml")))
    assert "To: cy@example.com" in mail.read_text()
    trial = invoke_admin(
        server.data, {"task": "test-mail", "arguments": {"address": "a@b.example"}}
    )
    assert "without --smtp" in trial["refused"]["detail"]


def test_a_client_that_leaves_in_mid_request_troubles_nobody(server):
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as link:
        link.sendall(b"POST /v1/tokens HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
    assert server.request("GET", "/maps").status_code == 200
    assert "ERROR" not in server.console
    assert '"level"' not in server.console
