"""Adding to the maps that players can choose from, and listing them."""

from collections.abc import Sequence
from contextlib import suppress

from hegemon.maps import (
    BUILTIN_MAPS,
    MapDocument,
    MapDrawing,
    board_document,
    builtin_board,
    builtin_drawing,
)
from hegemon.maps.reading import MapError, MapTooLarge, read_map
from hegemon_service.common import idempotency
from hegemon_service.common.callers import Caller
from hegemon_service.common.paging import Page, PageWanted, read_cursor, write_cursor
from hegemon_service.common.problems import Code, Problem
from hegemon_service.common.rate_limits import Limit
from hegemon_service.platform import backoff, clock
from hegemon_service.platform.ids import new_id
from hegemon_service.stores import Contended, Write, maps
from hegemon_service.stores.maps import (
    AFTER_EVERY_UPLOAD,
    MapSummary,
    NoSuchMap,
    find_board,
    summary_of,
)


class UploadedMap(MapDocument):
    warnings: list[str]


def upload(
    caller: Caller, content: bytes, charset: str | None, name: str | None, capitals: Sequence[str]
) -> UploadedMap:
    def plan() -> tuple[tuple[str, list[str]], list[Write]]:
        try:
            reading = read_map(content, id=new_id(), name=name, capitals=capitals, charset=charset)
        except MapError as error:
            code = Code.TOO_LARGE if isinstance(error, MapTooLarge) else Code.INVALID_MAP
            raise Problem(code, f"The map was refused: {error}.", line=error.line) from None
        writes = maps.add(reading.board, caller.account_id, clock.now())
        return (reading.board.id, reading.warnings), writes

    map_id, warnings = idempotency.once_counting_refusals(
        caller, plan, Limit.REFUSED_MAP, Limit.UPLOAD_MAP
    )
    for _ in backoff.attempts(8):
        with suppress(NoSuchMap):  # a repeat can see the receipt a moment before the map
            return {**board_document(find_board(map_id)), "warnings": warnings}
    raise Contended


def document_of(map_id: str) -> MapDocument:
    try:
        return board_document(find_board(map_id))
    except NoSuchMap:
        raise Problem(Code.NOT_FOUND, "There is no such map. GET /maps lists them.") from None


def drawing_of(map_id: str) -> MapDrawing:
    if map_id not in BUILTIN_MAPS:
        raise Problem(Code.NOT_FOUND, "Only a built-in map has a drawing.")
    return builtin_drawing(map_id)


def page(wanted: PageWanted) -> Page[MapSummary]:
    """The built-in maps, then the uploaded ones from the newest."""
    shown, before = (
        read_cursor(wanted.cursor, int, str) if wanted.cursor else (0, AFTER_EVERY_UPLOAD)
    )
    items = [summary_of(builtin_board(each)) for each in BUILTIN_MAPS[shown:][: wanted.limit]]
    shown += len(items)
    if len(items) == wanted.limit:
        return {"items": items, "next": write_cursor(shown, before)}
    uploads, last = maps.uploads(before, wanted.limit - len(items))
    return {"items": items + uploads, "next": write_cursor(shown, last) if last else None}
