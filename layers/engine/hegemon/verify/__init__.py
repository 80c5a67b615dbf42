"""Checking the dice of an exported game against the seed that it reveals."""

from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from hegemon.dice import ROLLS_LISTED, Dice, Terms
from hegemon.rules.battle import terms_between
from hegemon.verify.errors import CheckFailed, Mismatch, NotAnExport
from hegemon.verify.ledger import Ledger
from hegemon.verify.method import rolls_of
from hegemon.verify.reading import (
    MOST_BYTES,
    Battle,
    Event,
    ListedDice,
    read_board,
    read_document,
    read_part,
)
from hegemon.verify.rounds import Rotation, rotation_of

__all__ = ["MOST_BYTES", "CheckFailed", "Checked", "Mismatch", "NotAnExport", "verify"]


class Checked(NamedTuple):
    commitment: str
    battles: int
    rolls: int


def verify(data: bytes, commitment: str | None = None) -> Checked:
    """What was checked, or `CheckFailed` at the first fault.

    `commitment` is the one that a player noted while the game ran, if any.
    """
    document = read_document(data)
    game = document.game
    seed = bytes.fromhex(game.dice.seed)
    digest = sha256(seed).hexdigest()
    if digest != game.dice.commitment.lower():
        raise Mismatch("the seed's SHA-256 is not the commitment")
    if commitment is not None and digest != commitment.strip().lower():
        raise Mismatch(f"its commitment is {digest}, not the one given")

    ledger = Ledger(read_board(document), game.seats, game.options)
    rotation = rotation_of(game, seed)
    battles = rolls = 0
    for place, event in enumerate(document.events, 1):
        where = f"event {place}"
        type = read_part(Event, event, where).type
        if type != "battle":
            ledger.follow(type, event, where)
            rotation.follow(type, event, where)
            continue
        battle = read_part(Battle, event, where)
        battles += 1
        if battle.number != battles:
            raise Mismatch(f"battle {battle.number} stands where battle {battles} should")
        rotation.fought(battle)
        _refight(battle, seed, _terms_on_the_board(battle, ledger, rotation))
        ledger.fought(battle)
        rolls += battle.roll_count
    if battles != document.battles:
        raise Mismatch(f"the game had {document.battles} battles, and the events hold {battles}")
    ledger.require(game)
    return Checked(digest, battles, rolls)


def _terms_on_the_board(battle: Battle, ledger: Ledger, rotation: Rotation) -> Terms:
    """The battle's terms, once its armies and dice are known to be those that stood there."""
    (owner, armies), defender = ledger.holding(battle.source), ledger.holding(battle.target)
    attacker = owner, rotation.attackers(battle, armies)
    _require(battle, "attacker and armies", (battle.seat, battle.attacker_armies), attacker)
    _require(battle, "defender and armies", (battle.defender, battle.defender_armies), defender)
    terms = terms_between(ledger.game(), ledger.place(battle.source), ledger.place(battle.target))
    _require(battle, "attacker_dice", _dice(battle.attacker_dice), terms.attacker)
    _require(battle, "defender_dice", _dice(battle.defender_dice), terms.defender)
    _require(battle, "ties", battle.ties, terms.ties)
    return terms


def _refight(battle: Battle, seed: bytes, terms: Terms) -> None:
    """Stops at the first wrong roll, so only 200 right ones can ask for a long fight."""
    armies = battle.attacker_armies, battle.defender_armies
    rolls = rolls_of(seed, battle.number, *armies, terms, battle.reserve)
    count = lost = killed = 0
    for count, roll in enumerate(rolls if battle.massive else islice(rolls, 1), 1):
        if count <= ROLLS_LISTED:
            listed = [(each.attacker, each.defender) for each in battle.rolls[count - 1 : count]]
            _require(battle, f"roll {count}", next(iter(listed), "nothing"), roll[:2])
        lost += roll.attacker_losses
        killed += roll.defender_losses
    if not count:
        raise Mismatch(f"battle {battle.number} has too few armies for a roll")
    _require(battle, "number of listed rolls", len(battle.rolls), min(count, ROLLS_LISTED))
    _require(battle, "roll_count", battle.roll_count, count)
    _require(battle, "attacker_losses", battle.attacker_losses, lost)
    _require(battle, "defender_losses", battle.defender_losses, killed)
    _require(battle, "conquered", battle.conquered, killed == battle.defender_armies)


def _require(battle: Battle, what: str, told: object, right: object) -> None:
    if told != right:
        raise Mismatch(f"battle {battle.number}, {what}: the file has {told}; it should be {right}")


def _dice(listed: ListedDice) -> Dice:
    return Dice(listed.count, listed.faces, listed.lowest)
