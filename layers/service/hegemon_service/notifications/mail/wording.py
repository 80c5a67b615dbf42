"""What a mail about a game says. It names no other player, and tells nothing of the board."""

from datetime import UTC, datetime

from hegemon import Game, Player, Status
from hegemon_service.platform import clock
from hegemon_service.platform.settings import settings

_FOOTER = "You asked for this kind of mail. You can switch it off in your settings."


def compose(kind: str, game: Game, reader: Player) -> tuple[str, str]:
    """The subject and the text."""
    if kind == "game_over":
        subject, news = f"Game {game.id} is over", _outcome(game, reader)
    elif kind == "deadline":
        subject, news = f"Time is running out in game {game.id}", _task(game, reader)
    else:
        subject, news = f"Your move in game {game.id}", _task(game, reader)
    site = settings.site_url
    link = f"\n\n{site}/#/games/{game.id}" if site else ""
    return f"Hegemon: {subject}", f"{news}{link}\n\n{_FOOTER}"


def _task(game: Game, reader: Player) -> str:
    until = _when(game.deadline or 0)
    if game.status is Status.ALLOCATING:
        return f"Place your starting armies by {until}, or they will be spread evenly."
    resting = reader.rested_at > clock.now()
    delay = f" The turn delay lets you begin at {_when(reader.rested_at)}." if resting else ""
    return f"You have until {until} to finish your turn of round {game.round}.{delay}"


def _outcome(game: Game, reader: Player) -> str:
    if game.status is Status.ABANDONED:
        result = "The game was abandoned."
    elif not game.winners:
        result = "The game ended in a draw."
    else:
        result = "You won." if reader.seat in game.winners else "You lost."
    return f"{result} Your rating changed by {reader.points:+}." if reader.points else result


def _when(instant: int) -> str:
    return datetime.fromtimestamp(instant, UTC).strftime("%H:%M UTC on %d %B")
