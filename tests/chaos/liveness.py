"""No game is stuck. These checks read the table, since asking the API would move a game on."""

from hegemon import due_at, free_at, opens_at
from hegemon_service.platform.dynamodb.items import decode_item
from hegemon_service.stores.games import Packed

_DAY = 24 * 3600
_MINUTES_TO_RECOVER = 12
"""An opening that has kept failing is looked at again after ten."""


def check_recovery(world):
    """Once the faults stop, the sweep brings every game up to date, with no redrive."""
    stack, require = world.stack, world.ledger.require
    healed_at = stack.now
    for minutes in (0, 2, _MINUTES_TO_RECOVER - 2):
        stack.advance(minutes * 60)
    for stored in _games(stack):
        game = stored.game
        waits = {"its deadline": due_at(game), "its opening": opens_at(game)}
        waits |= {player.name: free_at(game, player.seat) for player in game.players if player.bot}
        for what, since in waits.items():
            require(since is None or since > healed_at, "stuck", f"{game.id} waits for {what}")
            is_watched = since is None or (stored.due_at or _DAY**2) <= max(since, stack.now + 60)
            require(is_watched, "stuck", f"the sweep would miss {what} in {game.id}")


def check_that_all_games_end(world):
    """Left alone, every game is abandoned, and gives its seats back."""
    world.stack.advance(31 * _DAY)
    for stored in _games(world.stack):
        ended = stored.game.over and stored.due_at is None
        world.ledger.require(ended, "stuck", f"{stored.game.id} outlives a month of silence")
    for item in map(decode_item, world.stack.items("SiteTable")):
        world.ledger.require(item["sk"] != "seats" or not item.get("games"), "seats", f"{item}")


def _games(stack):
    return [Packed(decode_item(item)).unpack() for item in stack.items("GamesTable")]
