"""A computer player goes on in the seat of one who has left. Owns `stand_in`.

The seat is then living, since it takes turns, but not contending, since it cannot win.
"""

from dataclasses import replace

from hegemon.draft import Draft
from hegemon.state import Player, PlayerStatus, State, Turn
from hegemon.time_control import locks


def in_play(game: State) -> bool:
    return game.options.stand_in


def take_over(draft: Draft, seat: int) -> None:
    """The seat keeps all that it has, and any turn that is open."""
    locks.release(draft, seat)
    draft.change(
        seat,
        status=PlayerStatus.FORFEITED,
        stand_in=True,
        handed_over=draft.version,
        missed=0,
        absences=0,
    )
    draft.record("stood_in", {"seat": seat})


def as_left(game: State, seat: int) -> State:
    """The game with a seat as its leaver knows it: out, with no cards, armies or plans in hand."""
    old = game.player(seat)
    out = Player(seat, old.account, old.name, old.rating, status=old.status, turn=Turn.DONE)
    players = tuple(out if player is old else player for player in game.players)
    return replace(game, players=players, cards=())
