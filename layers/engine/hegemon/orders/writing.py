"""Taking a player's orders. Those that could not be carried out however the round went are refused.

Every check reads only what the player can see, and nothing of the others' orders.
"""

from collections.abc import Sequence

from hegemon.commands import MoveOrder, Orders, Recruit, Trade
from hegemon.draft import Draft
from hegemon.options import Kind
from hegemon.orders import limits
from hegemon.plans import Exchange, March, Plan
from hegemon.refusals import Refusal, RefusalCode
from hegemon.rules import battle, cards, characters, checks, fortification, trading, votes
from hegemon.state import Player, State, Turn


def give(draft: Draft, player: Player, command: Orders) -> None:
    """The orders replace any that the player gave earlier in the round."""
    _require_at_most(limits.most_attacks(draft), command.attacks, "attacks")
    _require_at_most(limits.most_fortifies(draft), command.fortifies, "fortifies")
    trades = _trades(draft, player, command.trades)
    pool = player.to_deploy + sum(cards.sure_values(draft, [each.cards for each in trades]))
    reach = _Reach(draft, player.seat)
    plan = Plan(
        trades,
        _placements(draft, player.seat, command, pool),
        tuple(map(reach.attack, command.attacks)),
        tuple(map(reach.fortify, command.fortifies)),
        reach.recruits(command.recruits),
    )
    if not player.plan:
        votes.on_begin(draft, player.seat)
    draft.change(player.seat, plan=plan, turn=Turn.DONE, missed=0, absences=0)
    draft.record("orders_given", {"seat": player.seat})


def _require_at_most(most: int, orders: Sequence[object], field: str) -> None:
    if len(orders) > most:
        raise Refusal(
            RefusalCode.TOO_MANY_ORDERS,
            f"In this game, {field} can list at most {most}, not {len(orders)}.",
        )


def _trades(game: State, player: Player, trades: Sequence[Trade]) -> tuple[Exchange, ...]:
    checked = tuple(trading.exchange_of(game, player, trade) for trade in trades)
    spent = [card for each in checked for card in each.cards]
    if len(set(spent)) < len(spent):
        raise Refusal(RefusalCode.CARD_NOT_HELD, "A card can be in only one of your trades.")
    if len(checked) < trading.sets_owed(game, player.seat):
        raise Refusal(RefusalCode.MUST_TRADE, "Your orders have to trade down to 4 cards or fewer.")
    return checked


def _placements(game: State, seat: int, command: Orders, pool: int) -> tuple[tuple[int, int], ...]:
    if not any(command.placements.values()):
        return ()
    placements = checks.placements_of(game, command.placements)
    if sum(placements.values()) > pool:
        raise Refusal(RefusalCode.NOT_ENOUGH_ARMIES, f"You have only {pool} to place.")
    for place in placements:
        checks.require_friendly(game, seat, place)
    return tuple(sorted(each for each in placements.items() if each[1]))


class _Reach:
    """What a player can hope to hold, and where their characters can be, after some orders."""

    def __init__(self, game: State, seat: int) -> None:
        self.game, self.seat = game, seat
        self.land = set(game.held_by(seat))
        self.posts = {kind: {place} for kind, owner, place in game.characters if owner == seat}

    def attack(self, order: MoveOrder) -> March:
        march = self._march(order, fewest=1)
        self._require_held(march.source)
        battle.require_enemy(self.game, self.seat, march.target)
        self._go(march, needs_border=True)
        self.land.add(march.target)
        return march

    def fortify(self, order: MoveOrder) -> March:
        march = self._march(order, fewest=0 if order.characters else 1)
        if march.armies != 0:
            self._require_held(march.source)
        if march.target not in self.land:
            checks.require_friendly(self.game, self.seat, march.target)
        self._go(march, needs_border=not fortification.has_airlift(self.game))
        return march

    def recruits(self, orders: Sequence[Recruit]) -> tuple[tuple[Kind, int], ...]:
        wanted: dict[Kind, int] = {}
        for order in orders:
            kind = characters.recruitable_kind(self.game, self.seat, order.kind)
            if kind in wanted:
                raise Refusal(RefusalCode.CHARACTER_EXISTS, f"You can have only one {kind}.")
            wanted[kind] = checks.place_of(self.game, order.territory)
            self._require_held(wanted[kind])
        return tuple(wanted.items())

    def _march(self, order: MoveOrder, fewest: int) -> March:
        source = checks.place_of(self.game, order.source)
        target = checks.place_of(self.game, order.target)
        if order.armies is not None:
            checks.at_least(fewest, order.armies, "armies")
        if source == target:
            raise Refusal(RefusalCode.NOTHING_TO_MOVE, "An order leads to another territory.")
        present = [kind for kind, posts in self.posts.items() if source in posts]
        escort = characters.among(self.game, present, source, order.characters)
        return March(source, target, order.armies, tuple(escort))

    def _require_held(self, place: int) -> None:
        if place not in self.land:
            raise Refusal(
                RefusalCode.NOT_YOUR_TERRITORY,
                f"{checks.name_of(self.game, place)} is not yours, "
                "and no earlier attack of yours is to take it.",
            )

    def _go(self, march: March, *, needs_border: bool) -> None:
        if needs_border and not self._may_fly(march.source):
            checks.require_border(self.game, march.source, march.target)
        for kind in march.characters:
            self.posts[kind].add(march.target)

    def _may_fly(self, place: int) -> bool:
        """An enemy's wings die with their territory, and may be in the fog."""
        own = self.game.owners[place] == self.seat
        return place in self.posts.get("wings", ()) or (own and characters.flies(self.game, place))
