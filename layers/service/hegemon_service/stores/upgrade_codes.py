"""The upgrade codes that have not been used, kept as hashes."""

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write

UPGRADE_CODE = ItemKind("upgrade code", Table.SITE)


def offer(digest: str, expires: int) -> Write:
    return dynamodb.put(UPGRADE_CODE, _key(digest) | {"expires": expires})


def use_up(digest: str, now: int) -> Write:
    """It fails if the code is unknown, used or expired."""
    return dynamodb.delete(UPGRADE_CODE, _key(digest), "#expires >= :now", now=now)


def _key(digest: str) -> Item:
    return {"pk": f"upgrade#{digest}", "sk": "upgrade"}
