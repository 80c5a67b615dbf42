"""The posts of the forums. Each is also listed beside its author, for a download or a deletion."""

from typing import NamedTuple

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores import threads
from hegemon_service.stores.accounts import account_key, exists, newest_beside
from hegemon_service.stores.partitions import Listing

FORUM_POST = ItemKind("forum post", Table.SITE)
LISTED_POST = ItemKind("listed forum post", Table.SITE)

_POST = "post#"
_LISTED = "posted#"


class Post(NamedTuple):
    thread: str
    entry: str
    """It sorts the thread's posts. The first one's is the thread's id."""
    account: str
    name: str
    at: int
    text: str | None = None
    """None once it has been removed."""
    game: str | None = None
    version: int | None = None

    @property
    def id(self) -> str:
        return f"{self.thread}-{self.entry}"


def add(post: Post) -> list[Write]:
    """They fail if the author has been deleted."""
    return [
        exists(post.account),
        dynamodb.put(FORUM_POST, _key(post.id) | post._asdict()),
        dynamodb.put(LISTED_POST, account_key(post.account, _LISTED + post.id)),
    ]


def remove(post: Post, *, with_replies: bool) -> list[Write]:
    """A first post takes its title along, and its whole thread if nobody has replied."""
    writes = [dynamodb.update(FORUM_POST, _key(post.id), "REMOVE #text, #game, #version")]
    if post.entry == post.thread and (thread := threads.get(post.thread)):
        writes.append(threads.untitle(thread.id, unlist=with_replies or not thread.replies))
    return writes


def get(post_id: str) -> Post | None:
    item = dynamodb.get(FORUM_POST, _key(post_id))
    return _post(item) if item else None


def in_thread(thread_id: str, after: str | None, limit: int) -> Listing[Post]:
    """From the oldest."""
    start = threads.key(thread_id, _POST + after) if after else None
    condition, posts = "#pk = :pk AND begins_with(#sk, :sk)", threads.key(thread_id, _POST)
    items, cut = dynamodb.query(FORUM_POST, condition, posts, limit=limit + 1, after=start)
    page = [_post(item) for item in items[:limit]]
    return page, page[-1].entry if cut or len(items) > limit else None


def by_author(account_id: str, before: str | None, limit: int) -> Listing[Post]:
    listed, last = newest_beside(LISTED_POST, account_id, _LISTED, before, limit)
    keys = [(FORUM_POST, _key(item["sk"].removeprefix(_LISTED))) for item in listed]
    return [_post(item) for item in dynamodb.get_many(keys) if item], last


def _post(item: Item) -> Post:
    return Post(**{name: item[name] for name in Post._fields if name in item})


def _key(post_id: str) -> Item:
    thread_id, _, entry = post_id.partition("-")
    return threads.key(thread_id, _POST + entry)
