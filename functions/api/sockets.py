"""The WebSocket API's routes. A probe is answered, and any frame keeps a connection open."""

import json
from typing import Any

from hegemon_service.notifications.sockets import tickets
from hegemon_service.notifications.sockets.frames import AliveFrame
from hegemon_service.platform import telemetry
from hegemon_service.stores import connections


def handler(event: dict[str, Any], _context: Any) -> dict[str, int | str]:
    about = event["requestContext"]
    with telemetry.correlating(about["requestId"]):
        if about["routeKey"] == "$connect":
            ticket = (event.get("queryStringParameters") or {}).get("ticket", "")
            if not tickets.connect(about["connectionId"], ticket):
                return {"statusCode": 401}
        elif about["routeKey"] == "$disconnect":
            connections.closed(about["connectionId"])
        elif about["routeKey"] == "probe":
            return {"statusCode": 200, "body": json.dumps(AliveFrame(type="alive"))}
        return {"statusCode": 200}
