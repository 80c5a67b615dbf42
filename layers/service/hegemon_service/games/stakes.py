"""What a loser really pays: less to one who keeps beating them, and nothing below the floor."""

from collections.abc import Sequence
from itertools import permutations

from hegemon import Player
from hegemon.table.scoring import LEAST_RATING, collect
from hegemon_service.games.commit import Change
from hegemon_service.stores import Write, defeats, ratings
from hegemon_service.stores.defeats import Defeat, Pair

_WINS_PAID_IN_FULL = 2
_MOST_NET_STAKES = 4
"""Halving alone stays below this. It stops a pair who trade halved wins for full ones."""


def settled(change: Change, now: int) -> Change:
    """The change with its payments cut. Its writes fail if what they went by has changed."""
    paid = (event.facts["payments"] for event in change.events if event.type == "paid")
    seats = sorted({payment["seat"] for payments in paid for payment in payments})
    if not seats:
        return change
    books = _Books([_account(change.game.player(seat)) for seat in seats], now)
    game, events = collect((change.game, list(change.events)), books.take)
    return change._replace(game=game, events=events, also=[*change.also, *books.writes()])


class _Books:
    def __init__(self, accounts: Sequence[str], now: int) -> None:
        self.now = now
        self.ratings = ratings.current_ratings(accounts)
        self.seen = defeats.of(list(permutations(accounts, 2)))
        self.added: dict[Pair, Defeat] = {}

    def take(self, loser: Player, winners: Sequence[Player], stake: int) -> int:
        payer = _account(loser)
        pairs = [(payer, _account(winner)) for winner in winners]
        lead = max(len(self._recent(pair)) - len(self._recent(pair[::-1])) for pair in pairs)
        halvings = max(0, lead + 1 - _WINS_PAID_IN_FULL)
        net_paid = max(self._paid(pair) - self._paid(pair[::-1]) for pair in pairs)
        room = _MOST_NET_STAKES * stake - net_paid
        points = max(0, min(stake >> halvings, room, self.ratings[payer] - LEAST_RATING))
        self.ratings[payer] -= points
        if points:  # or worthless wins could be stored up, to be lost back at full price
            self.added |= dict.fromkeys(pairs, Defeat(self.now, points))
        return points

    def writes(self) -> list[Write]:
        return [
            defeats.replace(pair, self.seen[pair], [*self._recent(pair), defeat])
            for pair, defeat in self.added.items()
        ]

    def _recent(self, pair: Pair) -> list[Defeat]:
        return [each for each in self.seen[pair] if each.at > self.now - defeats.KEPT_SECONDS]

    def _paid(self, pair: Pair) -> int:
        return sum(each.points for each in self._recent(pair))


def _account(player: Player) -> str:
    return player.account or ""  # a game with a computer player pays nothing
