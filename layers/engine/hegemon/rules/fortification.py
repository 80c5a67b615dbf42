"""Fortify moves. Owns `unlimited_fortify` and `airlift`."""

from typing import NamedTuple

from hegemon import teams
from hegemon.commands import Fortify
from hegemon.draft import Draft
from hegemon.options import Kind
from hegemon.refusals import Refusal, RefusalCode
from hegemon.rules import armies, characters, checks
from hegemon.state import Player, State


class Route(NamedTuple):
    """The fortify moves out of one territory."""

    targets: list[int] | None
    """None for every other territory of the team that has room: a large map has too many pairs."""
    spare: int
    escort: list[Kind]


def routes(game: State, player: Player) -> dict[int, Route]:
    """A player's fortify moves, by the territory to move from."""
    if _used_up(game, player):
        return {}
    friendly = teams.friendly_places(game, player.seat)
    anywhere = set(friendly)
    roomy = {place for place in friendly if armies.room(game, place)}
    found = {}
    for source in friendly:
        spare = game.armies[source] - 1 if game.owners[source] == player.seat else 0
        escort = characters.own_at(game, player.seat, source)
        if not (spare or escort):
            continue
        # A character can go alone, and so also where no army fits.
        allowed = anywhere if escort else roomy
        if not _needs_no_border(game, source):
            if near := [p for p in game.board.territories[source].borders if p in allowed]:
                found[source] = Route(near, spare, escort)
        elif len(allowed) > (source in allowed):
            far = [place for place in friendly if place != source] if escort else None
            found[source] = Route(far, spare, escort)
    return found


def fortify(draft: Draft, player: Player, command: Fortify) -> None:
    seat, count = player.seat, command.armies
    source = checks.place_of(draft, command.source)
    target = checks.place_of(draft, command.target)
    checks.at_least(0, count, "armies")
    if _used_up(draft, player):
        raise Refusal(RefusalCode.ALREADY_FORTIFIED, "You have made this turn's fortify move.")
    escort = characters.chosen(draft, seat, source, command.characters)
    if source == target or not (count or escort):
        raise Refusal(
            RefusalCode.NOTHING_TO_MOVE, "Move an army or a character to another territory."
        )
    if count:
        checks.require_own(draft, seat, source)
        checks.require_spare(draft, source, count)
    checks.require_friendly(draft, seat, target)
    if not _needs_no_border(draft, source):
        checks.require_border(draft, source, target)
    armies.require_room(draft, target, count)

    draft.add_armies({source: -count, target: count})
    characters.move(draft, seat, escort, target)
    draft.change(seat, fortified=True)
    route = {"from": command.source, "to": command.target}
    draft.record("fortified", {"seat": seat, **route, "armies": count, "characters": escort})


def is_unlimited(game: State) -> bool:
    return game.options.unlimited_fortify


def has_airlift(game: State) -> bool:
    return game.options.airlift


def _used_up(game: State, player: Player) -> bool:
    return player.fortified and not is_unlimited(game)


def _needs_no_border(game: State, source: int) -> bool:
    return has_airlift(game) or characters.flies(game, source)
