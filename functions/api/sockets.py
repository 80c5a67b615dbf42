"""The WebSocket API's routes. Whatever a client sends only keeps its connection from idling out."""

from typing import Any

from hegemon_service.notifications.sockets import tickets
from hegemon_service.platform import telemetry
from hegemon_service.stores import connections


def handler(event: dict[str, Any], _context: Any) -> dict[str, int]:
    about = event["requestContext"]
    with telemetry.correlating(about["requestId"]):
        if about["routeKey"] == "$connect":
            ticket = (event.get("queryStringParameters") or {}).get("ticket", "")
            if not tickets.connect(about["connectionId"], ticket):
                return {"statusCode": 401}
        elif about["routeKey"] == "$disconnect":
            connections.closed(about["connectionId"])
        return {"statusCode": 200}
