"""Looking at the messages that failed five times, and giving them back to their queues."""

import json
from typing import Annotated, Any

from pydantic import Strict

from hegemon_service.platform import dead_letters
from hegemon_service.platform.queues import Queue
from hegemon_service.platform.telemetry import CORRELATION_FIELD
from hegemon_service.stores import audit, run


def look() -> dict[str, Any]:
    """For each queue, about how many are waiting, and what up to ten of them were for."""
    found = {}
    for queue in Queue:
        waiting = dead_letters.count(queue)
        bodies = dead_letters.some(queue) if waiting else []
        found[queue.value] = {"waiting": waiting, "some": list(map(_about, bodies))}
    return found


def redrive(by: str, queue: Annotated[Queue, Strict(False)]) -> dict[str, Any]:
    """Every consumer takes a late or repeated message."""
    waiting = dead_letters.count(queue)
    run(audit.record(by, "redrive", queue=queue.value, messages=waiting))
    dead_letters.redrive(queue)
    return {"queue": queue.value, "moving": waiting}


def _about(body: str) -> dict[str, Any]:
    """Not the whole message: it may name the author of a post in an anonymous game."""
    try:
        message = json.loads(body)
        return {"game": message.get("game"), "correlation_id": message.get(CORRELATION_FIELD)}
    except (ValueError, AttributeError):
        return {"unreadable": body[:200]}
