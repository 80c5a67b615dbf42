"""The upgrade codes and invitations that have not been used, kept as hashes."""

from typing import Literal

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write

VOUCHER = ItemKind("upgrade code or invitation", Table.SITE)

Worth = Literal["upgrade", "invitation"]


def offer(worth: Worth, digest: str, expires: int) -> Write:
    return dynamodb.put(VOUCHER, _key(worth, digest) | {"expires": expires})


def is_good(worth: Worth, digest: str, now: int) -> bool:
    item = dynamodb.get(VOUCHER, _key(worth, digest))
    return bool(item and item["expires"] >= now)


def use_up(worth: Worth, digest: str, now: int) -> Write:
    """It fails if the code is unknown, used or expired."""
    return dynamodb.delete(VOUCHER, _key(worth, digest), "#expires >= :now", now=now)


def _key(worth: Worth, digest: str) -> Item:
    return {"pk": f"{worth}#{digest}", "sk": worth}
