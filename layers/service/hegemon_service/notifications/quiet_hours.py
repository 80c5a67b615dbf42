"""The hours in which a player gets no mail and no push. Those wait for their end."""

from hegemon.zones import DAY, MINUTE, local_hour
from hegemon_service.notifications.reactions import orders
from hegemon_service.notifications.recipients import recipients
from hegemon_service.platform import clock, queues
from hegemon_service.stores import accounts, notifications, run
from hegemon_service.stores.accounts import Account

_STEP = 15 * MINUTE  # every time zone's hours begin on a quarter of an hour of UTC


def end_of(account: Account, now: int) -> int | None:
    """None outside them. It walks the clock, and so is right on the nights when that is moved."""
    if account.quiet_hours is None:
        return None
    start, end, zone = account.quiet_hours
    moments = range(now - now % _STEP, now + 2 * DAY, _STEP)
    awake = (at for at in moments if (local_hour(at, zone) - start) % 24 >= (end - start) % 24)
    until = next(awake)
    return until if until > now else None


def release() -> None:
    """What has been read meanwhile is not sent. What one run does not reach, the next does."""
    for held in notifications.held_until(clock.now()):
        account = accounts.get(held.account_id)
        waiting = notifications.get(held.account_id, held.id)
        if account and waiting and not waiting.read:
            queues.send_each(orders(account.id, held.id, recipients(account, waiting.kind)))
        run(notifications.let_go(held))
