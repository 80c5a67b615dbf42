"""Each player's luck: the losses that the dice dealt, beside those expected of the same rolls.

Expectations are added up roll by roll, over the rolls that took place. So the difference has a
mean of zero however players chose when to stop, and however long a massive attack went on.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import sqrt

from typing_extensions import TypedDict

from hegemon.dice import Dice, Terms, fight_and_tally
from hegemon.events import Event, Facts
from hegemon.odds import roll_outcomes
from hegemon.sight.shapes import documented
from hegemon.state import NEUTRAL, Game


@documented
class PlayerLuck(TypedDict):
    """Over all of a seat's rolls, in attack and in defence."""

    seat: int
    rolls: int
    losses: int
    expected_losses: float
    kills: int
    expected_kills: float
    luck: float
    """The armies by which the seat did better than expected: more kills, and fewer losses."""
    deviations: float
    """`luck` in standard deviations. About 19 players in 20 are between -2 and 2."""


class LuckView(TypedDict):
    players: list[PlayerLuck]


@dataclass
class _Account:
    rolls: int = 0
    losses: int = 0
    kills: int = 0
    expected_losses: float = 0
    expected_kills: float = 0
    variance: float = 0


def luck_in(game: Game, log: Iterable[Iterable[Event]]) -> LuckView:
    """From the events of each version in turn."""
    luck = Luck(game)
    for events in log:
        luck.count(events)
    return luck.view()


class Luck:
    """A running tally, so that a long log never has to be in memory at once."""

    def __init__(self, game: Game) -> None:
        self._seed = game.seed
        self._accounts = {player.seat: _Account() for player in game.players}

    def count(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.type == "battle":
                self._count_battle(event.facts)

    def view(self) -> LuckView:
        return {"players": [_shown(seat, account) for seat, account in self._accounts.items()]}

    def _count_battle(self, battle: Facts) -> None:
        attacker = self._accounts[battle["seat"]]
        defender = (
            _Account() if battle["defender"] == NEUTRAL else self._accounts[battle["defender"]]
        )
        terms = Terms(
            Dice(*battle["attacker_dice"]), Dice(*battle["defender_dice"]), battle["ties"]
        )
        for (ours, theirs), times in self._dice_thrown(battle, terms).items():
            lost, killed, variance = _moments(terms, ours, theirs)
            for account, losses, kills in ((attacker, lost, killed), (defender, killed, lost)):
                account.rolls += times
                account.expected_losses += times * losses
                account.expected_kills += times * kills
                account.variance += times * variance
        attacker.losses += battle["attacker_losses"]
        defender.kills += battle["attacker_losses"]
        attacker.kills += battle["defender_losses"]
        defender.losses += battle["defender_losses"]

    def _dice_thrown(self, battle: Facts, terms: Terms) -> Counter[tuple[int, int]]:
        """How often each pair of numbers of dice met."""
        thrown = Counter((len(attack), len(defence)) for attack, defence in battle["rolls"])
        unlisted = battle.get("unlisted", ())
        if not unlisted and len(battle["rolls"]) < battle["roll_count"]:
            # Release 1.0.0 logged no tally, so the battle is fought again.
            fought = battle["number"], battle["attacker_armies"], battle["defender_armies"]
            _, unlisted = fight_and_tally(self._seed, *fought, terms, True, battle["reserve"])
        for ours, theirs, times in unlisted:
            thrown[ours, theirs] += times
        return thrown


@cache
def _moments(terms: Terms, ours: int, theirs: int) -> tuple[float, float, float]:
    """Of a roll of so many dice: each side's mean loss, and the variance of their difference."""
    outcomes = roll_outcomes(terms, ours + 1, theirs)
    chances = [(lost, killed, ways / outcomes.total()) for (lost, killed), ways in outcomes.items()]
    mean_lost = sum(lost * chance for lost, _, chance in chances)
    mean_killed = sum(killed * chance for _, killed, chance in chances)
    mean_square = sum((killed - lost) ** 2 * chance for lost, killed, chance in chances)
    return mean_lost, mean_killed, mean_square - (mean_killed - mean_lost) ** 2


def _shown(seat: int, account: _Account) -> PlayerLuck:
    luck = (account.kills - account.expected_kills) - (account.losses - account.expected_losses)
    return {
        "seat": seat,
        "rolls": account.rolls,
        "losses": account.losses,
        "expected_losses": round(account.expected_losses, 2),
        "kills": account.kills,
        "expected_kills": round(account.expected_kills, 2),
        "luck": round(luck, 2),
        "deviations": round(luck / sqrt(account.variance), 2) if account.rolls else 0,
    }
