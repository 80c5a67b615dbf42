"""Seat by seat, each with a deadline of its own."""

from hegemon.chance import Chance
from hegemon.draft import Draft
from hegemon.state import Turn
from hegemon.time_control.durations import durations
from hegemon.turn_modes.mode import TurnMode

_DONE = Turn.DONE


class Sequential(TurnMode):
    def prepare(self, draft: Draft) -> None:
        draft.first = Chance(draft.seed, "first").choice(draft.living).seat

    def open_round(self, draft: Draft, instant: int) -> None:
        _pass_turn(draft)

    def move_on(self, draft: Draft) -> int | None:
        if draft.player(draft.mover).turn is _DONE and not _pass_turn(draft):
            return draft.now
        return None


def _pass_turn(draft: Draft) -> bool:
    """Give the turn to the next seat of this lap, if there is one."""
    for player in draft.players[draft.first - 1 :] + draft.players[: draft.first - 1]:
        if player.turn is not _DONE:
            # From now, so that a late scheduler takes nothing off the next player's day.
            draft.mover, draft.round_at = player.seat, draft.now
            draft.deadline = max(draft.now, player.rested_at) + durations(draft).turn
            draft.record("turn_passed", {"seat": player.seat, "deadline": draft.deadline})
            return True
    return False
