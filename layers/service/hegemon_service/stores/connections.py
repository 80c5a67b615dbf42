"""Who is connected.

Each connection is noted twice: in a set beside its account, so that one read finds those of a whole
game, and in the roll of all, which chat goes to and which knows whose a closed connection was.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from hegemon_service.platform import clock, dynamodb
from hegemon_service.platform.dynamodb import (
    ConditionFailed,
    Item,
    ItemKind,
    Table,
)
from hegemon_service.stores.accounts import account_key, exists

CONNECTIONS = ItemKind("set of connections", Table.SITE)
ROLL_ENTRY = ItemKind("connection", Table.SITE)

_ROLL = "connections"
_KEPT_SECONDS = 3 * 3600  # API Gateway closes every connection after two hours


class Connection(NamedTuple):
    opened_at: int
    sign_outs: int
    """Its account's count when the ticket was issued."""
    account_id: str
    id: str

    @property
    def packed(self) -> str:
        return " ".join(map(str, self))


def of_accounts(account_ids: Iterable[str]) -> list[Connection]:
    items = dynamodb.get_many([(CONNECTIONS, _key(each)) for each in account_ids])
    return [_unpacked(packed) for item in items if item for packed in item.get("open", ())]


def add(connection_id: str, account_id: str, sign_outs: int) -> None:
    """Raises ConditionFailed if the account has been deleted."""
    now = clock.real_now()
    packed = Connection(now, sign_outs, account_id, connection_id).packed
    expires = now + _KEPT_SECONDS
    entry = {"pk": _ROLL, "sk": connection_id, "connection": packed, "expires": expires}
    change = "SET #expires = :expires ADD #open :one"
    key = _key(account_id)
    dynamodb.transact(
        [
            exists(account_id),
            dynamodb.put(ROLL_ENTRY, entry),
            dynamodb.update(CONNECTIONS, key, change, expires=expires, one={packed}),
        ]
    )


def closed(connection_id: str) -> None:
    if entry := _strike_off(connection_id):
        _unlist(_unpacked(entry["connection"]))


def forget(connection: Connection) -> None:
    _strike_off(connection.id)
    _unlist(connection)


def everyone() -> Iterator[Connection]:
    for entries in dynamodb.pages(ROLL_ENTRY, "#pk = :pk", {"pk": _ROLL}):
        yield from (_unpacked(entry["connection"]) for entry in entries)


def _key(account_id: str) -> Item:
    return account_key(account_id, "connections")


def _strike_off(connection_id: str) -> Item | None:
    return dynamodb.run(dynamodb.delete(ROLL_ENTRY, {"pk": _ROLL, "sk": connection_id}))


def _unlist(connection: Connection) -> None:
    key, listed = _key(connection.account_id), "attribute_exists(#open)"
    with suppress(ConditionFailed):
        dynamodb.run(
            dynamodb.update(CONNECTIONS, key, "DELETE #open :one", listed, one={connection.packed})
        )


def _unpacked(packed: str) -> Connection:
    opened_at, sign_outs, account_id, connection_id = packed.split(" ", 3)
    return Connection(int(opened_at), int(sign_outs), account_id, connection_id)
