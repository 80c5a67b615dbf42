"""When one account has lately paid rating points to another."""

from collections.abc import Sequence

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import account_key

DEFEATS = ItemKind("list of defeats", Table.SITE)

KEPT_SECONDS = 30 * 86400
_MOST_KEPT = 1000

Pair = tuple[str, str]
"""The ids of the loser and the winner."""


def times_of(pairs: Sequence[Pair]) -> dict[Pair, list[int]]:
    """Oldest first, and with any that are too old to count."""
    items = dynamodb.get_many([(DEFEATS, _key(pair)) for pair in pairs])
    return {pair: item["times"] if item else [] for pair, item in zip(pairs, items, strict=True)}


def replace(pair: Pair, seen: list[int], times: list[int]) -> Write:
    """It fails if another game has come between."""
    item = _key(pair) | {"times": times[-_MOST_KEPT:], "expires": times[-1] + KEPT_SECONDS}
    return dynamodb.put(DEFEATS, item, "attribute_not_exists(#pk) OR #times = :seen", seen=seen)


def _key(pair: Pair) -> Item:
    loser, winner = pair
    return account_key(loser, f"lost-to#{winner}")
