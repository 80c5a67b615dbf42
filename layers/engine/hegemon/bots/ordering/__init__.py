"""How each computer player writes the orders of a simultaneous round."""

from collections.abc import Callable
from random import Random

from hegemon.bots.ordering import aimless, easy, hard
from hegemon.bots.ordering.sheet import Sheet
from hegemon.bots.position import Position
from hegemon.commands import Orders

_WRITERS: dict[str, Callable[[Sheet, Random], None]] = {
    "hard": hard.write,
    "easy": easy.write,
    "random": aimless.write,
}


def orders_of(level: str, position: Position, rng: Random) -> Orders:
    sheet = Sheet(position)
    _WRITERS[level](sheet, rng)
    return sheet.orders()
