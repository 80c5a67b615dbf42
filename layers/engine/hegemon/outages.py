"""Time in which the service was down, which counts against nobody."""

from collections.abc import Sequence

Outages = Sequence[tuple[int, int]]
"""When each began and ended. They do not overlap."""


def downtime(outages: Outages, start: int, end: int) -> int:
    """How many of the seconds from `start` to `end` were lost."""
    return sum(max(0, min(end, back) - max(start, down)) for down, back in outages)
