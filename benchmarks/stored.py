"""Putting games straight into a stack's tables, where playing them there would take too long.

The service is imported late: its logger has to be made inside a stack.
"""

from collections.abc import Iterable, Iterator, Sequence

from benchmarks import games
from benchmarks.meter import MeteredStack
from hegemon import Game, dump_game
from hegemon_cli.local.template import Json


def load(game_id: str) -> Game:
    from hegemon_service.stores import games as store

    found = store.load(game_id)
    assert found
    return found.game


def save(stack: MeteredStack, all_games: Iterable[Game]) -> None:
    """Store each game as a commit would, but with no log entry and no side effect."""
    from hegemon_service.games import schedule
    from hegemon_service.platform.dynamodb.items import FIRST_FORMAT, encode_item
    from hegemon_service.stores import games as store

    def item_of(game: Game) -> Json:
        kept = store.Stored(game, dump_game(game), schedule.next_due(game, games.NOW))
        item = store.to_item(kept, games.NOW, wakes_bots=False)
        return encode_item({"format": FIRST_FORMAT, **item})

    put(stack, "GamesTable", map(item_of, all_games))


def copies(game: Game, ids: Sequence[str]) -> Iterator[Game]:
    return (games.altered(game, id=game_id) for game_id in ids)


def put(stack: MeteredStack, table: str, items: Iterable[Json]) -> None:
    store = stack.tables[table]
    listeners, store.listeners = store.listeners, []
    with stack.database.transaction(synced=False):
        for item in items:
            store.change(store.get(store.key.of(item)), item)
    store.listeners = listeners
