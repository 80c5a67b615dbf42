"""Waiting between tries, so that those who collided do not collide again."""

import random
import time
from collections.abc import Iterator

_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 0.4


def attempts(most: int, seconds: float = 8) -> Iterator[int]:
    """Count tries from 0, with a growing random pause before each retry, within both bounds."""
    give_up_at = time.monotonic() + seconds
    yield 0
    for attempt in range(1, most):
        if time.monotonic() > give_up_at:
            return
        pause(random.uniform(0, min(_LONGEST_PAUSE, _FIRST_PAUSE * 2**attempt)))
        yield attempt


def pause(seconds: float) -> None:
    time.sleep(seconds)
