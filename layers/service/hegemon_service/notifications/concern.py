"""Which players a piece of news about a game concerns, whatever channel then tells them."""

from hegemon import Game, Player, Status, Turn, standing
from hegemon.time_control.durations import reminder_at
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
    now = clock.now()
    if game.round != round_number or now >= (game.deadline or 0):
        return False
    if standing(game, player.seat, now) != "can_play":
        return False
    if game.status is Status.ALLOCATING:
        return True
    if kind == "deadline":
        return now >= (reminder_at(game) or 0)  # a late one may find the next mover, with all day
    return player.turn is Turn.PENDING
