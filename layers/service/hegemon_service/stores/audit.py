"""The record of what operators have done."""

from typing import Any, NamedTuple

from hegemon_service.platform import clock, dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores.partitions import Listing, new_entry_id, newest_first

AUDIT_ENTRY = ItemKind("audit record", Table.SITE)

_TRAIL = "audit"


class AuditEntry(NamedTuple):
    at: int
    by: str
    task: str
    details: dict[str, Any]


def record(by: str, task: str, /, **details: Any) -> Write:
    entry = AuditEntry(clock.now(), by, task, details)
    return dynamodb.put(AUDIT_ENTRY, {"pk": _TRAIL, "sk": new_entry_id(), **entry._asdict()})


def latest(before: str | None, limit: int) -> Listing[AuditEntry]:
    return newest_first(AUDIT_ENTRY, [_TRAIL], _entry, before, limit)


def _entry(item: Item) -> AuditEntry:
    return AuditEntry(*(item[name] for name in AuditEntry._fields))
