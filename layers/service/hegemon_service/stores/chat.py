"""The posts of the site's chat."""

from typing import NamedTuple

from hegemon_service.platform import dynamodb, telemetry
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores.partitions import Listing, newest_first

CHAT_POST = ItemKind("chat post", Table.TALK)

_ROOM = "chat"
_KEPT_SECONDS = 30 * 86400


class Post(NamedTuple):
    id: str
    name: str
    text: str
    at: int


def add(post: Post) -> Write:
    item = _key(post.id) | {
        "kind": "chat",
        "name": post.name,
        "text": post.text,
        "at": post.at,
        "expires": post.at + _KEPT_SECONDS,
    }
    return dynamodb.put(CHAT_POST, telemetry.correlated(item))


def remove(post_id: str) -> Write:
    """It fails if there is no such post."""
    return dynamodb.delete(CHAT_POST, _key(post_id), "attribute_exists(#pk)")


def get(post_id: str) -> Post | None:
    [item] = dynamodb.get_many([(CHAT_POST, _key(post_id))])
    return _post(item) if item else None


def latest(before: str | None, limit: int) -> Listing[Post]:
    return newest_first(CHAT_POST, [_ROOM], _post, before, limit)


def _post(item: Item) -> Post:
    return Post(item["sk"], item["name"], item["text"], item["at"])


def _key(post_id: str) -> Item:
    return {"pk": _ROOM, "sk": post_id}
