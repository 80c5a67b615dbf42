"""The threads of the forums, and how far each account has read in them.

A board's list is the Site table's one index: a thread's `points` are the time of its last post,
plus a span longer than any if it is pinned.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ConditionFailed, Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import account_key, exists
from hegemon_service.stores.partitions import highest_first, microseconds_of

THREAD = ItemKind("thread", Table.SITE)
READ_MARK = ItemKind("read mark", Table.SITE)

_PINNED = 4 * 10**15  # the sum stays under 2**53, which a cursor can hold
_IS_THERE = "attribute_exists(#ranking)"


class Thread(NamedTuple):
    id: str
    board: str
    title: str
    """It is empty once the first post has been removed."""
    name: str
    last: str
    """The entry of its last post."""
    last_at: int
    last_name: str
    replies: int = 0
    pin: int = 0
    locked: bool = False


class Place(NamedTuple):
    thread_id: str
    points: int


def add(thread: Thread) -> Write:
    bumped = microseconds_of(thread.last)
    listing = {"ranking": _ranking(thread.board), "points": bumped, "bumped": bumped}
    return dynamodb.put(THREAD, key(thread.id) | thread._asdict() | listing)


def bump(thread_id: str, entry: str, name: str, now: int, *, despite_lock: bool) -> Write:
    """For a reply. It fails if the thread is locked, or gone."""
    change = "SET #last = :entry, #last_at = :now, #bumped = :bumped, #points = #pin + :bumped"
    change += ", #last_name = :name ADD #replies :one"
    values = {"entry": entry, "name": name, "now": now, "bumped": microseconds_of(entry), "one": 1}
    if despite_lock:
        return dynamodb.update(THREAD, key(thread_id), change, _IS_THERE, **values)
    is_open = f"{_IS_THERE} AND #locked = :no"
    return dynamodb.update(THREAD, key(thread_id), change, is_open, no=False, **values)


def arrange(thread_id: str, *, pinned: bool, locked: bool) -> Write:
    """It fails if the thread is gone."""
    change = "SET #pin = :pin, #points = #bumped + :pin, #locked = :locked"
    pin = _PINNED if pinned else 0
    return dynamodb.update(THREAD, key(thread_id), change, _IS_THERE, pin=pin, locked=locked)


def untitle(thread_id: str, *, unlist: bool) -> Write:
    change = "SET #title = :none" + (" REMOVE #ranking" if unlist else "")
    return dynamodb.update(THREAD, key(thread_id), change, none="")


def get_many(thread_ids: Sequence[str]) -> list[Thread]:
    """Those that are gone are left out."""
    items = dynamodb.get_many([(THREAD, key(each)) for each in thread_ids])
    listed = (item for item in items if item and "ranking" in item)
    return [Thread(*(item[name] for name in Thread._fields)) for item in listed]


def get(thread_id: str) -> Thread | None:
    return next(iter(get_many([thread_id])), None)


def on_board(board_id: str, after: Place | None, limit: int) -> tuple[list[str], Place | None]:
    """A page of ids, pinned ones first, and the place that the next page starts after."""
    start = key(after.thread_id) | {"points": after.points} if after else None
    items, has_more = highest_first(THREAD, _ranking(board_id), start, limit)
    places = [Place(item["pk"].removeprefix("thread#"), item["points"]) for item in items]
    return [place.thread_id for place in places], places[-1] if has_more else None


def read_marks(account_id: str, thread_ids: Sequence[str]) -> list[str]:
    """For each thread the last entry that has been read, or an empty text."""
    items = dynamodb.get_many([(READ_MARK, _mark_key(account_id, each)) for each in thread_ids])
    return [item["entry"] if item else "" for item in items]


def mark_read(account_id: str, thread_id: str, entry: str) -> None:
    """A mark only moves forward."""
    key = _mark_key(account_id, thread_id)
    is_later = "attribute_not_exists(#entry) OR #entry < :entry"
    mark = dynamodb.update(READ_MARK, key, "SET #entry = :entry", is_later, entry=entry)
    with suppress(ConditionFailed):
        dynamodb.transact([exists(account_id), mark])


def key(thread_id: str, part: str = "thread") -> Item:
    return {"pk": f"thread#{thread_id}", "sk": part}


def _ranking(board_id: str) -> str:
    return f"board#{board_id}"


def _mark_key(account_id: str, thread_id: str) -> Item:
    return account_key(account_id, f"read#{thread_id}")
