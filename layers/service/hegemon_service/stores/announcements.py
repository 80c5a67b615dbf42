"""Operators' messages to everyone, kept while they are being delivered."""

from hegemon_service.platform import dynamodb, telemetry
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write

ANNOUNCEMENT = ItemKind("announcement", Table.TALK)

_KEPT_SECONDS = 30 * 86400  # longer than any queue keeps a message


def add(announcement_id: str, text: str, now: int) -> Write:
    item = {"kind": "announcement", "text": text, "expires": now + _KEPT_SECONDS}
    return dynamodb.put(ANNOUNCEMENT, telemetry.correlated(_key(announcement_id) | item))


def text_of(announcement_id: str) -> str | None:
    item = dynamodb.get(ANNOUNCEMENT, _key(announcement_id))
    return item["text"] if item else None


def _key(announcement_id: str) -> Item:
    return {"pk": "announcements", "sk": announcement_id}
