"""The luck of games that are over. It takes the whole log to work out, so it is kept."""

from hegemon.luck import LuckView
from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table
from hegemon_service.stores.packing import pack, unpack

LUCK = ItemKind("luck", Table.SITE)

_KEPT_SECONDS = 30 * 86400


def get(game_id: str) -> LuckView | None:
    item = dynamodb.get(LUCK, _key(game_id))
    return unpack(item["luck"]) if item else None


def keep(game_id: str, luck: LuckView, now: int) -> None:
    item = _key(game_id) | {"luck": pack(luck), "expires": now + _KEPT_SECONDS}
    dynamodb.run_unless_down(dynamodb.put(LUCK, item))


def _key(game_id: str) -> Item:
    return {"pk": f"luck#{game_id}", "sk": "luck"}
