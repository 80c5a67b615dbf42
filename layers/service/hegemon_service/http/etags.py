"""The ETags of views and lists, and answers to those who hold one."""

import hashlib
from typing import Any, TypeVar

from pydantic_core import to_json

from hegemon import GameView
from hegemon_service.http.api import Answer
from hegemon_service.http.request import Request

T = TypeVar("T")

CONDITIONAL: dict[str, Any] = {
    "headers": ("If-None-Match",),
    "other_answers": {304: "Nothing is new."},
}
"""The traits of a route that answers by `unless_held`."""


def etag_of(shown: GameView) -> str:
    """Not the version alone, since a view also changes when a lock lapses or a delay ends."""
    return f'"{shown["version"]}.{_digest({**shown, "now": None})}"'


def unless_held(request: Request, body: T, etag: str | None = None) -> Answer[T]:
    """The body with its ETag, or 304 if the caller holds that. By default the tag is its hash."""
    held = request.tags("if-none-match")
    anything_will_do = etag and "*" in held  # not for a list, where 1.0.0 passed over the header
    etag = etag or f'"{_digest(body)}"'
    if anything_will_do or etag in held:
        return Answer(None, {"ETag": etag}, status=304)
    return Answer(body, {"ETag": etag})


def _digest(body: object) -> str:
    return hashlib.sha256(to_json(body)).hexdigest()[:16]
