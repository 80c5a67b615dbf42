"""What has happened since a player last moved. It is put together from what they may read."""

from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from hegemon.events import Event
from hegemon.sight.event_types import GameEvent
from hegemon.sight.log import tagged_events
from hegemon.sight.shapes import TerritoryView, documented
from hegemon.sight.views import territories_seen
from hegemon.state import Game

_MOVES = frozenset(
    {
        "allocated",
        "turn_began",
        "traded",
        "deployed",
        "battle",
        "occupied",
        "attack_ended",
        "fortified",
        "recruited",
        "turn_ended",
        "orders_given",
    }
)
"""The events that show a player at the board, unless a deadline acted for them."""
_BY_THE_CLOCK = ("deadline", "spread")


@documented
class LossView(TypedDict):
    territory: str
    seat: int | None
    """Who has it from you. Null if you could not see."""
    by: Literal["battle", "revolution"]


@documented
class MoveView(TypedDict):
    """A version that changed the board in your sight."""

    version: int
    events: list[GameEvent]
    """As in the log, but that `rolls` is null."""
    before: dict[str, TerritoryView | None]
    """The territories that it changed, as they were. Null for one that was out of sight."""


@documented
class RecapView(TypedDict):
    """The versions later than `after`, up to `through`. Its lists run from the newest."""

    after: int
    through: int
    lost: list[LossView]
    gained: list[str]
    """The territories that revolutions gave you."""
    defenders_lost: int
    missed_rounds: int
    cut_short: bool
    """A deadline closed a turn that you had begun."""
    departures: list[GameEvent]
    """Who was eliminated, forfeited or was booted: you too."""
    moves: list[MoveView]


class Version(NamedTuple):
    game: Game
    events: list[Event]
    """Those that led to it."""


def recap(
    game: Game, seat: int | None, history: Iterable[Version], after: int, most: int
) -> tuple[RecapView, bool]:
    """The account of at most `most` versions later than `after`, and whether it is complete.

    `game` is the present version. `history` runs backwards without a gap, and is read only as far
    as the seat's last move, or the deal.
    """
    told: RecapView = {
        "after": 0,
        "through": 0,
        "lost": [],
        "gained": [],
        "defenders_lost": 0,
        "missed_rounds": 0,
        "cut_short": False,
        "departures": [],
        "moves": [],
    }
    for count, (later, earlier) in enumerate(islice(pairwise(history), most + 1)):
        version = later.game.version
        told["after"], told["through"] = version, told["through"] or version
        events = tagged_events(game, later.events, seat)
        if version <= after or not earlier.game.started or _is_own_move(events, seat):
            break
        if count == most:
            return told, False
        for event in reversed(events):
            _count(told, event, seat)
        if before := _changes(earlier.game, later.game, seat, reveal=game.over):
            brief = [_without_rolls(event) for event in events]
            told["moves"].append({"version": version, "events": brief, "before": before})
    return told, True


def _is_own_move(events: list[GameEvent], seat: int | None) -> bool:
    moves = [event for event in events if event["type"] in _MOVES]
    by_the_clock = any(event.get("reason") in _BY_THE_CLOCK for event in moves)
    return (
        seat is not None and {event.get("seat") for event in moves} == {seat} and not by_the_clock
    )


def _count(told: RecapView, event: GameEvent, seat: int | None) -> None:
    if event["type"] in ("eliminated", "forfeited"):
        told["departures"].append(event)
    elif seat is None:
        return
    elif event["type"] == "battle" and event["defender"] == seat:
        told["defenders_lost"] += event["defender_losses"] or 0
        if event["conquered"] and (place := event["to"]):
            told["lost"].append({"territory": place, "seat": event["seat"], "by": "battle"})
    elif event["type"] == "revolution" and (place := event["territory"]):
        if event["victim"] == seat:
            told["lost"].append({"territory": place, "seat": event["owner"], "by": "revolution"})
        elif event["owner"] == seat:
            told["gained"].append(place)
    elif event["type"] == "turn_missed" and event["seat"] == seat:
        told["missed_rounds"] += 1
    elif event["type"] == "turn_ended" and event["seat"] == seat and event["reason"] == "deadline":
        told["cut_short"] = True


def _changes(
    earlier: Game, later: Game, seat: int | None, *, reveal: bool
) -> dict[str, TerritoryView | None]:
    old, new = (territories_seen(each, seat, reveal=reveal) for each in (earlier, later))
    return {name: old.get(name) for name in old | new if old.get(name) != new.get(name)}


def _without_rolls(event: GameEvent) -> GameEvent:
    return {**event, "rolls": None} if event["type"] == "battle" else event
