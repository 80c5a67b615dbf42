"""What follows a conquest: armies move in, a card is earned, and a player may fall."""

from hegemon.commands import Occupy
from hegemon.draft import Draft
from hegemon.options import Kind
from hegemon.plans import March
from hegemon.rules import armies, cards, characters, checks, endings, trading
from hegemon.state import NEUTRAL, Phase, Player, State

ELIMINATION_REWARD = 5


def follow_up(draft: Draft, seat: int, defender: int, source: int, target: int) -> None:
    """The target has just changed hands, and 1 army has moved in."""
    _claim(draft, seat, target)
    spare, escort = draft.armies[source] - 1, characters.own_at(draft, seat, source)
    if spare or escort:
        if draft.player(seat).move_all:
            _move_in(draft, seat, source, target, spare, escort)
        else:
            draft.change(seat, phase=Phase.OCCUPY, occupy_from=source, occupy_to=target)
    _eliminate_if_landless(draft, seat, defender)


def follow_order(draft: Draft, seat: int, defender: int, march: March, survivors: int) -> None:
    """As `follow_up`, for an attack that was ordered: all that marched move in."""
    _claim(draft, seat, march.target)
    if survivors > 1 or march.characters:
        _move_in(draft, seat, march.source, march.target, survivors - 1, list(march.characters))
    _eliminate_if_landless(draft, seat, defender)


def _claim(draft: Draft, seat: int, target: int) -> None:
    characters.kill(draft, lambda figure: figure.place == target)
    cards.earn(draft, seat)


def _eliminate_if_landless(draft: Draft, seat: int, defender: int) -> None:
    if defender != NEUTRAL and defender not in draft.owners:
        endings.eliminate(draft, defender, by=seat)
        if not draft.over:
            _reward(draft, seat, defender)


def most_to_follow(game: State, player: Player) -> int:
    """Others can have struck the one territory, or deployed on the other, since the conquest."""
    return min(game.armies[player.occupy_from] - 1, armies.room(game, player.occupy_to))


def occupy(draft: Draft, player: Player, command: Occupy) -> None:
    source, target = player.occupy_from, player.occupy_to
    checks.at_least(0, command.armies, "armies")
    escort = characters.chosen(draft, player.seat, source, command.characters)
    checks.require_spare(draft, source, command.armies)
    armies.require_room(draft, target, command.armies)
    _move_in(draft, player.seat, source, target, command.armies, escort)
    _resume(draft, player)


def drop_if_lost(draft: Draft, player: Player) -> None:
    """Drop an open occupy step if either of its territories has changed hands."""
    if not draft.owners[player.occupy_from] == draft.owners[player.occupy_to] == player.seat:
        draft.record("occupy_dropped", {"seat": player.seat})
        _resume(draft, player)


def _move_in(
    draft: Draft, seat: int, source: int, target: int, count: int, escort: list[Kind]
) -> None:
    draft.add_armies({source: -count, target: count})
    characters.move(draft, seat, escort, target)
    route = {"from": draft.id_of(source), "to": draft.id_of(target)}
    draft.record("occupied", {"seat": seat, **route, "armies": count, "characters": escort})


def _reward(draft: Draft, victor: int, victim: int) -> None:
    if cards.in_play(draft):
        trading.take_hand(draft, victor, victim)
    else:
        draft.change(victor, to_deploy=draft.player(victor).to_deploy + ELIMINATION_REWARD)
        draft.record("rewarded", {"seat": victor, "armies": ELIMINATION_REWARD})
    if (player := draft.player(victor)).phase is Phase.ATTACK:
        _resume(draft, player)


def _resume(draft: Draft, player: Player) -> None:
    """Back to attacking, unless the reward for an elimination has to be placed first."""
    phase = Phase.DEPLOY if player.to_deploy or player.trade_forced else Phase.ATTACK
    draft.change(player.seat, phase=phase, occupy_from=0, occupy_to=0)
