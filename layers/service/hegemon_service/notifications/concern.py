"""Which players a piece of news about a game concerns, whatever channel then tells them."""

from hegemon import Game, Player, Status, Turn
from hegemon.state import NOBODY
from hegemon_service.games.schedule import REMINDER_SECONDS
from hegemon_service.platform import clock
from hegemon_service.stores import accounts, games
from hegemon_service.stores.accounts import Account


def to_be_told(game_id: str, kind: str, round_number: int) -> list[tuple[Account, Player, Game]]:
    """The news may come late or twice, so the game as it is now decides."""
    stored = games.load(game_id)
    if stored is None:
        return []
    game = stored.game
    concerned = {
        player.account: player
        for player in game.players
        if player.account and _concerns(player, game, kind, round_number)
    }
    found = accounts.by_id(concerned).values()
    return [(account, concerned[account.id], game) for account in found if not account.suspended]


def _concerns(player: Player, game: Game, kind: str, round_number: int) -> bool:
    if kind == "game_over":
        return game.over and not game.deleted
    seconds_left = (game.deadline or 0) - clock.now()
    if game.over or game.round != round_number or seconds_left <= 0:
        return False
    if not player.living or player.turn is Turn.DONE or game.mover not in (NOBODY, player.seat):
        return False
    if game.status is Status.ALLOCATING:
        return True
    if kind == "deadline":
        return seconds_left <= REMINDER_SECONDS  # a late one may find the next mover, with all day
    return player.turn is Turn.PENDING
