"""What the server has only so much of, shared out so that one address cannot take it all."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Busy(Exception):
    """There is no room for this now."""


class Shares:
    def __init__(self, total: int, each: int) -> None:
        self._total, self._each = total, each
        self._held: Counter[str] = Counter()
        self._all_held = 0

    @contextmanager
    def lease(self, owner: str) -> Iterator[Callable[[int], None]]:
        """Gives a function that takes an amount until the block ends, or raises `Busy`."""
        taken = 0

        def take(amount: int) -> None:
            nonlocal taken
            amount = min(amount, self._each)  # so that anything fits when nothing else is held
            if self._held[owner] + amount > self._each or self._all_held + amount > self._total:
                raise Busy
            taken += amount
            self._held[owner] += amount
            self._all_held += amount

        try:
            yield take
        finally:
            self._all_held -= taken
            self._held[owner] -= taken
            if not self._held[owner]:
                del self._held[owner]
