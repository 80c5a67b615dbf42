"""The boards of the forums. A site starts with two, which operators can change like any other."""

from typing import NamedTuple

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ItemKind, Table, Write

BOARD = ItemKind("board", Table.SITE)

_BOARDS = "boards"


class Board(NamedTuple):
    id: str
    name: str
    about: str
    hidden: bool = False


_FIRST = (
    Board("strategy", "Strategy", "Openings, odds, and games worth a second look."),
    Board("ideas", "Ideas", "What would make the game or this site better."),
)


def every_board() -> dict[str, Board]:
    items, _ = dynamodb.query(BOARD, "#pk = :pk", {"pk": _BOARDS})
    stored = (Board(*(item[name] for name in Board._fields)) for item in items)
    return {board.id: board for board in (*_FIRST, *stored)}


def put(board: Board) -> Write:
    return dynamodb.put(BOARD, {"pk": _BOARDS, "sk": board.id, **board._asdict()})
