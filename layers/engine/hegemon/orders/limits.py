"""The bounds of a round's orders. Together they keep its resolution within one commit."""

from hegemon.rules import fortification
from hegemon.state import State

ATTACKS_PER_ROUND = 180
"""Shared equally among the seats."""
ROLLS_PER_PLAYER = 100_000
"""Once a player's attacks have rolled so often in a round, the rest of them are skipped."""
MOST_FORTIFIES = 30


def most_attacks(game: State) -> int:
    return ATTACKS_PER_ROUND // game.seats


def most_fortifies(game: State) -> int:
    return MOST_FORTIFIES if fortification.is_unlimited(game) else 1
