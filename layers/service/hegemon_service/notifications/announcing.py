"""Putting an operator's message into every member's inbox."""

from collections.abc import Sequence
from contextlib import suppress

from hegemon_service.platform import clock, queues
from hegemon_service.platform.queues import Queue
from hegemon_service.stores import (
    ConditionFailed,
    accounts,
    announcements,
    messages,
    ratings,
    told,
    transact,
)

_IN_A_PAGE = 1000
_IN_A_MESSAGE = 25


def fan_out(announcement_id: str) -> None:
    """The ranking lists every account but the guests'."""
    after, has_more = None, True
    while has_more:
        scores, has_more = ratings.best(None, after, _IN_A_PAGE)
        everyone = [score.account_id for score in scores]
        shares = (everyone[at : at + _IN_A_MESSAGE] for at in range(0, len(scores), _IN_A_MESSAGE))
        queues.send(Queue.NOTIFY, [{"announcement": announcement_id, "to": to} for to in shares])
        after = scores[-1] if scores else None


def deliver(announcement_id: str, account_ids: Sequence[str]) -> None:
    if (text := announcements.text_of(announcement_id)) is None:
        return
    for account in accounts.by_id(account_ids).values():
        now = clock.now()
        first_time = told.mark(account.id, announcement_id, "announcement", now)
        delivery = messages.deliver_from_site(account.id, account.name, text, now)
        with suppress(ConditionFailed):
            transact([accounts.exists(account.id), first_time, *delivery])
