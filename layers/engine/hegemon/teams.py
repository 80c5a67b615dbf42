"""Sides. Owns `team_size`. A side is a team of neighbouring seats, or one player."""

from hegemon.state import State


def team_of(game: State, seat: int) -> int:
    return (seat - 1) // game.options.team_size + 1


def settled_team(game: State, seat: int) -> int | None:
    """None without teams, and before the start, when anyone could still change seats."""
    return team_of(game, seat) if game.options.team_size > 1 and game.started else None


def side(game: State, seat: int) -> range:
    """The seats of a player's team, fallen members too."""
    size = game.options.team_size
    first = seat - (seat - 1) % size
    return range(first, first + size)


def line_up(game: State) -> list[list[int]]:
    """The seats of each team. Empty without teams."""
    size = game.options.team_size
    return [list(side(game, seat)) for seat in range(1, game.seats + 1, size)] if size > 1 else []


def allies(game: State, seat: int) -> list[int]:
    """The living seats of a player's team. The armies of one who forfeited are on nobody's."""
    return [ally for ally in side(game, seat) if game.players[ally - 1].living]


def friendly_places(game: State, seat: int) -> list[int]:
    """The territories of a player's team, in the map's order."""
    if not game.started:
        return []
    friends = allies(game, seat)
    return [place for place, owner in enumerate(game.owners) if owner in friends]
