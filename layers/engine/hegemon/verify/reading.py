"""The parts of an export that the check reads, from a file that anyone may have written.

Every number that sets an amount of work has a bound here.
"""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hegemon.maps import Board, MapDocument, load_board
from hegemon.options import Kind, Options, Ties
from hegemon.rules.armies import LIMIT
from hegemon.state import NEUTRAL
from hegemon.verify.errors import NotAnExport

FORMAT = "hegemon-export/1"
MOST_BYTES = 512 * 1024 * 1024

_CAUSES = {"model_type": "should be an object", "extra_forbidden": "is unknown to this version"}

Part = TypeVar("Part", bound=BaseModel)
Count = Annotated[int, Field(ge=0, le=10**15)]
Armies = Annotated[int, Field(ge=0, le=LIMIT)]
Change = Annotated[int, Field(ge=-LIMIT, le=LIMIT)]
Seat = Annotated[int, Field(ge=1, le=6)]
Owner = Annotated[int, Field(ge=NEUTRAL, le=6)]
Face = Annotated[int, Field(ge=0, le=99)]
Hand = Annotated[list[Face], Field(max_length=6)]
Hex = Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")]
TerritoryId = Annotated[str, Field(max_length=40)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class Holding(_Part):
    owner: Owner
    armies: Armies


class Position(_Part):
    territories: dict[TerritoryId, Holding]


class Seed(_Part):
    commitment: Hex
    seed: Hex


class FinalView(Position):
    dice: Seed
    seats: Seat
    options: Options


class Document(_Part):
    game: FinalView
    map: MapDocument
    battles: Count
    events: list[Any]


class Event(_Part):
    type: str


class ListedDice(_Part):
    count: Face
    faces: Face
    lowest: Face


class ListedRoll(_Part):
    attacker: Hand
    defender: Hand


class Route(_Part):
    seat: Seat
    source: TerritoryId = Field(alias="from")
    target: TerritoryId = Field(alias="to")


class Battle(Route):
    number: Count
    defender: Owner
    massive: bool
    reserve: Annotated[int, Field(ge=1, le=LIMIT)]
    attacker_armies: Armies
    defender_armies: Armies
    attacker_dice: ListedDice
    defender_dice: ListedDice
    ties: Ties
    rolls: list[ListedRoll]
    roll_count: Count
    attacker_losses: Armies
    defender_losses: Armies
    conquered: bool


class Move(Route):
    armies: Armies
    characters: list[Kind]


class Placement(_Part):
    seat: Seat
    placements: dict[TerritoryId, Armies]


class Trade(_Part):
    changes: dict[TerritoryId, Change]


class Figure(_Part):
    seat: Seat
    kind: Kind
    territory: TerritoryId


class Opening(_Part):
    seats: Annotated[list[Seat], Field(max_length=6)]


class Revolution(_Part):
    territory: TerritoryId
    owner: Seat


def read_document(data: bytes) -> Document:
    """Takes any encoding of JSON, with or without a byte-order mark."""
    if len(data) > MOST_BYTES:
        raise NotAnExport(f"it is longer than {MOST_BYTES >> 20} MB")
    parsed = _parse(data)
    named = parsed.get("format") if isinstance(parsed, dict) else None
    if named == FORMAT:
        return read_part(Document, parsed, "the export")
    if isinstance(named, str) and named.startswith(FORMAT.rstrip("0123456789")):
        raise NotAnExport(f"its format is {named[:40]!r}, and this version reads {FORMAT!r}")
    raise NotAnExport(
        f'it has no "format": "{FORMAT}"; get one from GET /games/{{id}}/export once a game is over'
    )


def read_board(document: Document) -> Board:
    try:
        return load_board(document.map)
    except (LookupError, ValueError):
        raise NotAnExport("its map names a territory or continent twice, or lacks one") from None


def read_part(model: type[Part], value: object, where: str) -> Part:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(str(step)[:40] for step in fault["loc"])
        cause = _CAUSES.get(fault["type"], fault["msg"])
        raise NotAnExport(
            f"in {where}, {field!r}: {cause}" if field else f"{where} {cause}"
        ) from None


def _parse(data: bytes) -> object:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Saved in some code page. Any reading does, if it keeps different names apart.
        text = data.decode("latin-1")
    if not text.strip():
        raise NotAnExport("it is empty")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise NotAnExport(f"it is not JSON (line {error.lineno}, column {error.colno})") from None
    except (RecursionError, ValueError):
        raise NotAnExport("its JSON is nested too deep, or has a number too long") from None
