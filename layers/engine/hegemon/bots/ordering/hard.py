"""The `hard` player's orders: its best raids, written out as if each battle went as expected."""

from random import Random

from hegemon.bots import hard
from hegemon.bots.hard import reserves, trading
from hegemon.bots.hard.forecast import forecast
from hegemon.bots.hard.raids import best_raid
from hegemon.bots.hard.worth import Worth
from hegemon.bots.ordering.sheet import Sheet

_MOST_PLACEMENTS = 4
_MOST_RAIDS = 60
"""Of those that are searched for, so that a large map takes no longer."""


def write(sheet: Sheet, rng: Random) -> None:
    position = sheet.position
    while sheet.sets and (trade := trading.trade(Worth(position), sheet.sets, sheet.must_trade)):
        sheet.trade(trade)
    _place(sheet, rng)
    _attack(sheet)
    _fortify(sheet)
    if recruit := reserves.best_recruit(position, sheet.terms["recruits"], sheet.stacks()):
        sheet.recruits.append(recruit)


def _place(sheet: Sheet, rng: Random) -> None:
    position = sheet.position
    for left in reversed(range(_MOST_PLACEMENTS)):
        if sheet.pool and any(map(position.room, position.places(position.you["deploy_targets"]))):
            place, share = hard.best_placement(Worth(position), sheet.pool, rng)
            sheet.place(place, share if left else sheet.pool)


def _attack(sheet: Sheet) -> None:
    """The largest army goes first, and the rest of a raid is planned again after each step."""
    position = sheet.position
    stacks, worth = sheet.stacks(), Worth(position)
    for _ in range(_MOST_RAIDS + sheet.terms["most_attacks"]):
        stacks = [place for place in stacks if sheet.enemies_of(place)]
        if not (stacks and sheet.may_attack):
            return
        source = max(stacks, key=position.armies.__getitem__)
        stacks.remove(source)
        if path := best_raid(worth, source, position.armies[source]).path:
            stacks += _strike(sheet, worth, source, path[0])
            worth = Worth(position)


def _strike(sheet: Sheet, worth: Worth, source: int, target: int) -> list[int]:
    """Returns where that leaves armies. All go, unless the target is a dead end."""
    position = sheet.position
    armies, defenders = position.armies[source], position.armies[target]
    terms, enough = worth.terms(source, target), 2 * defenders + 3
    sent = enough if enough < armies - 1 and not sheet.enemies_of(target) else None
    survivors = forecast(terms, sent + 1 if sent else armies, defenders).survivors
    sheet.attack(source, target, max(1, survivors - 1), sent)
    return [place for place in (source, target) if position.armies[place] > 1]


def _fortify(sheet: Sheet) -> None:
    position = sheet.position
    while sheet.may_fortify:
        spares = {place: position.armies[place] - 1 for place in sheet.stacks()}
        if not (move := reserves.best_move(Worth(position), spares, sheet.fortify_places)):
            return
        source, target, count = move
        sheet.fortify(source, target, None if count == spares[source] else count)
