"""Finding games by the two indexes of their table. An index lags, so the game itself decides."""

from collections.abc import Iterator
from typing import NamedTuple

from hegemon import Status
from hegemon_service.platform import dynamodb
from hegemon_service.stores.games import GAME

_PAGE = 500


class Due(NamedTuple):
    game_id: str
    at: int


class Listed(NamedTuple):
    created_at: int
    game_id: str


def due(shard: int, now: int) -> Iterator[list[Due]]:
    """The due games of one shard, a page at a time, from the longest overdue."""
    condition, values = "#due_shard = :shard AND #due_at <= :now", {"shard": shard, "now": now}
    for keys in dynamodb.pages(GAME, condition, values, index="due", limit=_PAGE):
        yield [Due(key["id"], key["due_at"]) for key in keys]


def allocating() -> Iterator[list[str]]:
    listing = {"listing": Status.ALLOCATING}
    for keys in dynamodb.pages(GAME, "#listing = :listing", listing, index="listed", limit=_PAGE):
        yield [key["id"] for key in keys]


def listed(status: str, after: Listed | None, limit: int) -> tuple[list[str], Listed | None]:
    """A page of the listed games with a status, from the newest, and where it ends."""
    listing = {"listing": status}
    keys, last = dynamodb.query(
        GAME,
        "#listing = :listing",
        listing,
        index="listed",
        limit=limit,
        after={**listing, "created_at": after.created_at, "id": after.game_id} if after else None,
        descending=True,
    )
    return [key["id"] for key in keys], Listed(last["created_at"], last["id"]) if last else None
