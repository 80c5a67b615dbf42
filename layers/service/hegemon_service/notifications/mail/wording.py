"""What a mail about a game says. It names no other player, and tells nothing of the board."""

from datetime import datetime

from hegemon import Game, Player, Status
from hegemon.sight.outlook import outlook
from hegemon.sight.shapes import NextView
from hegemon_service.platform import clock
from hegemon_service.platform.settings import settings

_FOOTER = "You asked for this kind of mail. You can switch it off in your settings."
_WARNINGS = {
    "boot": " If you miss it, you are booted from the game.",
    "boot_vote": " If you miss it, the others can vote to boot you.",
}


def compose(kind: str, game: Game, reader: Player) -> tuple[str, str]:
    """The subject and the text."""
    name = f"{game.name or game.board.name} #{game.id[:4]}"  # as on its card in the lobby
    upcoming = outlook(game, reader.seat, clock.now())
    if upcoming is None:
        subject, news = f"{name} is over", _outcome(game, reader)
    elif not upcoming["until"]:
        subject, news = f"Round {game.round} has started in {name}", _task(game, reader, upcoming)
    elif kind == "deadline":
        subject, news = f"Time is running out in {name}", _task(game, reader, upcoming)
    else:
        subject, news = f"Your move in {name}", _task(game, reader, upcoming)
    site = settings.site_url
    link = f"\n\n{site}/#/games/{game.id}" if site else ""
    return f"Hegemon: {subject}", f"{news}{link}\n\n{_FOOTER}"


def _task(game: Game, reader: Player, upcoming: NextView) -> str:
    until, earliest = upcoming["until"], upcoming["earliest"]
    delay = f" The turn delay lets you begin at {_when(earliest)}." if earliest else ""
    if not until:
        return f"You have no turn to play in this round.{delay}"
    if upcoming["task"] == "allocate":
        return f"Place your starting armies by {_when(until)}, or they will be spread evenly."
    warning = _WARNINGS.get(upcoming["if_missed"] or "", "")
    rounds = "round" if reader.missed == 1 else f"{reader.missed} rounds"
    missed = f"You missed the last {rounds}. " if reader.missed else ""
    task = f"You have until {_when(until)} to finish your turn of round {game.round}."
    return f"{missed}{task}{warning}{delay}"


def _outcome(game: Game, reader: Player) -> str:
    if game.status is Status.ABANDONED:
        result = "The game was abandoned."
    elif not game.winners:
        result = "The game ended in a draw."
    else:
        result = "You won." if reader.seat in game.winners else "You lost."
    return f"{result} Your rating changed by {reader.points:+}." if reader.points else result


def _when(time: str) -> str:
    return datetime.fromisoformat(time).strftime("%H:%M UTC on %d %B")
