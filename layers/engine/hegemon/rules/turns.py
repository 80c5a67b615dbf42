"""One player's turn, from its begin to its end."""

from hegemon.commands import Begin, EndAttack, EndTurn
from hegemon.draft import Draft
from hegemon.rules import cards, conquest, deployment, income, revolution, votes
from hegemon.state import NO_TURN, Phase, Player, Turn
from hegemon.time_control import locks, waiting

_DEPLOY, _OCCUPY = Phase.DEPLOY, Phase.OCCUPY


def begin(draft: Draft, player: Player, _: Begin) -> None:
    seat = player.seat
    draft.record("turn_began", {"seat": seat, "round": draft.round})
    votes.on_begin(draft, seat)
    revolution.roll(draft, seat)
    cards.deliver(draft, seat, "begin")
    armies = income.on_begin(draft, seat)
    draft.change(
        seat,
        turn=Turn.OPEN,
        phase=Phase.DEPLOY,
        to_deploy=armies,
        missed=0,
        absences=0,
        rested_at=0,
    )


def end_attack(draft: Draft, player: Player, _: EndAttack) -> None:
    draft.change(player.seat, phase=Phase.FORTIFY, move_all=False)
    draft.record("attack_ended", {"seat": player.seat})


def end_turn(draft: Draft, player: Player, _: EndTurn) -> None:
    _close(draft, player.seat, draft.now, "ended")


def cut_short(draft: Draft, player: Player, deadline: int) -> None:
    """Close a turn that is still open at its deadline."""
    deployment.spread_the_rest(draft, player)
    _close(draft, player.seat, deadline, "deadline")


def settle(draft: Draft) -> None:
    """Move on each phase that has nothing left in it. Turns overlap, so it can be anyone's."""
    for player in draft.players:
        if player.phase is _OCCUPY:
            conquest.drop_if_lost(draft, player)
            player = draft.player(player.seat)
        if player.phase is _DEPLOY:
            deployment.close_if_done(draft, player)


def _close(draft: Draft, seat: int, instant: int, reason: str) -> None:
    cards.deliver(draft, seat, "end")
    draft.change(seat, **NO_TURN, rested_at=waiting.rested_at(draft, instant))
    locks.release(draft, seat)
    draft.record("turn_ended", {"seat": seat, "reason": reason})
