"""The `easy` player's orders: it attacks wherever it expects to be ahead."""

from random import Random

from hegemon.bots import easy
from hegemon.bots.ordering.sheet import Sheet


def write(sheet: Sheet, rng: Random) -> None:
    position = sheet.position
    while sheet.sets:
        sheet.trade(easy.trade(position, sheet.sets[0], rng))
    if position.you["deploy_targets"]:
        for place, armies in easy.handfuls(position, sheet.pool, rng).items():
            sheet.place(place, armies)
    _attack(sheet, rng)
    _bring_up(sheet)


def _attack(sheet: Sheet, rng: Random) -> None:
    position = sheet.position
    stacks = sheet.stacks()
    while stacks and sheet.may_attack:
        source = stacks.pop(rng.randrange(len(stacks)))
        if weaker := [at for at in sheet.enemies_of(source) if easy.is_ahead(position, source, at)]:
            target = rng.choice(weaker)
            survivors = max(1, position.armies[source] - 1 - position.armies[target])
            sheet.attack(source, target, survivors)
            if survivors > 1:
                stacks.append(target)


def _bring_up(sheet: Sheet) -> None:
    position = sheet.position
    steps = position.steps_to_enemy
    for source in sheet.stacks():
        if sheet.may_fortify and not position.on_front(source):
            target = min(sheet.fortify_places(source), key=steps.__getitem__, default=source)
            if steps[target] < steps[source]:
                sheet.fortify(source, target)
