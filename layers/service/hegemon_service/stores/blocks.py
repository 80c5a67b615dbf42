"""Whom each player has blocked. Blocks go by name, since a name never changes hands."""

from collections.abc import Iterable
from contextlib import suppress

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ConditionFailed, Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import account_key
from hegemon_service.stores.names import GUEST_PREFIX, find_many

BLOCKS = ItemKind("set of blocks", Table.SITE)


def blocked_by(account_id: str) -> set[str]:
    """A guest who has since kept their account is there under both names."""
    return _with_later_names(as_entered(account_id))


def as_entered(account_id: str) -> set[str]:
    return _names_in(dynamodb.get(BLOCKS, _key(account_id)))


def later_names(blocked: Iterable[str]) -> dict[str, str]:
    """What the guests among these are called now."""
    guests = [name for name in blocked if name.startswith(GUEST_PREFIX)]
    found = zip(guests, find_many(guests), strict=True)
    return {name: account.name for name, account in found if account}


def blocked_by_each(account_ids: Iterable[str]) -> list[set[str]]:
    items = dynamodb.get_many([(BLOCKS, _key(each)) for each in account_ids])
    return [_with_later_names(_names_in(item)) for item in items]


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


def _with_later_names(entered: set[str]) -> set[str]:
    return entered | set(later_names(entered).values())


def _names_in(item: Item | None) -> set[str]:
    return set((item or {}).get("names", ()))


def _key(account_id: str) -> Item:
    return account_key(account_id, "blocks")
