"""The `random` player's orders: any that are legal."""

from random import Random

from hegemon.bots import aimless
from hegemon.bots.ordering.sheet import Sheet
from hegemon.commands import Recruit


def write(sheet: Sheet, rng: Random) -> None:
    position = sheet.position
    while sheet.sets and (sheet.must_trade or rng.random() < 0.5):
        sheet.trade(aimless.trade(position, rng.choice(sheet.sets), rng))
    places = position.places(position.you["deploy_targets"])
    while sheet.pool and places:
        sheet.place(rng.choice(places), rng.randint(1, sheet.pool))
    stacks = sheet.stacks()
    for source in rng.sample(stacks, rng.randint(0, len(stacks))):
        armies = rng.randint(1, position.armies[source] - 1)
        if enemies := sheet.enemies_of(source):
            if sheet.may_attack:
                sheet.attack(source, rng.choice(enemies), 0, armies)
        elif sheet.may_fortify and (friends := sheet.fortify_places(source)):
            sheet.fortify(source, rng.choice(friends), armies)
    if stacks and (kinds := sheet.terms["recruits"]):
        sheet.recruits.append(Recruit(rng.choice(kinds), position.ids[rng.choice(stacks)]))
