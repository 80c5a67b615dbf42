"""Tickets to connect. A browser can put no header on a WebSocket, and a URL ends up in logs."""

import secrets

from hegemon_service.common.rate_limits import Limit, spend
from hegemon_service.platform import clock
from hegemon_service.platform.settings import settings
from hegemon_service.stores import ConditionFailed, connections, tickets
from hegemon_service.stores.accounts import Account

SECONDS_VALID = 60


def issue(account: Account) -> str:
    """The URL to connect to."""
    spend(Limit.PUSH_TICKET, account.id)
    ticket = secrets.token_urlsafe(24)
    holder = tickets.Holder(account.id, account.sign_outs)
    tickets.add(ticket, holder, clock.now() + SECONDS_VALID)
    return f"{settings.socket_url}?ticket={ticket}"


def connect(connection_id: str, ticket: str) -> bool:
    """Use a ticket up. False if it is no good."""
    holder = tickets.use_up(ticket, clock.now())
    if holder is None:
        return False
    try:
        connections.add(connection_id, *holder)
    except ConditionFailed:
        return False
    return True
