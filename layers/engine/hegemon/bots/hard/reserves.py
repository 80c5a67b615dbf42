"""Where the armies stand between turns: the blind allocation, characters and the fortify move."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from heapq import nlargest
from math import inf

from hegemon.bots.hard.forecast import SHORT_OF_DICE
from hegemon.bots.hard.worth import Worth
from hegemon.bots.position import Position
from hegemon.commands import Command, Fortify, Recruit

_MUSTER = 0.17
"""What an army on the front gains by being one of enough to roll all three dice."""
_IDLE = 0.4
"""What an army loses for each step that it stands back from the enemy."""
_LEAST_GAIN = 0.05
_STRONGHOLDS = 3
_MOST_ENDS = 18
"""Of the territories to fortify from, and for each of those to fortify."""
_WORTH_A_CHARACTER = {"hero": 10, "captain": 14, "flag": 14, "wings": 40}
"""The size of army that a character does more for than its price in armies would."""


def idleness(position: Position, place: int, armies: int) -> float:
    """What it costs that so many armies stand there when the next turn begins."""
    if steps_back := position.steps_to_enemy[place] - 1:
        return _IDLE * (armies - 1) * steps_back
    return -_MUSTER * max(0, armies - SHORT_OF_DICE)


def allocate(worth: Worth) -> Command:
    """A few strong armies, next to the best prizes."""
    position, pool = worth.position, worth.position.you["to_deploy"]
    count = max(_STRONGHOLDS, len(position.you["deploy_targets"]) // 5)
    places = nlargest(count, position.deploy_places(), key=worth.best_prize_near)
    return position.placing(Counter(places[army % len(places)] for army in range(pool)))


def recruit(position: Position) -> Command | None:
    if not (offer := position.you["recruits"]):
        return None
    return best_recruit(position, offer["kinds"], position.places(offer["territories"]))


def best_recruit(position: Position, kinds: Sequence[str], places: list[int]) -> Recruit | None:
    if not places:
        return None
    place = max(places, key=position.armies.__getitem__)
    for kind, least in _WORTH_A_CHARACTER.items():
        if kind in kinds and position.armies[place] >= least:
            return Recruit(kind, position.ids[place])
    return None


def fortify(worth: Worth) -> Command | None:
    position, routes = worth.position, worth.position.you["fortifies"]
    spares = {position.board.index[name]: route["max"] for name, route in routes.items()}
    if not (move := best_move(worth, spares, position.fortify_places)):
        return None
    source, target, count = move
    route = routes[position.ids[source]]
    escort = route["characters"] if 2 * count > route["max"] else []
    return Fortify(position.ids[source], position.ids[target], count, escort)


def best_move(
    worth: Worth, spares: dict[int, int], ends: Callable[[int], list[int]]
) -> tuple[int, int, int] | None:
    """The move that most lowers the sum of `_cost`. Each one lowers it, so they come to an end."""
    position = worth.position
    costs: dict[tuple[int, int], float] = {}

    def saving(place: int, change: int) -> float:
        for armies in (position.armies[place], position.armies[place] + change):
            if (place, armies) not in costs:
                costs[place, armies] = _cost(worth, place, armies)
        return costs[place, position.armies[place]] - costs[place, position.armies[place] + change]

    need = cache(lambda place: saving(place, 1) if position.room(place) else -inf)
    moves = []
    for source in position.shortlist(list(spares), _MOST_ENDS, lambda at: saving(at, -spares[at])):
        spare = spares[source]
        for target in position.shortlist(ends(source), _MOST_ENDS, need):
            if position.owners[target] == position.seat or not position.on_front(source):
                most = min(spare, position.room(target))
                for count in {most, most // 2} - {0}:
                    gain = saving(source, -count) + saving(target, count)
                    moves.append((gain, source, target, count))
    gain, source, target, count = max(moves, default=(0, 0, 0, 0))
    return None if gain < _LEAST_GAIN else (source, target, count)


def _cost(worth: Worth, place: int, armies: int) -> float:
    return worth.exposure(place, armies) + idleness(worth.position, place, armies)
