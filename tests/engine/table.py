"""A game on a table: tests set up a position on it, play, and look at what each player sees."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from hashlib import sha256

import pytest

import hegemon
from hegemon import Entrant, Options, Refusal
from hegemon.commands import Attack, Begin, Deploy, EndAttack, EndTurn, Join
from hegemon.maps import builtin_board
from hegemon.maps.board import Board, Continent, Territory
from hegemon.state import Character

HOUR = 3600
DAY = 24 * HOUR
NAMES = ("ada", "bob", "cyd", "dee", "eve", "fay")
CLASSIC = builtin_board("classic")


def instant(text):
    return int(datetime.fromisoformat(text).timestamp())


START = instant("2027-01-05T06:00:00Z")


def ring(size, name="ring"):
    """t0, t1, ... in a circle, four to a continent, with a one-way border from t0 to t6."""
    lands = tuple(
        Territory(
            f"t{n}",
            f"T{n}",
            n // 4,
            ((n - 1) % size, (n + 1) % size, *([6] if n == 0 and size > 7 else [])),
            n % 4 == 0,
            n,
            0,
        )
        for n in range(size)
    )
    continents = tuple(
        Continent(f"c{n}", f"C{n}", 2, tuple(range(4 * n, min(size, 4 * n + 4))))
        for n in range((size + 3) // 4)
    )
    return Board(name, name, lands, continents)


RING = ring(12)


def seed_of(number):
    return sha256(str(number).encode()).digest()


def entrant(seat, rating=1200):
    return Entrant(f"account-{NAMES[seat - 1]}", NAMES[seat - 1], rating)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


class Table:
    def __init__(
        self, seats=2, *, board=RING, seed=0, now=START, seated=None, ratings=None, **options
    ):
        ratings = ratings or [1200] * seats
        self.now = now
        self.outages = []
        self.game, self.events = hegemon.new_game(
            id="k3v9x2m7qa",
            board=board,
            seats=seats,
            options=Options(**options),
            seed=seed_of(seed),
            creator=entrant(1, ratings[0]),
            now=now,
        )
        self.log = list(self.events)
        for seat in range(2, (seated or seats) + 1):
            self.do(None, Join(entrant(seat, ratings[seat - 1]), invite=self.game.invite))

    def take(self, outcome):
        self.game, self.events = outcome
        self.log += self.events
        return self

    def do(self, seat, *commands):
        for command in commands:
            self.take(hegemon.apply(self.game, seat, command, self.now))
        return self

    def wait(self, seconds):
        self.now += seconds
        outcome = hegemon.advance(self.game, self.now, self.outages)
        return self.take(outcome) if outcome else self

    def expire(self, times=1):
        for _ in range(times):
            self.wait(hegemon.due_at(self.game) - self.now)
        return self

    def rig(self, **fields):
        self.game = replace(self.game, **fields)
        return self

    def deal(self, owners, **armies):
        """`owners` has a digit for each territory, and may have spaces."""
        return self.rig(owners=tuple(map(int, owners.replace(" ", "")))).garrison(**armies)

    def garrison(self, **armies):
        lands = self.game.board.territories
        counts = zip(lands, self.game.armies, strict=True)
        return self.rig(armies=tuple(armies.get(land.id, count) for land, count in counts))

    def hand(self, seat, *cards):
        places = enumerate(self.game.cards)
        return self.rig(cards=tuple(seat if card in cards else at for card, at in places))

    def post(self, kind, seat, territory):
        figure = Character(kind, seat, self.game.board.index[territory])
        return self.rig(characters=tuple(sorted((*self.game.characters, figure))))

    def to_attack(self, seat, **armies):
        """Begin and deploy, then put the armies back as they were, or as given."""
        before = self.do(seat, Begin()).game.armies
        you = self.you(seat)
        self.do(seat, Deploy({you["deploy_targets"][0]: you["to_deploy"]}))
        return self.rig(armies=before).garrison(**armies)

    def to_fortify(self, seat, **armies):
        return self.to_attack(seat, **armies).do(seat, EndAttack())

    def play_turn(self, *seats):
        for seat in seats:
            self.to_attack(seat).do(seat, EndTurn())
        return self

    def conquer(self, seat, source, target, move_all=True):
        self.garrison(**{source: 50, target: 1})
        self.do(seat, Attack(source, target, massive=True, move_all=move_all))
        assert self.event("battle")["conquered"]
        return self

    def armies(self, *territories):
        counts = [self.game.armies[self.game.board.index[name]] for name in territories]
        return counts if len(counts) > 1 else counts[0]

    def view(self, seat):
        return hegemon.view(self.game, seat, self.now)

    def you(self, seat):
        return self.view(seat)["you"]

    def column(self, field):
        return [getattr(player, field) for player in self.game.players]

    def event(self, kind):
        """The facts of the last step's one event of this kind."""
        (facts,) = [event.facts for event in self.events if event.type == kind]
        return facts

    def kinds(self):
        return [event.type for event in self.events]

    def shown(self, seat, kind=None):
        """The last step's events as this viewer reads them."""
        events = hegemon.visible_events(self.game, self.events, seat)
        return [event for event in events if kind in (None, event["type"])]
