"""What hides what: `fog`, `anonymous` and the blind allocation. A viewer of None is a spectator."""

from collections.abc import Iterable, Sequence

from hegemon import teams
from hegemon.events import Facts, Witnesses
from hegemon.state import PlayerStatus, State, Status

TERRITORY_FACTS = ("from", "to", "territory")
"""The facts of an event that name a territory."""
PER_TERRITORY_FACTS = ("placements", "changes", "territories")
"""The facts of an event that are keyed by territory."""

_BLIND = Status.ALLOCATING


def veiled(game: State) -> bool:
    """Whether any of the board is hidden from anyone."""
    return game.status is _BLIND or (game.options.fog and not game.over)


def names_hidden(game: State) -> bool:
    return game.options.anonymous and not game.over


def viewer_at(game: State, seat: int | None, version: int) -> int | None:
    """Whose eyes a seat's person has for a version. From a handover on, they are a spectator."""
    for player in game.players:
        if player.seat == seat and 0 < player.handed_over <= version:
            return None
    return seat


def places_in_sight(game: State, viewer: int | None) -> Sequence[int]:
    """The territories that a viewer sees, in the map's order."""
    if not veiled(game):
        return range(len(game.owners))
    if viewer is None:
        return ()
    if game.status is _BLIND:
        return game.held_by(viewer)
    held = teams.friendly_places(game, viewer)
    return sorted(set(held).union(*(game.board.touching[place] for place in held)))


def sees_income(game: State, viewer: int | None, seat: int) -> bool:
    """Whether a viewer may know what a player was awarded."""
    if viewer == seat or not veiled(game):
        return True
    return game.status is not _BLIND and viewer in teams.side(game, seat)


def sees_totals(game: State, viewer: int | None, seat: int) -> bool:
    """Whether a viewer may know a player's totals, income and bank."""
    player = game.player(seat)
    if player.status is PlayerStatus.FORFEITED and not player.stand_in:
        # Their armies are on nobody's team, not even their own.
        return not veiled(game)
    return sees_income(game, viewer, seat)


def territories_named(facts: Facts) -> list[str]:
    names = [facts[key] for key in TERRITORY_FACTS if facts.get(key)]
    for key in PER_TERRITORY_FACTS:
        names.extend(facts.get(key, ()))
    return names


def witnesses(game: State, names: Iterable[str]) -> Witnesses:
    """Who sees each of these territories of a veiled game: the inverse of `places_in_sight`."""
    index, owners = game.board.index, game.owners
    if not game.started:
        return dict.fromkeys(names, 0)
    if game.status is _BLIND:
        return {name: 1 << owners[index[name]] for name in names}
    lookouts = [0] * (game.seats + 1)
    for player in game.living:
        for seat in teams.side(game, player.seat):
            lookouts[player.seat] |= 1 << seat
    found = {}
    for name in names:
        seats = lookouts[owners[index[name]]]
        for neighbour in game.board.touching[index[name]]:
            seats |= lookouts[owners[neighbour]]
        found[name] = seats
    return found
