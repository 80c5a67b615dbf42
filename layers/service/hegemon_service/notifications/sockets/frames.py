"""What the server sends on a WebSocket. A frame says what to read again, and holds none of it."""

from typing import Literal

from typing_extensions import TypedDict


class GameFrame(TypedDict):
    """A game of yours has reached this version."""

    type: Literal["game"]
    game: str
    version: int


class WatchedFrame(TypedDict):
    """A game that you watch has reached this version."""

    type: Literal["watched"]
    game: str
    version: int


class ChatterFrame(TypedDict):
    """A game's chatter has a new post."""

    type: Literal["chatter"]
    game: str


class ChatFrame(TypedDict):
    """The site's chat has a new post."""

    type: Literal["chat"]


class MessageFrame(TypedDict):
    """You have a new private message."""

    type: Literal["message"]


class NotificationFrame(TypedDict):
    """You have a new notification."""

    type: Literal["notification"]
    id: str
    kind: str
    game: str | None


class AliveFrame(TypedDict):
    """The answer to a probe, by which a client knows that its connection has not died."""

    type: Literal["alive"]


Frame = (
    GameFrame
    | WatchedFrame
    | ChatterFrame
    | ChatFrame
    | MessageFrame
    | NotificationFrame
    | AliveFrame
)
