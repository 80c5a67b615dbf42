"""Tickets to connect. A browser can put no header on a WebSocket, and a URL ends up in logs."""

import secrets

from hegemon_service.common.callers import Caller
from hegemon_service.common.rate_limits import Limit, spend
from hegemon_service.platform import clock
from hegemon_service.platform.settings import settings
from hegemon_service.stores import ConditionFailed, connections, tickets

SECONDS_VALID = 60


def issue(caller: Caller) -> str:
    """The URL to connect to."""
    spend(Limit.PUSH_TICKET, caller.account_id)
    ticket = secrets.token_urlsafe(24)
    holder = tickets.Holder(caller.account_id, caller.token_issued_at)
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
