"""The maps that players have uploaded, and their entries in the catalogue."""

from functools import lru_cache
from typing import Any

from typing_extensions import TypedDict

from hegemon.maps import BUILTIN_MAPS, Board, board_document, builtin_board, load_board
from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores.packing import pack, unpack
from hegemon_service.stores.partitions import Listing

MAP = ItemKind("map", Table.SITE)
CATALOGUE_ENTRY = ItemKind("catalogue entry", Table.SITE)

AFTER_EVERY_UPLOAD = "~"
_CATALOGUE = "maps"


class NoSuchMap(LookupError):
    pass


class _UnreadBoard(Board):
    """An uploaded map, which is read when anything but its id is first asked for."""

    def __init__(self, map_id: str) -> None:
        vars(self)["id"] = map_id

    def __getattr__(self, name: str) -> Any:
        vars(self).update(vars(_uploaded_board(self.id)))
        return object.__getattribute__(self, name)


class MapSummary(TypedDict):
    id: str
    name: str
    territories: int
    continents: int
    has_capitals: bool
    builtin: bool


def summary_of(board: Board) -> MapSummary:
    return {
        "id": board.id,
        "name": board.name,
        "territories": len(board.territories),
        "continents": len(board.continents),
        "has_capitals": bool(board.capitals),
        "builtin": board.id in BUILTIN_MAPS,
    }


def find_board(map_id: str) -> Board:
    """A built-in map or an uploaded one."""
    return builtin_board(map_id) if map_id in BUILTIN_MAPS else _uploaded_board(map_id)


def board_on_demand(map_id: str) -> Board:
    """The same, for a reader of many games who may need no more of a map than its id."""
    return builtin_board(map_id) if map_id in BUILTIN_MAPS else _UnreadBoard(map_id)


def add(board: Board, uploader_id: str, now: int) -> list[Write]:
    stored = {"document": pack(board_document(board)), "uploader": uploader_id}
    listed = {"pk": _CATALOGUE, "sk": f"{now:012}#{board.id}", "summary": summary_of(board)}
    return [dynamodb.put(MAP, _key(board.id) | stored), dynamodb.put(CATALOGUE_ENTRY, listed)]


def uploads(before: str, limit: int) -> Listing[MapSummary]:
    """From the newest."""
    items, last = dynamodb.query(
        CATALOGUE_ENTRY,
        "#pk = :catalogue AND #sk < :before",
        {"catalogue": _CATALOGUE, "before": before},
        limit=limit,
        descending=True,
    )
    return [item["summary"] for item in items], last["sk"] if last else None


@lru_cache(maxsize=64)  # a stored map never changes
def _uploaded_board(map_id: str) -> Board:
    item = dynamodb.get(MAP, _key(map_id))
    if item is None:
        raise NoSuchMap(map_id)
    return load_board(unpack(item["document"]))


def _key(map_id: str) -> Item:
    return {"pk": f"map#{map_id}", "sk": "map"}
