"""The way in to live updates."""

from typing_extensions import TypedDict

from hegemon_service.http import Api, Body
from hegemon_service.notifications.sockets import tickets
from hegemon_service.stores.accounts import Account

handler = Api()


class PushTicketRequest(Body):
    """It has no fields."""


class PushTicket(TypedDict):
    url: str


@handler.route("POST", "/push-tickets")
def issue_push_ticket(account: Account, body: PushTicketRequest) -> PushTicket:
    """The URL of a WebSocket, good for one connection within a minute.

    Each of its messages is a `Frame`, which says what to read again and holds none of it.
    """
    return {"url": tickets.issue(account)}
