"""When one account has lately paid rating points to another."""

from collections.abc import Sequence
from typing import NamedTuple

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import account_key

DEFEATS = ItemKind("list of defeats", Table.SITE)

KEPT_SECONDS = 30 * 86400
_MOST_KEPT = 1000

Pair = tuple[str, str]
"""The ids of the loser and the winner."""


class Defeat(NamedTuple):
    at: int
    points: int


def of(pairs: Sequence[Pair]) -> dict[Pair, list[Defeat]]:
    """Oldest first, and with any that are too old to count."""
    items = dynamodb.get_many([(DEFEATS, _key(pair)) for pair in pairs])
    return {
        pair: list(map(Defeat, item["times"], item["paid"])) if item else []
        for pair, item in zip(pairs, items, strict=True)
    }


def replace(pair: Pair, seen: list[Defeat], defeats: list[Defeat]) -> Write:
    """It fails if another game has come between."""
    times, paid = map(list, zip(*defeats[-_MOST_KEPT:], strict=True))
    item = _key(pair) | {"times": times, "paid": paid, "expires": times[-1] + KEPT_SECONDS}
    unchanged = "attribute_not_exists(#pk) OR #times = :seen"
    return dynamodb.put(DEFEATS, item, unchanged, seen=[each.at for each in seen])


def _key(pair: Pair) -> Item:
    loser, winner = pair
    return account_key(loser, f"lost-to#{winner}")
