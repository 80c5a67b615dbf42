"""How players go out, and how a game ends."""

from collections.abc import Sequence

from hegemon import teams
from hegemon.draft import Draft
from hegemon.rules import allocation, characters, paranoia
from hegemon.state import NO_TURN, NOBODY, PlayerStatus, State, Status
from hegemon.table import scoring
from hegemon.time_control import locks


def eliminate(draft: Draft, seat: int, by: int) -> None:
    """A player's last territory is taken. One who forfeited earlier stays forfeited."""
    draft.record("eliminated", {"seat": seat, "by": by})
    if draft.player(seat).living:
        _retire(draft, seat, PlayerStatus.ELIMINATED)
        draft.change(seat, eliminated_by=by)
        scoring.on_elimination(draft, seat)
        _decide(draft)


def forfeit_together(draft: Draft, seats: Sequence[int], reason: str) -> None:
    for seat in seats:
        draft.record("forfeited", {"seat": seat, "reason": reason})
        if draft.status is Status.ALLOCATING:
            allocation.spread_pool(draft, seat)
        _retire(draft, seat, PlayerStatus.FORFEITED)
    _decide(draft)


def draw(draft: Draft) -> None:
    _end(draft, Status.FINISHED, (), "draw")


def abandon(draft: Draft, reason: str) -> None:
    _end(draft, Status.ABANDONED, (), reason)


def _retire(draft: Draft, seat: int, status: PlayerStatus) -> None:
    # A teammate's character would be stranded among armies that are now on nobody's team.
    characters.kill(draft, lambda figure: seat in (figure.seat, draft.owners[figure.place]))
    locks.release(draft, seat)
    draft.change(seat, **NO_TURN, status=status, bank=0, card_earned=False, rested_at=0)


def _decide(draft: Draft) -> None:
    """End the game if those who have just gone out decide it."""
    living = draft.living
    sides = list(dict.fromkeys(teams.side(draft, player.seat) for player in living))
    if not living:
        abandon(draft, "nobody_left")
    elif paranoia.in_play(draft):
        if len(hunters := paranoia.successful_hunters(draft)) == 1:
            _end(draft, Status.FINISHED, hunters, "paranoia")
        else:
            abandon(draft, "no_single_winner")
    elif len(sides) == 1:
        _end(draft, Status.FINISHED, sides[0], "last_side")
    elif all(player.bot for player in living):
        # max() keeps the first of equals, which is the side with the lowest seat.
        strongest = max(sides, key=lambda side: _strength(draft, side))
        _end(draft, Status.FINISHED, strongest, "only_bots")


def _strength(game: State, side: range) -> tuple[int, int]:
    held = teams.friendly_places(game, side[0])
    pools = sum(game.player(seat).to_deploy for seat in side if game.status is Status.ALLOCATING)
    return len(held), pools + sum(game.armies[place] for place in held)


def _end(draft: Draft, status: Status, winners: Sequence[int], reason: str) -> None:
    locks.release(draft, draft.lock_seat)
    draft.players = tuple(player._replace(**NO_TURN) for player in draft.players)
    draft.status, draft.winners = status, tuple(winners)
    draft.deadline, draft.mover, draft.votes = None, NOBODY, ()
    scoring.on_end(draft)
    draft.record("game_over", {"status": status, "reason": reason, "winners": list(winners)})
