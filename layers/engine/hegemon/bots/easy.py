"""The `easy` player: an honest beginner, who attacks when ahead and has no plan.

It knows nothing of continents, characters or the odds, and looks no further than next door.
"""

from collections import Counter
from random import Random

from hegemon.bots.position import Position
from hegemon.commands import Attack, Command, EndAttack, EndTurn, Fortify, Occupy, Trade
from hegemon.sight.shapes import SetView

_HANDFULS = 3


def move(position: Position, rng: Random) -> Command:
    you = position.you
    if "trade" in you["actions"]:
        return trade(position, you["sets"][0], rng)
    if you["deploy_targets"]:
        return position.placing(handfuls(position, you["to_deploy"], rng))
    if step := you["occupy"]:
        exposed = position.on_front(position.board.index[step["from"]])
        onward = position.on_front(position.board.index[step["to"]])
        return Occupy(step["max"] if onward or not exposed else 0)
    if you["phase"] == "attack":
        return _attack(position, rng) or EndAttack()
    return _bring_up(position) or EndTurn()


def trade(position: Position, held: SetView, rng: Random) -> Trade:
    effects = position.you["trade_effects"]
    return Trade(held["cards"], effect=rng.choice(effects) if effects else None)


def handfuls(position: Position, pool: int, rng: Random) -> Counter[int]:
    """New armies go in a few handfuls, anywhere along the front."""
    count = pool if position.you["phase"] == "allocate" else min(pool, _HANDFULS)
    shares: Counter[int] = Counter()
    for rank, place in enumerate(rng.choices(position.deploy_places(), k=count)):
        shares[place] += (pool + rank) // count
    return shares


def is_ahead(position: Position, source: int, target: int) -> bool:
    """A full territory attacks in any case, since waiting cannot put it ahead."""
    return position.armies[source] > position.armies[target] or not position.room(source)


def _attack(position: Position, rng: Random) -> Command | None:
    index = position.board.index
    ahead = [
        (source, target)
        for source, targets in position.you["attacks"].items()
        for target in targets
        if is_ahead(position, index[source], index[target])
    ]
    return Attack(*rng.choice(ahead), massive=True) if ahead else None


def _bring_up(position: Position) -> Command | None:
    """The largest army behind the lines goes a step nearer to the enemy."""
    steps = position.steps_to_enemy
    sources = position.places(position.you["fortifies"])
    for source in sorted(sources, key=position.armies.__getitem__, reverse=True):
        if position.on_front(source):
            continue
        target = min(position.fortify_places(source), key=steps.__getitem__)
        count = min(position.you["fortifies"][position.ids[source]]["max"], position.room(target))
        if count and steps[target] < steps[source]:
            return Fortify(position.ids[source], position.ids[target], count)
    return None
