"""The ASGI application: sends each request to the gateway, a control or the browser client."""

import asyncio
import functools
import logging
from collections.abc import Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import Response as HttpResponse
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from hegemon_cli.local.data_folder import RunningServer
from hegemon_cli.local.gateway.messages import Request, Response, problem
from hegemon_cli.local.gateway.sockets import SOCKET_PATH
from hegemon_cli.local.server import controls
from hegemon_cli.local.server.client import BadHeader, Client, household, identify
from hegemon_cli.local.server.connections import SHARES, capacity
from hegemon_cli.local.server.options import ServerOptions
from hegemon_cli.local.server.shares import Busy, Shares
from hegemon_cli.local.server.site import Site
from hegemon_cli.local.server.websocket import converse
from hegemon_cli.local.services.buckets import DOWNLOAD_PATH
from hegemon_cli.local.services.functions import PAYLOAD_LIMIT
from hegemon_cli.local.stack import LocalStack

log = logging.getLogger(__name__)

HEAD_LIMIT = 32 * 1024

# More would not be quicker in one interpreter, and each password hash takes 32 MB.
_REQUESTS_AT_ONCE = 12
_REQUESTS_OF_ONE_AT_ONCE = 8
_BYTES_UNDER_WAY = 64 * 1024 * 1024
_PIECE_BYTES = 32 * 1024  # a body of one piece is not counted, so moves pass when uploads cannot


class App:
    def __init__(
        self,
        stack: LocalStack,
        options: ServerOptions,
        server: RunningServer,
        own_tasks: controls.OwnTasks,
    ) -> None:
        self._stack = stack
        self._options = options
        self._server = server
        self._admin = functools.partial(controls.admin, stack, server.admin_key, own_tasks)
        self._site = Site(stack.template, stack.template.folder / "web")
        self._workers = CapacityLimiter(_REQUESTS_AT_ONCE)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        # Behind a proxy, connections do not show whose they are, but requests and WebSockets do.
        self._seats = Shares(capacity(), capacity() // SHARES)
        self._memory = Shares(_BYTES_UNDER_WAY, _BYTES_UNDER_WAY // SHARES)
        self._api_roots = {_root(route.path) for route in stack.http_api.routes}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            client = identify(scope, self._options, self._server.url)
            owner = household(client.request.source_ip)
            if sum(len(name) + len(value) for name, value in scope["headers"]) > HEAD_LIMIT:
                refused = problem(431, "too_large", f"Headers may have {HEAD_LIMIT:,} bytes.")
            else:
                with self._seats.lease(owner) as take_seats:
                    take_seats(1)
                    return await self._serve(client, owner, scope, receive, send)
        except BadHeader as error:
            refused = problem(400, "malformed", f"{error}.")
        except Busy:
            log.warning("too many requests or bytes under way: refusing some with 503")
            refused = problem(503, "busy", "Too much is under way. Try again in a moment.")
            refused.headers["retry-after"] = "5"
        except ClientDisconnect:
            return None
        return await _http(refused)(scope, receive, send)

    async def _serve(
        self, client: Client, owner: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        if scope["type"] == "websocket":
            socket = WebSocket(scope, receive, send)
            if _root(client.request.path) == _root(SOCKET_PATH):
                await converse(self._stack.sockets, client.request, socket)
            else:
                await socket.close()
        elif handle := self._handler(client):
            with self._memory.lease(owner) as take_bytes:
                body = await _body(HttpRequest(scope, receive), take_bytes)
                async with self._turns.setdefault(
                    owner, asyncio.Semaphore(_REQUESTS_OF_ONE_AT_ONCE)
                ):
                    response = await run_sync(
                        handle,
                        replace(client.request, body=body),
                        abandon_on_cancel=True,
                        limiter=self._workers,
                    )
                # Only an answer that changed nothing can still be refused.
                if client.request.method == "GET" and len(response.body) > _PIECE_BYTES:
                    take_bytes(len(response.body))
                await _send_in_pieces(response, send)
        else:
            await self._site.serve(client.request.origin, scope, receive, send)

    def _handler(self, client: Client) -> Callable[[Request], Response] | None:
        asked = client.request.method, client.request.path
        if _root(client.request.path) in self._api_roots:
            return self._stack.http_api.handle
        if asked == ("POST", "/_admin"):
            return self._admin
        if asked == ("POST", "/_dev/clock") and client.may_use_dev:
            return functools.partial(controls.move_clock, self._stack)
        if asked == ("GET", DOWNLOAD_PATH):
            return functools.partial(controls.download, self._stack)
        return None


def _root(path: str) -> str:
    return path.removeprefix("/").partition("/")[0]


async def _body(request: HttpRequest, take_bytes: Callable[[int], None]) -> bytes:
    """The body, or enough of it to show that it is too long. The server drains the rest."""
    body = bytearray()
    async for chunk in request.stream():
        if len(body) + len(chunk) > _PIECE_BYTES:
            take_bytes(len(chunk))
        body += chunk
        if len(body) > PAYLOAD_LIMIT:
            break
    return bytes(body)


async def _send_in_pieces(response: Response, send: Send) -> None:
    """Each waits for the last to leave, so what a slow reader has yet to take stays counted."""
    headers, size = _http(response).raw_headers, len(response.body)
    await send({"type": "http.response.start", "status": response.status, "headers": headers})
    for start in range(0, size or 1, _PIECE_BYTES):
        end = start + _PIECE_BYTES
        piece = response.body[start:end]
        await send({"type": "http.response.body", "body": piece, "more_body": end < size})


def _http(response: Response) -> HttpResponse:
    return HttpResponse(response.body, response.status, response.headers)
