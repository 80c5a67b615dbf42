"""A view's ETag, and the conditional headers that hold one."""

import hashlib
import re

from pydantic_core import to_json

from hegemon import GameView
from hegemon_service.common.problems import Code, Problem
from hegemon_service.http.request import Request

_VERSION_TAG = re.compile(r'"?([0-9]{1,15})(?:\.[0-9A-Za-z_-]+)?"?')


def etag_of(shown: GameView) -> str:
    """Not the version alone, since a view also changes when a lock lapses or a delay ends."""
    digest = hashlib.sha256(to_json({**shown, "now": None})).hexdigest()[:16]
    return f'"{shown["version"]}.{digest}"'


def expected_versions(request: Request) -> frozenset[int] | None:
    """The versions that If-Match allows. None if any will do."""
    tags = _tags(request.header("if-match") or "*")
    if "*" in tags:
        return None
    matches = [_VERSION_TAG.fullmatch(tag) for tag in tags]
    if not all(matches):
        raise Problem(Code.INVALID_HEADER, 'If-Match takes a view\'s ETag, or "<version>".')
    return frozenset(int(match[1]) for match in matches if match)


def is_held_already(request: Request, etag: str) -> bool:
    tags = _tags(request.header("if-none-match") or "")
    return etag in tags or "*" in tags


def _tags(header: str) -> list[str]:
    # A proxy that compresses an answer marks its tag as weak.
    return [tag.strip().removeprefix("W/") for tag in header.split(",")]
