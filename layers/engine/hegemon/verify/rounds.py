"""Checking that the attacks of a simultaneous round took turns in the order that the seed gives."""

from collections import deque

from hegemon.orders.resolution import order_of_play
from hegemon.turn_modes import rounds
from hegemon.verify import reading
from hegemon.verify.errors import Mismatch


class Rotation:
    """Where players take turns, anyone may attack next, and does so with all that are there."""

    def follow(self, type: str, event: object, where: str) -> None:
        """Take note of an event other than a battle."""

    def fought(self, battle: reading.Battle) -> None:
        """Raises `Mismatch` if it was not the attacker's turn."""

    def attackers(self, battle: reading.Battle, present: int) -> int:
        return present


def rotation_of(game: reading.FinalView, seed: bytes) -> Rotation:
    return _Drawn(seed, game.seats) if rounds.has_orders(game.options) else Rotation()


class _Drawn(Rotation):
    def __init__(self, seed: bytes, seats: int) -> None:
        self._seed, self._seats = seed, seats
        self._round = 0
        self._waiting: deque[int] = deque()

    def follow(self, type: str, event: object, where: str) -> None:
        if type == "round_started":
            self._round += 1
            self._waiting.clear()
        elif type == "orders_opened":
            told = reading.read_part(reading.Opening, event, where).seats
            drawn = order_of_play(self._seed, self._round, self._seats)
            right = [seat for seat in drawn if seat in told]
            if self._waiting or told != right:
                raise Mismatch(
                    f"round {self._round}, order of play: the file has {told}; "
                    f"it should be {right}, once"
                )
            self._waiting.extend(right)

    def fought(self, battle: reading.Battle) -> None:
        """A seat that lets its turn go by has no attack left in this round."""
        if battle.seat not in self._waiting:
            raise Mismatch(f"battle {battle.number} is fought out of turn")
        while self._waiting[0] != battle.seat:
            self._waiting.popleft()
        self._waiting.rotate(-1)

    def attackers(self, battle: reading.Battle, present: int) -> int:
        """An order can send fewer."""
        return min(battle.attacker_armies, present)
