"""The exact odds of a roll and of a massive attack, under any dice and tie rule."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, product, repeat, zip_longest
from operator import mul
from typing import NamedTuple

from hegemon.dice import Dice, Terms, roll_losses

MOST_ARMIES = 1000
"""On each side of `battle_odds`, whose work grows faster than the armies do."""

_NEGLIGIBLE = 1e-16  # all the states that are dropped add up to less than 1e-12
_MOST_DICE = 3

Losses = tuple[int, int]
"""The attacker's and the defender's."""
Rolls = list[tuple[int, int, float]]
"""What a roll can cost the attacker and the defender, and the chance of that."""


class _Row(NamedTuple):
    """The chances of states with equally many fallen, by the attacker's losses from `first` up."""

    first: int
    chances: list[float]


class Odds(NamedTuple):
    win: float
    attacker_losses: float
    """Expected, as are the defender's."""
    defender_losses: float


def roll_outcomes(terms: Terms, attackers: int, defenders: int) -> Counter[Losses]:
    """In how many of the equally likely ways one roll between these armies has each outcome."""
    ours, theirs = min(terms.attacker.most, attackers - 1), min(terms.defender.most, defenders)
    return _outcomes(terms, ours, theirs)


def decisive_rolls(terms: Terms, attackers: int, defenders: int) -> Rolls:
    """The losses of the next roll that costs anyone an army, and the chance of each."""
    outcomes = roll_outcomes(terms, attackers, defenders)
    ways = outcomes.total() - outcomes[0, 0]
    return [(*losses, count / ways) for losses, count in outcomes.items() if any(losses)]


def roll_table(terms: Terms) -> dict[tuple[int, int], Rolls]:
    """`decisive_rolls` by attackers and defenders. More armies roll as the most listed do."""
    sizes = product(range(2, terms.attacker.most + 2), range(1, terms.defender.most + 1))
    return {armies: sorted(decisive_rolls(terms, *armies)) for armies in sizes}


def battle_odds(attackers: int, defenders: int, terms: Terms, reserve: int = 1) -> Odds:
    """A massive attack. `attackers` counts the army that stays behind, and `reserve` is at least 1.

    The chance of each state is pushed on to those that can follow it. Every decisive roll adds to
    the armies fallen on both sides together, so states are taken in the order of that sum.
    """
    if max(attackers, defenders) > MOST_ARMIES:
        raise ValueError(f"odds are worked out for at most {MOST_ARMIES:,} armies a side")
    chances: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    limits = attackers - max(reserve, _MOST_DICE), defenders - _MOST_DICE
    for fallen, lost, chance in _melee(decisive_rolls(terms, MOST_ARMIES, MOST_ARMIES), limits):
        if chance >= _NEGLIGIBLE:
            chances[fallen][lost] = chance
    win = attacker_losses = defender_losses = 0.0
    for fallen in range(attackers + defenders):
        for lost, chance in chances.pop(fallen, {}).items():
            attacking, defending = attackers - lost, defenders - (fallen - lost)
            if defending and attacking > reserve:
                for ours, theirs, step in decisive_rolls(terms, attacking, defending):
                    chances[fallen + ours + theirs][lost + ours] += chance * step
            else:
                win += 0 if defending else chance
                attacker_losses += chance * lost
                defender_losses += chance * (fallen - lost)
    return Odds(min(win, 1.0), attacker_losses, defender_losses)


def _melee(rolls: Rolls, limits: Losses) -> Iterator[tuple[int, int, float]]:
    """The states in which a side first reaches its limit: armies fallen, the attacker's, chance.

    Until then every roll has the same odds, so a whole row of states moves on in one step.
    """
    most_lost, most_killed = limits
    rows: dict[int, _Row] = {}
    fallen, (first, chances) = 0, _Row(0, [1.0])
    while chances or rows:
        while chances and (fallen - first >= most_killed or chances[0] < _NEGLIGIBLE):
            yield fallen, first, chances.pop(0)
            first += 1
        while chances and (first + len(chances) > most_lost or chances[-1] < _NEGLIGIBLE):
            yield fallen, first + len(chances) - 1, chances.pop()
        if chances:
            rows[fallen] = _Row(first, chances)
        rows.pop(fallen - _MOST_DICE, None)
        fallen += 1
        first, chances = _next_row(rows, rolls, fallen)


def _next_row(rows: dict[int, _Row], rolls: Rolls, fallen: int) -> _Row:
    inflows = [
        (row.first + lost, row.chances, step)
        for lost, killed, step in rolls
        if (row := rows.get(fallen - lost - killed))
    ]
    first = min((start for start, _, _ in inflows), default=0)
    aligned = [
        chain(repeat(0.0, start - first), map(mul, chances, repeat(step)))
        for start, chances, step in inflows
    ]
    return _Row(first, list(map(sum, zip_longest(*aligned, fillvalue=0.0))))


@cache
def _outcomes(terms: Terms, ours: int, theirs: int) -> Counter[Losses]:
    outcomes: Counter[Losses] = Counter()
    pairs = min(ours, theirs)
    defences = _hands(terms.defender, theirs, pairs).items()
    for attack, attack_ways in _hands(terms.attacker, ours, pairs).items():
        for defence, defence_ways in defences:
            outcomes[roll_losses(attack, defence, terms.ties)] += attack_ways * defence_ways
    return outcomes


def _hands(dice: Dice, count: int, kept: int) -> Counter[tuple[int, ...]]:
    """In how many ways `count` dice show each run of `kept` highest faces."""
    faces = range(dice.lowest, dice.lowest + dice.faces)
    return Counter(
        tuple(sorted(hand, reverse=True)[:kept]) for hand in product(faces, repeat=count)
    )
