"""Who at a game's table may know of whom."""

from hegemon import Game, teams


def is_masked(game: Game) -> bool:
    """Whether names are secret. Blocks then do nothing, as a missing post would name its seat."""
    return game.options.anonymous and not game.over


def team_of(game: Game, seat: int) -> int | None:
    """None without teams, and before the start, when anyone could still change seats."""
    return teams.team_of(game, seat) if game.options.team_size > 1 and game.started else None
