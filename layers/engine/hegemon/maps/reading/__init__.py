"""Reads map files: Domination's, Conquest's and our own JSON. docs/maps.md has the formats."""

from collections.abc import Sequence
from dataclasses import dataclass

from hegemon.maps.board import Board
from hegemon.maps.reading.assembly import assemble
from hegemon.maps.reading.charsets import characters
from hegemon.maps.reading.conquest import read_conquest
from hegemon.maps.reading.domination import read_domination
from hegemon.maps.reading.errors import MapError, MapTooLarge
from hegemon.maps.reading.json_format import is_json, read_json
from hegemon.maps.reading.limits import MAX_BYTES, MAX_TERRITORIES
from hegemon.maps.reading.raw_map import RawMap
from hegemon.maps.reading.text import plain_lines, sections

__all__ = ["MAX_BYTES", "MAX_TERRITORIES", "MapError", "MapReading", "MapTooLarge", "read_map"]


@dataclass(frozen=True, slots=True)
class MapReading:
    board: Board
    warnings: list[str]


def read_map(
    data: bytes,
    *,
    id: str,
    name: str | None = None,
    capitals: Sequence[str] = (),
    charset: str | None = None,
) -> MapReading:
    """The playable board in a map file, whose format is told from its content.

    `name` and `capitals` (territories' ids) replace the file's own. With no `charset`, the
    encoding is detected. Whatever the bytes, the only exception is `MapError`, which is a
    `MapTooLarge` when a limit of size is the cause.
    """
    if len(data) > MAX_BYTES:
        raise MapTooLarge(f"the file is larger than 1 MB ({MAX_BYTES:,} bytes)")
    text, warnings = characters(data, charset)
    raw = _read_raw(plain_lines(text))
    board = assemble(raw, id=id, name=name, capitals=capitals)
    return MapReading(board, [*warnings, *raw.warnings()])


def _read_raw(text: str) -> RawMap:
    if not text.strip():
        raise MapError("the file is empty")
    if is_json(text):
        return read_json(text)
    found = sections(text)
    if "countries" in found:
        return read_domination(found)
    if "territories" in found:
        return read_conquest(found)
    raise MapError(
        "this is not a map file: it has no [countries] section (Domination), "
        "no [Territories] section (Conquest), and is not a JSON object"
    )
