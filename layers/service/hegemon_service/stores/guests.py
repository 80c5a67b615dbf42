"""The guests, in the order in which their time runs out."""

from typing import NamedTuple

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write

GUEST = ItemKind("guest's stay", Table.SITE)

_ROLL = "guests"


class Stay(NamedTuple):
    until: int
    account_id: str


def add(stay: Stay) -> Write:
    return dynamodb.put(GUEST, _key(stay) | stay._asdict())


def remove(stay: Stay) -> Write:
    return dynamodb.delete(GUEST, _key(stay))


def ended_by(now: int, limit: int) -> list[Stay]:
    condition, values = "#pk = :pk AND #sk < :sk", _key(Stay(now + 1, ""))
    items, _ = dynamodb.query(GUEST, condition, values, limit=limit)
    return [Stay(item["until"], item["account_id"]) for item in items]


def _key(stay: Stay) -> Item:
    return {"pk": _ROLL, "sk": f"{stay.until:012}#{stay.account_id}"}
