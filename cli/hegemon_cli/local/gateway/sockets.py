"""The WebSocket API, and the management API through which functions write to its clients."""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hegemon_cli.local.clock import Clock
from hegemon_cli.local.errors import AwsError, StorageFailure
from hegemon_cli.local.gateway.messages import Request
from hegemon_cli.local.services.functions import FunctionError, Functions
from hegemon_cli.local.template import API_HOST, Json, Template

SOCKET_PATH = "/_socket"
FRAME_LIMIT = 32 * 1024

_POST_LIMIT = 128 * 1024
_EVENT_TYPES = {"$connect": "CONNECT", "$disconnect": "DISCONNECT"}


@dataclass(frozen=True)
class Connection:
    id: str
    request: Request
    connected_at: int
    send: Callable[[bytes | None], None]
    """Takes a frame for the client, or None to hang up. Called from any thread."""


class Refused(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(f"the connection was refused with status {status}")
        self.status = status


class Sockets:
    def __init__(self, template: Template, functions: Functions, clock: Clock) -> None:
        self.connections: dict[str, Connection] = {}
        self._functions = functions
        self._clock = clock
        integrations = dict(template.resources("AWS::ApiGatewayV2::Integration"))
        self._routes = {
            route["RouteKey"]: (route, integrations[route["Target"].rpartition("/")[2]])
            for _, route in template.resources("AWS::ApiGatewayV2::Route")
        }

    def connect(self, request: Request, send: Callable[[bytes | None], None]) -> Connection:
        """Ask `$connect` to admit a client. Raises `Refused` if it does not."""
        connection = Connection(secrets.token_urlsafe(12), request, self._clock.real_now(), send)
        extra: Json = {"headers": request.headers}
        if query := request.query_parameters():
            extra["queryStringParameters"] = query
        self.connections[connection.id] = connection  # a push may follow the function's write
        status = int(self._invoke("$connect", connection, extra).get("statusCode", 200))
        if not 200 <= status < 300:
            self.connections.pop(connection.id, None)
            raise Refused(status)
        return connection

    def receive(self, connection: Connection, text: str) -> None:
        route_key = self._route_of(text)
        answer = self._invoke(route_key, connection, {"body": text})
        route, _ = self._routes.get(route_key, ({}, {}))
        if "RouteResponseSelectionExpression" in route and answer.get("body"):
            connection.send(answer["body"].encode())

    def disconnect(self, connection: Connection) -> None:
        self.connections.pop(connection.id, None)
        self._invoke("$disconnect", connection, {})

    def post_to_connection(self, params: Json) -> Json:
        data = params["Data"]
        frame = data.encode() if isinstance(data, str) else bytes(data)
        if len(frame) > _POST_LIMIT:
            raise AwsError("PayloadTooLargeException", "The data is over 128 KB.", 413)
        self._connection(params).send(frame)
        return {}

    def delete_connection(self, params: Json) -> Json:
        self._connection(params).send(None)
        self.connections.pop(params["ConnectionId"], None)
        return {}

    def _route_of(self, text: str) -> str:
        """By the selection expression `$request.body.type`. No frame picks a reserved route."""
        try:
            key = str(json.loads(text)["type"])
        except (ValueError, TypeError, KeyError, RecursionError):
            return "$default"
        return key if key in self._routes and not key.startswith("$") else "$default"

    def _connection(self, params: Json) -> Connection:
        if connection := self.connections.get(params["ConnectionId"]):
            return connection
        raise AwsError("GoneException", "The connection is gone.", 410)

    def _invoke(self, route_key: str, connection: Connection, extra: Json) -> Json:
        _, integration = self._routes.get(route_key, ({}, {}))
        if "IntegrationUri" not in integration:  # no such route, or a mock
            return {}
        context = {
            "routeKey": route_key,
            "eventType": _EVENT_TYPES.get(route_key, "MESSAGE"),
            "connectionId": connection.id,
            "connectedAt": connection.connected_at * 1000,
            "requestId": secrets.token_hex(8),
            "requestTimeEpoch": self._clock.real_now() * 1000,
            "messageDirection": "IN",
            "domainName": API_HOST,
            "apiId": API_HOST.partition(".")[0],
            "stage": connection.request.path.rpartition("/")[2],
            "identity": {"sourceIp": connection.request.source_ip},
        }
        event = {"requestContext": context, "isBase64Encoded": False, **extra}
        try:
            answer: Any = self._functions.run(
                self._functions.find(integration["IntegrationUri"]), event
            )
        except (FunctionError, StorageFailure):
            return {"statusCode": 502}
        return answer if isinstance(answer, dict) else {}
