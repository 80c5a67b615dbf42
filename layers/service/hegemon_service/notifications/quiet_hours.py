"""The hours in which a player gets no mail and no push. Those wait for their end."""

from hegemon.zones import DAY, MINUTE, local_hour
from hegemon_service.notifications.reactions import orders
from hegemon_service.notifications.recipients import recipients
from hegemon_service.platform import clock, queues
from hegemon_service.stores import accounts, blocks, messages, notifications, run
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.notifications import Kind, Notification

_STEP = 15 * MINUTE  # every time zone's hours begin on a quarter of an hour of UTC


def end_of(account: Account, kind: Kind, now: int) -> int | None:
    """None outside them. It walks the clock, and so is right on the nights when that is moved."""
    if account.quiet_hours is None:
        return None
    start, end, zone, but_deadlines = account.quiet_hours
    if but_deadlines and kind == "deadline":
        return None
    moments = range(now - now % _STEP, now + 2 * DAY, _STEP)
    awake = (at for at in moments if (local_hour(at, zone) - start) % 24 >= (end - start) % 24)
    until = next(awake)
    return until if until > now else None


def release() -> None:
    """What has been read meanwhile is not sent. What one run does not reach, the next does."""
    for held in notifications.held_until(clock.now()):
        account = accounts.get(held.account_id)
        waiting = notifications.get(held.account_id, held.id)
        if account and waiting and _is_unread(waiting):
            queues.send_each(orders(account.id, held.id, recipients(account, waiting.kind)))
        run(notifications.let_go(held))


def _is_unread(waiting: Notification) -> bool:
    if waiting.read or waiting.kind != "message":
        return not waiting.read
    reader, facts = waiting.account_id, waiting.facts
    is_blocked = facts["sender"] in blocks.blocked_by(reader)
    return facts["message"] in messages.inbox_of(reader).unread and not is_blocked
