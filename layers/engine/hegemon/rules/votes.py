"""Voting for a draw, or to boot a player who stays away."""

from hegemon.commands import Vote
from hegemon.draft import Draft
from hegemon.refusals import Malformed, Refusal, RefusalCode
from hegemon.rules import endings
from hegemon.state import NOBODY, Ballot, Player, State

ABSENCES_TO_BOOT = 3


def bootable(game: State) -> list[int]:
    return [player.seat for player in game.contenders if player.absences >= ABSENCES_TO_BOOT]


def motions(game: State) -> list[int]:
    """Each seat that has a vote against it, after NOBODY if a draw has a vote."""
    return sorted({ballot.against for ballot in game.votes})


def voters(game: State, against: int) -> list[int]:
    return [ballot.voter for ballot in game.votes if ballot.against == against]


def missing(game: State, against: int) -> list[int]:
    """The living people who have yet to agree."""
    settled = (against, *voters(game, against))
    return [p.seat for p in game.contenders if not p.bot and p.seat not in settled]


def vote(draft: Draft, player: Player, command: Vote) -> None:
    if player.level:
        raise Refusal(RefusalCode.CANNOT_VOTE, "Computer players do not vote.")
    ballot = Ballot(player.seat, _against(draft, player, command))
    others = set(draft.votes) - {ballot}
    draft.votes = tuple(sorted(others | {ballot} if command.agree else others))
    draft.record(
        "voted",
        {
            "seat": player.seat,
            "motion": command.motion,
            "against": command.seat,
            "agree": command.agree,
        },
    )


def on_begin(draft: Draft, seat: int) -> None:
    """An offer of a draw was made for the board as it stood, and lapses with its voter's turn."""
    if draft.votes:
        draft.votes = tuple(ballot for ballot in draft.votes if ballot != (seat, NOBODY))


def count(draft: Draft) -> None:
    """Drop the votes that have lapsed and carry out what all agree on, which may lapse more."""
    while draft.votes:
        open_motions = (NOBODY, *bootable(draft))
        draft.votes = tuple(
            ballot
            for ballot in draft.votes
            if draft.player(ballot.voter).contending and ballot.against in open_motions
        )
        carried = [against for against in motions(draft) if not missing(draft, against)]
        if not carried:
            return
        if NOBODY in carried:
            endings.draw(draft)
        else:
            endings.forfeit_together(draft, carried, "vote")


def _against(game: State, player: Player, command: Vote) -> int:
    if command.motion == "draw" and command.seat is None:
        return NOBODY
    if command.motion != "boot" or command.seat is None:
        raise Malformed(
            RefusalCode.INVALID_VALUE, "motion must be draw, with no seat, or boot, with a seat."
        )
    if command.seat == player.seat or command.seat not in bootable(game):
        raise Refusal(
            RefusalCode.CANNOT_BOOT,
            f"Only another player who has missed {ABSENCES_TO_BOOT} rounds in a row can be booted.",
        )
    return command.seat
