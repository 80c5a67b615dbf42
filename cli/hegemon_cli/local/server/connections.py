"""Caps and time-outs on connections, which uvicorn would accept and keep without end."""

import asyncio
import contextlib
import logging
import socket
import sys
import time
from collections import Counter
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from hegemon_cli.local.server.client import household
from hegemon_cli.local.server.options import ServerOptions

log = logging.getLogger(__name__)

MOST_CONNECTIONS = 2000
SHARES = 4  # one address gets a quarter of anything that is capped
SECONDS_FOR: dict[str, float] = {"head": 10, "body": 60, "answer": 120}
TICK_SECONDS: float = 1

_OWN_FILES = 64  # the database, the log, mail, and modules as they load
_MOST_DROPPING = 16
_MOST_UNSENT_BYTES = 1024 * 1024
_LAST_WORDS = b"HTTP/1.1 %s\r\nRetry-After: 5\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


def allow_more_files() -> None:
    """Most systems start a process with far fewer open files than it may ask for."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_CONNECTIONS + _OWN_FILES
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def capacity() -> int:
    """How many connections fit, if each also has a file of the browser client open."""
    if sys.platform != "win32":
        import resource

        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if files != resource.RLIM_INFINITY:
            return max(SHARES, min(MOST_CONNECTIONS, (files - _OWN_FILES) // 2))
    return MOST_CONNECTIONS


class Listener(socket.socket):
    """Counts as it accepts: asyncio takes a whole backlog before any protocol hears of it."""

    def __init__(self, bound: socket.socket, protocol: int, options: ServerOptions) -> None:
        super().__init__(bound.family, socket.SOCK_STREAM, protocol, bound.detach())
        self.clients: dict[int, _Client] = {}
        """By file descriptor."""
        self._options = options
        self._counts: Counter[str] = Counter()
        self._dropping = 0

    def accept(self) -> tuple[socket.socket, Any]:
        if self._dropping >= _MOST_DROPPING:
            raise BlockingIOError  # so that the loop closes those first
        accepted, peer = super().accept()
        owner, most = household(peer[0]), capacity()
        has_share = self._counts[owner] >= most // SHARES and not self._options.trusts(peer[0])
        if has_share or len(self.clients) >= most:
            log.warning("too many connections: dropping idle ones, and refusing the rest")
            if not self._drop_idle(owner if has_share else None):
                with accepted, contextlib.suppress(OSError):
                    accepted.setblocking(False)
                    accepted.send(_LAST_WORDS % b"503 Service Unavailable")
                    accepted.recv(65536)  # closing on unread bytes would reset the connection
                raise ConnectionAbortedError
        client = _Client(accepted, self, owner)
        self.clients[client.fileno()] = client
        self._counts[owner] += 1
        return client, peer

    def forget(self, descriptor: int) -> None:
        if client := self.clients.pop(descriptor, None):
            self._dropping -= client.is_dropped
            self._counts[client.owner] -= 1
            if not self._counts[client.owner]:
                del self._counts[client.owner]

    def _drop_idle(self, owner: str | None) -> bool:
        """Drop the owner's longest idler, or with no owner that of whoever has most connections."""
        idlers = [
            (-self._counts[client.owner], client.idle_since, descriptor)
            for descriptor, client in self.clients.items()
            if client.idle_since and not client.is_dropped and owner in (None, client.owner)
        ]
        if idlers:
            client = self.clients[min(idlers)[2]]
            client.is_dropped = True
            self._dropping += 1
            with contextlib.suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
        return bool(idlers)


class _Client(socket.socket):
    def __init__(self, accepted: socket.socket, listener: Listener, owner: str) -> None:
        super().__init__(accepted.family, accepted.type, accepted.proto, accepted.detach())
        self.owner = owner
        self.idle_since: float | None = time.monotonic()
        """Since when it has owed a request, or the rest of one. None while it is being served."""
        self.is_dropped = False
        self._listener = listener

    def close(self) -> None:
        self._listener.forget(self.fileno())
        super().close()


class TimedProtocol(H11Protocol):
    """Hangs up on a client that is too slow to ask or to read, also once it is a WebSocket."""

    def __init__(self, listener: Listener, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._listener = listener
        self._awaited: tuple[str | None, object] = (None, None)
        self._awaited_since = 0.0
        self._is_upgraded = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._socket = transport.get_extra_info("socket")
        self._tick()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._take_stock()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._take_stock()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._is_upgraded = True
        super().handle_websocket_upgrade(event)

    def _owed(self) -> str | None:
        """What the client is keeping the server waiting for."""
        if self.transport.get_write_buffer_size():
            return "answer"
        if self._is_upgraded:
            return None
        if self.conn.their_state is h11.IDLE:
            return "next request" if self.timeout_keep_alive_task else "head"
        return "body" if self.conn.their_state is h11.SEND_BODY else None

    def _take_stock(self) -> None:
        owed = self._owed()
        if (owed, self.cycle) != self._awaited:
            self._awaited, self._awaited_since = (owed, self.cycle), time.monotonic()
        if client := self._listener.clients.get(self._socket.fileno()):
            client.idle_since = None if owed in (None, "answer") else self._awaited_since

    def _tick(self) -> None:
        if self._socket.fileno() < 0:
            return
        self._take_stock()
        owed = self._awaited[0] or ""
        is_late = owed in SECONDS_FOR and time.monotonic() - self._awaited_since > SECONDS_FOR[owed]
        if is_late and owed == "body" and not self.cycle.response_started:
            self.transport.write(_LAST_WORDS % b"408 Request Timeout")
        if is_late or self.transport.get_write_buffer_size() > _MOST_UNSENT_BYTES:
            self.transport.abort()
        else:
            self.loop.call_later(TICK_SECONDS, self._tick)
