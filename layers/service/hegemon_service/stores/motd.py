"""The message of the day."""

from typing_extensions import TypedDict

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import (
    ItemKind,
    Table,
    Write,
)

MOTD = ItemKind("message of the day", Table.SITE)

_KEY = {"pk": "motd", "sk": "motd"}


class MessageOfTheDay(TypedDict):
    """`text` is empty when there is none."""

    text: str


def read() -> MessageOfTheDay:
    return {"text": (dynamodb.get(MOTD, _KEY) or {}).get("text", "")}


def replace(text: str) -> Write:
    return dynamodb.put(MOTD, _KEY | {"text": text})
