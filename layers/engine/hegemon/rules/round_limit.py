"""A game of so many rounds and no more. Owns `round_limit`."""

from hegemon.state import State


def in_last_round(game: State) -> bool:
    return game.round == game.options.round_limit
