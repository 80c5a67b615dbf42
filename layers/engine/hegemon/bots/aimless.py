"""The `random` player, a yardstick for the others. It picks evenly among the moves of its turn.

A move is an action with its territories or cards. Its amounts and flags are drawn afterwards, as
is the end of a fortify move that needs no border: counting all those pairs would make a turn with
`unlimited_fortify` thousands of moves long.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from hegemon.bots.position import Position
from hegemon.commands import Attack, Command, EndAttack, EndTurn, Fortify, Occupy, Recruit, Trade
from hegemon.sight.shapes import SetView


def move(position: Position, rng: Random) -> Command:
    you = position.you
    if you["phase"] == "allocate":
        places = position.places(you["deploy_targets"])
        return position.placing(Counter(rng.choices(places, k=you["to_deploy"])))
    if step := you["occupy"]:
        return Occupy(rng.randint(0, step["max"]), _some(step["characters"], rng))
    return rng.choice(list(_moves(position, rng)))()


def _moves(position: Position, rng: Random) -> Iterator[Callable[[], Command]]:
    you = position.you
    if "trade" in you["actions"]:
        yield from (partial(trade, position, held, rng) for held in you["sets"])
    for place in position.places(you["deploy_targets"]):
        yield partial(_deploy, position, place, rng)
    for source, targets in you["attacks"].items():
        yield from (partial(_attack, source, target, rng) for target in targets)
    for source, route in you["fortifies"].items():
        ends: Sequence[str | None] = route["to"] or [None]
        yield from (partial(_fortify, position, source, end, rng) for end in ends)
    if offer := you["recruits"]:
        for kind in offer["kinds"]:
            yield from (partial(Recruit, kind, territory) for territory in offer["territories"])
    yield from (end for end in (EndAttack, EndTurn) if end.action in you["actions"])


def trade(position: Position, held: SetView, rng: Random) -> Trade:
    owned, effects = held["bonus_territories"], position.you["trade_effects"]
    return Trade(
        held["cards"],
        rng.choice(owned) if owned else None,
        rng.choice(effects) if effects else None,
    )


def _deploy(position: Position, place: int, rng: Random) -> Command:
    return position.placing({place: rng.randint(1, position.you["to_deploy"])})


def _attack(source: str, target: str, rng: Random) -> Command:
    return Attack(source, target, massive=rng.random() < 0.5, move_all=rng.random() < 0.5)


def _fortify(position: Position, source: str, end: str | None, rng: Random) -> Command:
    index, route = position.board.index, position.you["fortifies"][source]
    target = rng.choice(position.fortify_places(index[source])) if end is None else index[end]
    most = min(route["max"], position.room(target))
    if not most:
        return Fortify(source, position.ids[target], 0, route["characters"])
    escort = _some(route["characters"], rng)
    return Fortify(source, position.ids[target], rng.randint(1, most), escort)


def _some(kinds: Sequence[str], rng: Random) -> list[str]:
    return [kind for kind in kinds if rng.random() < 0.5]
