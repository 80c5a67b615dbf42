"""A player's orders for a simultaneous round, as the game keeps them until they are carried out."""

from typing import Any, Literal, NamedTuple

from hegemon.options import Kind

Effect = Literal["destruction", "reproduction"]
OrderKind = Literal["placement", "attack", "fortify", "recruit"]


class Exchange(NamedTuple):
    """A set to trade."""

    cards: tuple[int, ...]
    bonus_place: int | None
    effect: Effect | None
    """Where the trader chooses it."""


class March(NamedTuple):
    """An attack or a fortify move."""

    source: int
    target: int
    armies: int | None
    """The most that go. None for all that can."""
    characters: tuple[Kind, ...]


class Plan(NamedTuple):
    trades: tuple[Exchange, ...]
    placements: tuple[tuple[int, int], ...]
    """Each place with its armies, in the map's order."""
    attacks: tuple[March, ...]
    fortifies: tuple[March, ...]
    recruits: tuple[tuple[Kind, int], ...]


def dump_plan(plan: Plan) -> list[Any]:
    """JSON-ready."""
    return [_as_lists(part) for part in plan]


def load_plan(row: list[Any]) -> Plan:
    trades, placements, attacks, fortifies, recruits = _as_tuples(row)
    return Plan(
        tuple(map(Exchange._make, trades)),
        placements,
        tuple(map(March._make, attacks)),
        tuple(map(March._make, fortifies)),
        recruits,
    )


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value)) if isinstance(value, tuple) else value


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
