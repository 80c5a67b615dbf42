"""A game that is over, as one JSON document with nothing hidden."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic_core import to_json
from typing_extensions import TypedDict

from hegemon.events import Event
from hegemon.luck import LuckView
from hegemon.maps import MapDocument, board_document
from hegemon.sight.event_types import GameEvent
from hegemon.sight.log import tagged_events
from hegemon.sight.shapes import GameView, documented
from hegemon.sight.views import view
from hegemon.state import Game
from hegemon.verify.reading import FORMAT


@documented
class Export(TypedDict):
    """A whole game, the same for everyone who asks."""

    format: str
    """`hegemon-export/1`."""
    game: GameView
    """The last version, with the seed in `dice`."""
    map: MapDocument
    battles: int
    """How many of the events are battles."""
    events: list[GameEvent]
    luck: LuckView


def export_pieces(
    game: Game, log: Iterable[Sequence[Event]], ended_at: int, luck: LuckView
) -> Iterator[bytes]:
    """The text of an `Export`, a piece at a time, from the events of each version in turn."""
    if not game.over:
        raise ValueError("an export holds the seed, so the game has to be over")
    head = {
        "format": FORMAT,
        "game": view(game, None, ended_at),
        "map": board_document(game.board),
        "battles": game.battles,
    }
    yield to_json(head).removesuffix(b"}") + b',"events":['
    comma = b""
    for events in log:
        for event in tagged_events(game, events, None):
            yield comma + to_json(event)
            comma = b","
    yield b'],"luck":' + to_json(luck) + b"}"
