"""Putting a turn's new armies on the board."""

from collections.abc import Iterator

from hegemon import teams
from hegemon.commands import Deploy
from hegemon.draft import Draft
from hegemon.refusals import Refusal, RefusalCode
from hegemon.rules import armies, checks, trading
from hegemon.state import Phase, Player, State


def targets(game: State, seat: int) -> Iterator[int]:
    """The territories of a player's team that have room."""
    friends = teams.allies(game, seat)
    for place, owner in enumerate(game.owners):
        if owner in friends and armies.room(game, place):
            yield place


def deploy(draft: Draft, player: Player, command: Deploy) -> None:
    placements = checks.placements_of(draft, command.placements)
    if trading.must_trade(draft, player):
        raise Refusal(RefusalCode.MUST_TRADE, "Trade down to 4 cards or fewer before you deploy.")
    if sum(placements.values()) > player.to_deploy:
        raise Refusal(RefusalCode.NOT_ENOUGH_ARMIES, f"You have only {player.to_deploy} to deploy.")
    for place, count in placements.items():
        checks.require_friendly(draft, player.seat, place)
        armies.require_room(draft, place, count)
    put(draft, player.seat, placements)


def put(draft: Draft, seat: int, placements: dict[int, int]) -> None:
    """Out of the player's armies to deploy."""
    draft.add_armies(placements)
    left = draft.player(seat).to_deploy - sum(placements.values())
    draft.change(seat, to_deploy=left, deployed=True)
    draft.record("deployed", {"seat": seat, "placements": draft.by_id(placements)})


def close_if_done(draft: Draft, player: Player) -> None:
    """Open the attack phase once nothing is left that has to, or can, be done in this one."""
    if player.to_deploy and next(targets(draft, player.seat), None) is not None:
        return
    if trading.must_trade(draft, player):
        return
    bank(draft, player, player.to_deploy)
    draft.change(player.seat, phase=Phase.ATTACK, to_deploy=0, deployed=True, trade_forced=False)


def spread_the_rest(draft: Draft, player: Player) -> None:
    """For a turn closed by its deadline. Banking these armies would get round `bank_limit`."""
    shares = armies.spread(draft, draft.held_by(player.seat), player.to_deploy)
    if placements := draft.by_id(shares):
        draft.add_armies(shares)
        draft.record("deployed", {"seat": player.seat, "placements": placements})
    bank(draft, player, player.to_deploy - sum(placements.values()))


def bank(draft: Draft, player: Player, homeless: int) -> None:
    if homeless:
        draft.change(player.seat, bank=player.bank + homeless)
        draft.record("banked", {"seat": player.seat, "armies": homeless})
