"""Fighting a battle from the seed. Nothing here knows of a game, so a checker can use it alone.

Battle n reads SHAKE-256(seed, "battle", n as 8 bytes big-endian), dropping each byte of 210 or
more. 210 is a multiple of 5, 6 and 7, so the faces of every die are equally likely.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import shake_256
from typing import NamedTuple

from hegemon.options import Ties

ROLLS_LISTED = 200
_UNFAIR_BYTES = bytes(range(210, 256))


class Dice(NamedTuple):
    """What one side rolls: up to `most` dice, each showing `lowest` to `lowest + faces - 1`."""

    most: int
    faces: int = 6
    lowest: int = 1


class Terms(NamedTuple):
    attacker: Dice = Dice(3)
    defender: Dice = Dice(2)
    ties: Ties = "defender"


class Fight(NamedTuple):
    rolls: list[list[list[int]]]
    """The first 200, each as [the attacker's dice, the defender's], highest first."""
    roll_count: int
    attacker_losses: int
    defender_losses: int


Tally = list[list[int]]
"""Rows of [the attacker's number of dice, the defender's, how many rolls had those]."""


def roll_losses(attack: Sequence[int], defence: Sequence[int], ties: Ties) -> tuple[int, int]:
    """What one roll costs the attacker and the defender. Both hands come highest first."""
    attacker = defender = 0
    for attacking, defending in zip(attack, defence, strict=False):
        if attacking > defending or (attacking == defending and ties == "bloodlust"):
            defender += 1
        elif attacking < defending or ties == "defender":
            attacker += 1
    return attacker, defender


def fight(
    seed: bytes,
    number: int,
    attackers: int,
    defenders: int,
    terms: Terms,
    *,
    massive: bool = True,
    reserve: int = 1,
) -> Fight:
    """Battle `number`: one roll, or if `massive`, rolls until the defender or `reserve` ends it.

    `attackers` counts the army that has to stay behind, and `reserve` is at least 1.
    """
    return fight_and_tally(seed, number, attackers, defenders, terms, massive, reserve)[0]


def fight_and_tally(
    seed: bytes,
    number: int,
    attackers: int,
    defenders: int,
    terms: Terms,
    massive: bool,
    reserve: int,
) -> tuple[Fight, Tally]:
    """The same, with a tally of the rolls that are not listed."""
    stream = _Stream(seed, number)
    attack_dice, defence_dice, ties = terms
    attack_faces, defence_faces = _faces(attack_dice), _faces(defence_dice)
    attacking, defending = attackers, defenders
    rolls: list[list[list[int]]] = []
    unlisted: Tally = []
    count = 0
    while defending and attacking > reserve and (massive or not count):
        ours, theirs = min(attack_dice.most, attacking - 1), min(defence_dice.most, defending)
        if count < ROLLS_LISTED:
            batch = 1
            drawn = stream.take(ours + theirs)
            attack = sorted(drawn[:ours].translate(attack_faces), reverse=True)
            defence = sorted(drawn[ours:].translate(defence_faces), reverse=True)
            rolls.append([attack, defence])
            lost, killed = roll_losses(attack, defence, ties)
        else:
            # However these rolls go, each of them takes place, and with the same numbers of dice.
            slack = min(attacking - max(reserve, ours) - 1, defending - theirs)
            batch = slack // min(ours, theirs) + 1
            lost, killed = _batch_losses(stream.take(batch * (ours + theirs)), ours, theirs, terms)
            if not unlisted or unlisted[-1][:2] != [ours, theirs]:
                unlisted.append([ours, theirs, 0])
            unlisted[-1][2] += batch
        count += batch
        attacking -= lost
        defending -= killed
    return Fight(rolls, count, attackers - attacking, defenders - defending), unlisted


def _batch_losses(drawn: bytes, ours: int, theirs: int, terms: Terms) -> tuple[int, int]:
    """The losses of many rolls, counted by kind so that no Python code runs for each."""
    width = ours + theirs

    def hands(dice: Dice, columns: range) -> Iterator[bytes]:
        shown = drawn.translate(_faces(dice))
        return map(_highest_first, *(shown[column::width] for column in columns))

    attacks = hands(terms.attacker, range(ours))
    defences = hands(terms.defender, range(ours, width))
    lost = killed = 0
    for (attack, defence), times in Counter(zip(attacks, defences, strict=True)).items():
        attacker, defender = roll_losses(attack, defence, terms.ties)
        lost += attacker * times
        killed += defender * times
    return lost, killed


@cache
def _highest_first(*hand: int) -> bytes:
    return bytes(sorted(hand, reverse=True))


@cache
def _faces(dice: Dice) -> bytes:
    """The face that each byte shows."""
    return bytes(dice.lowest + byte % dice.faces for byte in range(256))


class _Stream:
    """The fair bytes of one battle."""

    __slots__ = ("_fair", "_source", "_squeezed", "_used")

    def __init__(self, seed: bytes, number: int) -> None:
        self._source = shake_256(seed + b"battle" + number.to_bytes(8))
        self._fair = b""
        self._squeezed = self._used = 0

    def take(self, count: int) -> bytes:
        start, self._used = self._used, self._used + count
        while self._used > len(self._fair):
            # hashlib cannot go on where it left off, so ask for plenty.
            self._squeezed = 2 * max(self._squeezed, self._used, 32)
            self._fair = self._source.digest(self._squeezed).translate(None, _UNFAIR_BYTES)
        return self._fair[start : self._used]
