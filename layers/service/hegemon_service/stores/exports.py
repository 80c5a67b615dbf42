"""Exports that are too long for an answer, as files that a link leads to."""

from typing import IO

from hegemon_service.platform.files import File
from hegemon_service.platform.settings import settings

MOST_INLINE_BYTES = 2_000_000
"""Lambda answers with at most 6 MB of JSON, and escaping the body in there can triple it."""

_LINK_SECONDS = 300
# The bucket keeps a file for a day, so one that is this young outlives any link to it.
_REUSE_SECONDS = 12 * 3600


def link_to(game_id: str, now: int) -> str | None:
    """None if the export has not been saved lately."""
    file = _file(game_id, now)
    return file.link(_LINK_SECONDS) if file.exists() else None


def save(name: str, content: IO[bytes], now: int) -> str:
    """Returns the link. A game's export is named by its id."""
    file = _file(name, now)
    file.write(content, "application/json", f"hegemon-{name}.json")
    return file.link(_LINK_SECONDS)


def _file(name: str, now: int) -> File:
    return File(settings.exports_bucket, f"{now // _REUSE_SECONDS}/{name}.json")
