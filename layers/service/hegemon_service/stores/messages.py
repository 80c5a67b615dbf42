"""Private messages, and the inboxes that count them.

An inbox is a small item with two sets of ids, those held and those unread. Sets, unlike counters,
come out right when a message is read or deleted twice.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from hegemon_service.platform import dynamodb, telemetry
from hegemon_service.platform.dynamodb import ConditionFailed, Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import account_key, exists, newest_beside
from hegemon_service.stores.partitions import Listing, erase, new_entry_id, newest_first

MESSAGE = ItemKind("message", Table.TALK)
SENT_MESSAGE = ItemKind("sent message", Table.SITE)
INBOX = ItemKind("inbox", Table.SITE)

INBOX_SIZE = 20
SITE = "Hegemon (site)"
"""The sender of the site's own messages. No account can have this name, so nobody can block it."""

_SENT = "sent#"
_SENT_KEPT_SECONDS = 90 * 86400


class Message(NamedTuple):
    id: str
    name: str
    """The sender's."""
    to: list[str]
    text: str
    at: int


class Inbox(NamedTuple):
    unread: set[str]
    is_full: bool


def inbox_of(account_id: str) -> Inbox:
    item = dynamodb.get(INBOX, _inbox_key(account_id)) or {}
    return Inbox(set(item.get("unread", ())), len(item.get("held", ())) >= INBOX_SIZE)


def count_held(account_ids: Iterable[str]) -> list[int]:
    inboxes = dynamodb.get_many([(INBOX, _inbox_key(each)) for each in account_ids])
    return [len((inbox or {}).get("held", ())) for inbox in inboxes]


def deliver(account_id: str, message: Message, most: int) -> list[Write]:
    """They fail if the inbox holds `most` messages, or if its account has been deleted."""
    room = dynamodb.update(
        INBOX,
        _inbox_key(account_id),
        "ADD #held :ids, #unread :ids",
        "attribute_not_exists(#held) OR size(#held) < :most",
        ids={message.id},
        most=most,
    )
    return [exists(account_id), room, _put(account_id, message)]


def deliver_from_site(
    account_id: str, name: str, text: str, now: int, lost_game: Item | None = None
) -> list[Write]:
    """They cannot fail: such a message needs no room in the inbox, and takes none.

    `lost_game` holds the facts for the notifier, if the message tells of a game that has gone.
    """
    message = Message(new_entry_id(), SITE, [name], text, now)
    unread = dynamodb.update(INBOX, _inbox_key(account_id), "ADD #unread :ids", ids={message.id})
    return [unread, _put(account_id, message, lost_game)]


def _put(account_id: str, message: Message, lost_game: Item | None = None) -> Write:
    item: Item = message._asdict() | {"kind": "message", "for": account_id, "lost_game": lost_game}
    item |= _message_key(account_id, item.pop("id"))
    return dynamodb.put(MESSAGE, telemetry.correlated(item))


def keep_copy(sender_id: str, message: Message) -> Write:
    copy = message._asdict() | {"expires": message.at + _SENT_KEPT_SECONDS}
    return dynamodb.put(SENT_MESSAGE, account_key(sender_id, _SENT + message.id) | copy)


def latest_sent(sender_id: str, before: str | None, limit: int) -> Listing[Message]:
    items, last = newest_beside(SENT_MESSAGE, sender_id, _SENT, before, limit)
    return [_message(item | {"sk": item["id"]}) for item in items], last


def mark_read(account_id: str, message_ids: set[str]) -> None:
    key, change = _inbox_key(account_id), "DELETE #unread :ids"
    with suppress(ConditionFailed):  # the account has just been deleted
        dynamodb.run(dynamodb.update(INBOX, key, change, "attribute_exists(#pk)", ids=message_ids))


def remove(account_id: str, message_id: str) -> list[Write]:
    """They fail if there is no such message."""
    change = "DELETE #held :ids, #unread :ids"
    return [
        dynamodb.delete(MESSAGE, _message_key(account_id, message_id), "attribute_exists(#pk)"),
        dynamodb.update(INBOX, _inbox_key(account_id), change, ids={message_id}),
    ]


def erase_all(account_id: str) -> None:
    erase(MESSAGE, _partition(account_id))


def get(account_id: str, message_id: str) -> Message | None:
    [item] = dynamodb.get_many([(MESSAGE, _message_key(account_id, message_id))])
    return _message(item) if item else None


def latest(account_id: str, before: str | None, limit: int) -> Listing[Message]:
    return newest_first(MESSAGE, [_partition(account_id)], _message, before, limit)


def _message(item: Item) -> Message:
    return Message(item["sk"], item["name"], item["to"], item["text"], item["at"])


def _partition(account_id: str) -> str:
    return f"inbox#{account_id}"


def _message_key(account_id: str, message_id: str) -> Item:
    return {"pk": _partition(account_id), "sk": message_id}


def _inbox_key(account_id: str) -> Item:
    return account_key(account_id, "inbox")
