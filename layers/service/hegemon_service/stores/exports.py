"""Exports that are too long for an answer, as files that a link leads to."""

from typing import IO

from hegemon_service.platform.files import File
from hegemon_service.platform.settings import settings

_LINK_SECONDS = 300
# The bucket keeps a file for a day, so one that is this young outlives any link to it.
_REUSE_SECONDS = 12 * 3600


def link_to(game_id: str, now: int) -> str | None:
    """None if the export has not been saved lately."""
    file = _file(game_id, now)
    return file.link(_LINK_SECONDS) if file.exists() else None


def save(game_id: str, content: IO[bytes], now: int) -> str:
    """Returns the link."""
    file = _file(game_id, now)
    file.write(content, "application/json", f"hegemon-{game_id}.json")
    return file.link(_LINK_SECONDS)


def _file(game_id: str, now: int) -> File:
    return File(settings.exports_bucket, f"{now // _REUSE_SECONDS}/{game_id}.json")
