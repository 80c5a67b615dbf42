"""The record of what operators have done. A change and its record are one transaction."""

from typing import Any

from typing_extensions import TypedDict

from hegemon.sight.shapes import Time
from hegemon.zones import rfc3339
from hegemon_service.common.paging import Page, PageWanted, page_of
from hegemon_service.stores import audit, run


class AuditRecord(TypedDict):
    at: Time
    by: str
    task: str
    details: dict[str, Any]


def note(by: str, task: str, /, **details: Any) -> None:
    """Record a task that changed nothing."""
    run(audit.record(by, task, **details))


def read(wanted: PageWanted) -> Page[AuditRecord]:
    return page_of(wanted, audit.latest, lambda entries: list(map(_shown, entries)))


def _shown(entry: audit.AuditEntry) -> AuditRecord:
    return {"at": rfc3339(entry.at), "by": entry.by, "task": entry.task, "details": entry.details}
