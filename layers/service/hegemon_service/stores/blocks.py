"""Whom each player has blocked. Blocks go by name, since a name never changes hands."""

from collections.abc import Iterable
from contextlib import suppress

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ConditionFailed, Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import account_key

BLOCKS = ItemKind("set of blocks", Table.SITE)


def blocked_by(account_id: str) -> set[str]:
    return _names_in(dynamodb.get(BLOCKS, _key(account_id)))


def blocked_by_each(account_ids: Iterable[str]) -> list[set[str]]:
    return list(map(_names_in, dynamodb.get_many([(BLOCKS, _key(each)) for each in account_ids])))


def add(account_id: str, name: str, most: int) -> Write:
    """It fails if that would make more than `most`."""
    return dynamodb.update(
        BLOCKS,
        _key(account_id),
        "ADD #names :names",
        "attribute_not_exists(#names) OR size(#names) < :most OR contains(#names, :name)",
        names={name},
        name=name,
        most=most,
    )


def remove(account_id: str, names: set[str]) -> None:
    change, exists = "DELETE #names :names", "attribute_exists(#names)"
    with suppress(ConditionFailed):
        dynamodb.run(dynamodb.update(BLOCKS, _key(account_id), change, exists, names=names))


def _names_in(item: Item | None) -> set[str]:
    return set((item or {}).get("names", ()))


def _key(account_id: str) -> Item:
    return account_key(account_id, "blocks")
