"""Each player's armies and territories through a game, as the caller could see them at the time."""

from collections.abc import Iterator

from typing_extensions import TypedDict

from hegemon import Game, view
from hegemon.sight.shapes import Time, documented
from hegemon_service.games.reading import Opened
from hegemon_service.stores import log
from hegemon_service.stores.games import Snapshot, game_of

_MOST_STEPS = 200
_SKIP_FROM = 32  # the stride from which a query for each sample costs less than reading them all


@documented
class Strength(TypedDict):
    seat: int
    armies: int | None
    """Null if it was hidden from the caller, as is `territories`."""
    territories: int | None


class TimelinePoint(TypedDict):
    version: int
    round: int
    at: Time
    players: list[Strength]


@documented
class Timeline(TypedDict):
    points: list[TimelinePoint]
    """Evenly spaced versions since the start, oldest first, and the present one: at most 201."""


def timeline_of(opened: Opened) -> Timeline:
    return {
        "points": [_point(opened, then, at) for then, at in _samples(opened.game) if then.started]
    }


def _samples(game: Game) -> Iterator[tuple[Game, int]]:
    """The stride is a power of two, so in a long game each sample is a whole state in the log."""
    stride = 1 << ((game.version - 1) // _MOST_STEPS).bit_length()
    versions = {*range(1, game.version, stride), game.version}
    if stride >= _SKIP_FROM:
        for version in sorted(versions):
            then, entry = log.version_of(game.id, version)
            yield then, entry.at
        return
    snapshot: Snapshot = {}
    for entry in log.committed(game.id, 1, game.version):
        snapshot = entry.applied_to(snapshot)
        if entry.version in versions:
            yield game_of(snapshot), entry.at


def _point(opened: Opened, then: Game, at: int) -> TimelinePoint:
    seen = view(then, then.seat_of(opened.account.id), at, reveal=opened.game.over)
    return {
        "version": seen["version"],
        "round": seen["round"],
        "at": seen["now"],
        "players": [
            {"seat": each["seat"], "armies": each["armies"], "territories": each["territories"]}
            for each in seen["players"]
        ],
    }
