"""The `hard` player. It puts a price on land and armies, and plays the raid that gains most."""

from heapq import nlargest
from math import sqrt
from random import Random

from hegemon.bots.hard import reserves, trading
from hegemon.bots.hard.forecast import SHORT_OF_DICE
from hegemon.bots.hard.raids import DEPTH, best_raid
from hegemon.bots.hard.worth import Worth
from hegemon.bots.position import Position
from hegemon.commands import Attack, Command, EndAttack, EndTurn, Occupy
from hegemon.sight.shapes import OccupyView

_MOST_WEIGHED = 18
"""Of the territories to deploy on or to plan a raid from, so that a large map takes no longer."""
_PARTS = 3
_HANDFUL = 3


def move(position: Position, rng: Random) -> Command:
    you, worth = position.you, Worth(position)
    forced = "deploy" not in you["actions"]
    if "trade" in you["actions"] and (trade := trading.trade(worth, you["sets"], forced)):
        return trade
    if you["phase"] == "allocate":
        return reserves.allocate(worth)
    if you["phase"] == "deploy":
        place, share = best_placement(worth, you["to_deploy"], rng)
        return position.placing({place: share})
    if step := you["occupy"]:
        return _occupy(worth, step)
    if you["phase"] == "attack":
        return _attack(worth) or EndAttack()
    return reserves.recruit(position) or reserves.fortify(worth) or EndTurn()


def best_placement(worth: Worth, pool: int, rng: Random) -> tuple[int, int]:
    """All of the new armies or a part of them, wherever each one adds most."""
    position = worth.position
    places = position.deploy_places()
    rng.shuffle(places)
    offers = []
    for place in nlargest(_MOST_WEIGHED, places, key=lambda place: _promise(worth, place)):
        armies = position.armies[place]
        before = best_raid(worth, place, armies).value
        for share in {pool, min(pool, max(_HANDFUL, pool // _PARTS))}:
            share = min(share, position.room(place))
            gain = best_raid(worth, place, armies + share).value - before
            offers.append((gain / share, share, place))
    _, share, place = max(offers)
    return place, share


def _promise(worth: Worth, place: int) -> float:
    armies = worth.position.armies[place]
    return worth.best_prize_near(place) + sqrt(armies) + worth.exposure(place, armies)


def _attack(worth: Worth) -> Command | None:
    """The largest army goes first, since what it leaves undone is what the others should try."""
    position = worth.position
    sources = sorted(position.places(position.you["attacks"]), key=position.armies.__getitem__)
    for rank, source in enumerate(reversed(sources)):
        depth = 1 if position.is_rationed and rank >= _MOST_WEIGHED else DEPTH
        armies = position.armies[source]
        if path := best_raid(worth, source, armies, depth).path:
            # Stopping half-way leaves room to think again if the dice go badly.
            reserve = min(armies - 1, max(SHORT_OF_DICE, armies // 2))
            return Attack(position.ids[source], position.ids[path[0]], True, reserve, False)
    return None


def _occupy(worth: Worth, step: OccupyView) -> Command:
    position, most = worth.position, step["max"]
    source, target = position.places([step["from"], step["to"]])

    def value(count: int) -> float:
        behind, ahead = position.armies[source] - count, position.armies[target] + count
        return sum(
            best_raid(worth, place, armies).value - reserves.idleness(position, place, armies)
            for place, armies in ((source, behind), (target, ahead))
        )

    count = max(
        sorted({0, min(1, most), most // 2, max(0, most - 1), most}, reverse=True), key=value
    )
    return Occupy(count, step["characters"] if 2 * count >= most else ())
