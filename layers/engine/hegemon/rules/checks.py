"""The checks that many commands share. None tells a hidden territory from any other foreign one."""

from collections.abc import Mapping

from hegemon import teams
from hegemon.refusals import Malformed, Refusal, RefusalCode, quoted
from hegemon.state import State


def place_of(game: State, territory: str) -> int:
    place = game.board.index.get(territory)
    if place is None:
        raise Malformed(
            RefusalCode.UNKNOWN_TERRITORY, f"This map has no territory {quoted(territory)}."
        )
    return place


def name_of(game: State, place: int) -> str:
    return game.board.territories[place].name


def at_least(least: int, value: int, field: str) -> None:
    if value < least:
        raise Malformed(RefusalCode.INVALID_VALUE, f"{field} must be {least} or more.")


def placements_of(game: State, placements: Mapping[str, int]) -> dict[int, int]:
    """Placements by place. Single ones may be 0, as a form sends them, but not all."""
    found = {place_of(game, territory): armies for territory, armies in placements.items()}
    at_least(0, min(found.values(), default=0), "Each of placements")
    at_least(1, sum(found.values()), "The sum of placements")
    return found


def require_own(game: State, seat: int, place: int) -> None:
    if game.owners[place] != seat:
        raise Refusal(RefusalCode.NOT_YOUR_TERRITORY, f"{name_of(game, place)} is not yours.")


def require_friendly(game: State, seat: int, place: int) -> None:
    owner = game.owners[place]
    if owner != seat and owner not in teams.allies(game, seat):
        raise Refusal(
            RefusalCode.NOT_YOUR_TERRITORY,
            f"{name_of(game, place)} is neither yours nor a teammate's.",
        )


def require_border(game: State, source: int, target: int) -> None:
    if target not in game.board.territories[source].borders:
        raise Refusal(
            RefusalCode.NO_BORDER,
            f"No border leads from {name_of(game, source)} to {name_of(game, target)}.",
        )


def require_spare(game: State, place: int, armies: int) -> None:
    """That so many armies can leave a territory and still leave one."""
    spare = game.armies[place] - 1
    if armies > spare:
        raise Refusal(
            RefusalCode.NOT_ENOUGH_ARMIES,
            f"{name_of(game, place)} can spare {spare}, since 1 army has to stay.",
        )
