"""Clients that stall, flood or never read cost the server little, and other clients nothing."""

import asyncio
import functools
import resource
import socket
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
import uvicorn

from hegemon_cli.local.server import connections
from hegemon_cli.local.server.client import household
from hegemon_cli.local.server.options import ServerOptions
from hegemon_cli.local.server.shares import Busy, Shares
from tests.support.server import Server, wait_for

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")

UPLOAD = b"POST /v1/maps HTTP/1.1\r\nHost: x\r\nContent-Length: 6000000\r\n\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("load") / "data") as running:
        assert running.request("GET", "/maps").status_code == 200
        resource.prlimit(running.process.pid, resource.RLIMIT_NOFILE, (256, 256))
        yield running
        assert "Traceback" not in running.console


@pytest.fixture
def connect(server):
    with ExitStack() as sockets:
        yield lambda source="127.0.0.1": sockets.enter_context(
            socket.create_connection(("127.0.0.1", int(server.port)), 20, (source, 0))
        )


def status_on(client, extra=b""):
    client.sendall(b"GET /v1/maps HTTP/1.1\r\nHost: x\r\n" + extra + b"\r\n")
    return int(client.recv(65536).split()[1])


def test_silent_sockets_shut_nobody_out(server, connect):
    bystander = connect("127.0.0.2")
    for source in ["127.0.0.1"] * 300 + [f"127.0.0.{3 + n % 10}" for n in range(300)]:
        connect(source)
    assert status_on(bystander) == status_on(connect()) == 200
    assert server.console.count("too many connections") == 1


def test_stalled_uploads_take_one_share_of_memory(server, connect):
    memory = psutil.Process(server.process.pid).memory_info
    before = memory().rss
    uploads = [connect() for _ in range(20)]
    for upload in uploads:
        upload.sendall(UPLOAD + bytes(5_900_000))
    assert uploads[-1].recv(12) == b"HTTP/1.1 503"
    assert memory().rss - before < 50_000_000
    assert server.request("POST", "/tokens", json={}).status_code == 422
    other = connect("127.0.0.2")
    other.sendall(UPLOAD + bytes(6_000_000))
    assert other.recv(12) == b"HTTP/1.1 401"
    assert server.console.count("refusing some") == 1


def test_oversized_heads_and_rubbish_are_refused_with_one_line(server, connect):
    assert status_on(connect(), b"Cookie: " + b"x" * 40_000 + b"\r\n") in (400, 431)
    for _ in range(20):
        client = connect()
        client.sendall(b"\x16\x03\x01 rubbish\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 400"
    assert wait_for(lambda: server.console.count("Invalid HTTP")) == 1


def talk_to_endless_app(conversation):
    """Runs `conversation(connect, listener)` against an app that reads a body and never stops."""

    async def app(scope, receive, send):
        while (message := await receive()).get("more_body"):
            pass
        if message["type"] == "http.request":
            await send({"type": "http.response.start", "status": 200})
            for _ in range(2000):
                await send({"type": "http.response.body", "body": bytes(32768), "more_body": True})

    async def main():
        options = ServerOptions("127.0.0.1", 0, Path(), "free", (), False)
        listener = connections.Listener(socket.create_server(("127.0.0.1", 0)), 0, options)
        protocol = functools.partial(connections.TimedProtocol, listener)
        config = uvicorn.Config(app, http=protocol, lifespan="off", log_config=None)
        running = uvicorn.Server(config)
        serving = asyncio.create_task(running.serve([listener]))
        writers = []

        async def connect(sent):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            writers.append(writer)
            writer.write(sent)
            return reader

        try:
            await asyncio.wait_for(conversation(connect, listener), 20)
        finally:
            for writer in writers:
                writer.transport.abort()
            running.should_exit = True
            await serving

    asyncio.run(main())


@pytest.mark.parametrize(
    ("slow_with", "sent", "answer"),
    [
        ("head", b"", b""),
        ("head", b"GET / HT", b""),
        ("body", UPLOAD + b"some", b"HTTP/1.1 408"),
        ("answer", b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", b"HTTP/1.1 200"),
    ],
)
def test_a_slow_client_is_hung_up_on(monkeypatch, slow_with, sent, answer):
    monkeypatch.setattr(connections, "SECONDS_FOR", {slow_with: 0.2})
    monkeypatch.setattr(connections, "TICK_SECONDS", 0.02)

    async def conversation(connect, listener):
        reader = await connect(sent)
        for is_connected in (True, False):
            while bool(listener.clients) != is_connected:
                await asyncio.sleep(0.005)
        assert await reader.read(12) == answer

    talk_to_endless_app(conversation)


def test_an_address_whose_connections_are_all_busy_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", connections.SHARES)

    async def conversation(connect, listener):
        busy = await connect(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        assert await busy.read(12) == b"HTTP/1.1 200"
        assert await (await connect(b"")).read(12) == b"HTTP/1.1 503"

    talk_to_endless_app(conversation)


def test_shares_are_capped_for_each_and_in_all_and_come_back():
    shares = Shares(total=5, each=3)
    with shares.lease("ada") as ada, shares.lease("bo") as bo:
        ada(3)
        for take, amount in [(ada, 1), (bo, 3)]:
            with pytest.raises(Busy):
                take(amount)
        bo(2)
    with shares.lease("ada") as ada:
        ada(100)


def test_an_ipv6_subscriber_is_one_household():
    assert household("2001:db8::1") == household("2001:db8::2") != household("2001:db8:0:1::1")
    assert household("::ffff:192.0.2.1") == household("192.0.2.1") != household("192.0.2.2")
