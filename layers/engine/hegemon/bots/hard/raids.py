"""Finding the best chain of conquests for an army, by a narrow search along the borders."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from hegemon.bots.hard.forecast import SHORT_OF_DICE, forecast
from hegemon.bots.hard.worth import Worth

_WIDTH = 2  # the raids that are kept after each step
DEPTH = 6
_FAINT_HOPE = 0.3  # a raid less likely than this is followed no further
_WEAK = 0.35  # against an attack that is short of dice: those armies could wait for more


class Raid(NamedTuple):
    value: float
    """The expected gain if it ends here, counting the danger that its armies are left in."""
    path: tuple[int, ...]
    """Empty for staying put."""
    place: int
    """Where its armies then stand: they follow each conquest, unless that is a dead end."""
    armies: int
    chance: float
    exposure: float
    """That of `place`."""


def best_raid(worth: Worth, source: int, armies: int, depth: int = DEPTH) -> Raid:
    """What so many armies on a territory of the bot's can do best."""
    exposure = worth.exposure(source, armies)
    best = Raid(-exposure, (), source, armies, 1.0, exposure)
    raids = [best]
    for _ in range(depth):
        hopeful = [raid for raid in raids if raid.armies > 1 and raid.chance > _FAINT_HOPE]
        raids = nlargest(_WIDTH, (on for raid in hopeful for on in _onward(worth, source, raid)))
        if not raids:
            break
        best = max(best, raids[0])
    return best


def _onward(worth: Worth, source: int, raid: Raid) -> Iterator[Raid]:
    position, taken, here = worth.position, raid.path, raid.place
    targets = [target for target in worth.targets(here) if target not in taken]
    failed = -worth.exposure(here, min(2, raid.armies - 1), taken) if targets else 0
    for target in targets:
        terms = worth.terms(source, target)
        win, lost, killed, survivors = forecast(terms, raid.armies, position.armies[target])
        path, arriving = (*taken, target), max(1, survivors - 1)
        if exposure := worth.exposure(target, arriving, path):
            place, behind = target, worth.exposure(here, 1, path)
        else:
            place, behind, exposure = here, 0, worth.exposure(here, arriving, path)
        won = worth.prize(target, taken) - exposure - behind
        trade = (
            worth.spite[position.owners[target]] * killed
            - lost
            - _WEAK * (raid.armies <= SHORT_OF_DICE)
        )
        gain = trade + win * won + (1 - win) * failed + raid.exposure
        yield Raid(
            raid.value + raid.chance * gain, path, place, arriving, raid.chance * win, exposure
        )
