"""Turns neighbours given by name into borders, also where territories share a name."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hegemon.maps.reading.errors import MapError, MapTooLarge, quoted
from hegemon.maps.reading.limits import MAX_BORDERS, MAX_TERRITORIES
from hegemon.maps.reading.names import name_key
from hegemon.maps.reading.raw_map import TOO_MANY_BORDERS, RawMap


class _Mention(NamedTuple):
    start: int
    name: str
    line: int


class Neighbours:
    """Holds the names of neighbours until every territory is known."""

    def __init__(self, raw: RawMap) -> None:
        self._raw = raw
        self._mentions: dict[tuple[int, str], _Mention] = {}

    def mention(self, start: int, names: Iterable[str], line: int) -> None:
        """The territory at `start` gives these ids or names, in any letter case."""
        for name in dict.fromkeys(names):
            if key := name_key(name):
                self._mentions.setdefault((start, key), _Mention(start, name, line))
            # Each territory may also name itself, which makes no border.
            if len(self._mentions) > MAX_BORDERS + MAX_TERRITORIES:
                raise MapTooLarge(TOO_MANY_BORDERS, line)

    def join(self) -> None:
        """Adds the borders to the raw map."""
        raw = self._raw
        bearers = _bearers(raw)
        keys = [name_key(territory.name) for territory in raw.territories]
        for (start, key), mention in self._mentions.items():
            if key not in bearers:
                name, unknown = quoted(raw.territories[start].name), quoted(mention.name)
                raise MapError(f"{name} has the unknown neighbour {unknown}", mention.line)
            ends = [end for end in bearers[key] if end != start]
            if len(ends) > 1:
                # A border is nearly always listed from both sides, which tells namesakes apart.
                answering = [end for end in ends if (end, keys[start]) in self._mentions]
                if len(answering) == 1 or (answering and len(bearers[keys[start]]) == 1):
                    ends = answering
                else:
                    ends = [_nearest(raw, mention, answering or ends)]
            for end in ends:
                raw.add_border(start, end, mention.line)


def _bearers(raw: RawMap) -> dict[str, list[int]]:
    """The territories that answer to each name. An id goes before a name."""
    bearers = defaultdict(list)
    for place, territory in enumerate(raw.territories):
        bearers[name_key(territory.name)].append(place)
    ids = {name_key(land.id): [place] for place, land in enumerate(raw.territories) if land.id}
    return {**bearers, **ids}


def _nearest(raw: RawMap, mention: _Mention, candidates: list[int]) -> int:
    lands = raw.territories
    here = lands[mention.start].point or (0, 0)
    nearest = min(candidates, key=lambda place: math.dist(here, lands[place].point or (0, 0)))
    raw.warn(
        f"several territories are called {quoted(mention.name)}; "
        f"the nearest, on line {lands[nearest].line}, is taken as the neighbour",
        mention.line,
    )
    return nearest
