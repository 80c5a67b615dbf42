"""Carrying out a round's orders. It reads the game and its seed, and never when an order came."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from hegemon.chance import Chance
from hegemon.commands import Fortify, Recruit
from hegemon.draft import Draft
from hegemon.options import Kind
from hegemon.orders import limits
from hegemon.plans import March, OrderKind, Plan
from hegemon.refusals import Refusal, RefusalCode
from hegemon.rules import (
    armies,
    battle,
    cards,
    characters,
    checks,
    deployment,
    fortification,
    trading,
)
from hegemon.state import NO_TURN


def order_of_play(seed: bytes, round: int, seats: int) -> list[int]:
    """Drawn afresh for each round, with every order of the seats as likely as any other."""
    return Chance(seed, "orders", round).shuffled(range(1, seats + 1))


def resolve(draft: Draft) -> None:
    drawn = order_of_play(draft.seed, draft.round, draft.seats)
    sides = [_Side(draft, seat, plan) for seat in drawn if (plan := draft.player(seat).plan)]
    if not sides:
        return
    draft.record("orders_opened", {"round": draft.round, "seats": [side.seat for side in sides]})
    for side in sides:
        side.trade()
    for side in sides:
        side.place()
    attacking = deque(sides)
    while attacking:
        side = attacking.popleft()
        if side.attack():
            attacking.append(side)
        if draft.over:
            return
    for side in sides:
        side.finish()


class _Side:
    """One player's orders, as they are worked through."""

    def __init__(self, draft: Draft, seat: int, plan: Plan) -> None:
        self.draft, self.seat, self.plan = draft, seat, plan
        self._placements = dict(plan.placements)
        self._attacks = enumerate(plan.attacks)
        self._rolls = 0
        # Before anyone trades, so that no set is worth more for its place in the order.
        self._values = cards.sure_values(draft, [each.cards for each in plan.trades])

    def trade(self) -> None:
        draft, placements = self.draft, self._placements
        for exchange, sure in zip(self.plan.trades, self._values, strict=True):
            value = cards.value(draft, exchange.cards) if cards.left_to_chance(draft) else sure
            trading.cash_in(draft, self.seat, exchange, value)
            if placements:
                placements[max(placements, key=placements.__getitem__)] += value - sure

    def place(self) -> None:
        draft, fitting = self.draft, {}
        for index, (place, count) in enumerate(self._placements.items()):
            with self._unless_impossible("placement", index, None, place):
                checks.require_friendly(draft, self.seat, place)
                armies.require_room(draft, place, 1)
                fitting[place] = min(count, armies.room(draft, place))
        if fitting:
            deployment.put(draft, self.seat, fitting)
        deployment.spread_the_rest(draft, draft.player(self.seat))
        draft.change(self.seat, to_deploy=0)

    def attack(self) -> bool:
        """Fight the next attack that is still possible. False if none is left."""
        for index, march in self._attacks:
            with self._unless_impossible("attack", index, march.source, march.target):
                if self._rolls >= limits.ROLLS_PER_PLAYER:
                    raise Refusal(RefusalCode.TOO_MANY_ORDERS, "The round's rolls are used up.")
                march = march._replace(characters=self._escort(march))
                self._rolls += battle.assault(self.draft, self.seat, march)
                return True
        return False

    def finish(self) -> None:
        draft = self.draft
        for index, march in enumerate(self.plan.fortifies):
            with self._unless_impossible("fortify", index, march.source, march.target):
                fortification.fortify(draft, draft.player(self.seat), self._fortify(march))
        for index, (kind, place) in enumerate(self.plan.recruits):
            with self._unless_impossible("recruit", index, None, place):
                characters.recruit(
                    draft, draft.player(self.seat), Recruit(kind, draft.id_of(place))
                )
        if (player := draft.player(self.seat)).living:
            deployment.bank(draft, player, player.to_deploy)  # the rewards for eliminations
            cards.deliver(draft, self.seat, "end")
            draft.change(self.seat, **NO_TURN)

    def _fortify(self, march: March) -> Fortify:
        """As many of the armies as are there and fit. If none, the rule says why."""
        draft, escort = self.draft, self._escort(march)
        source, target, wanted, _ = march
        spare = draft.armies[source] - 1 if draft.owners[source] == self.seat else 0
        count = min(spare, armies.room(draft, target), spare if wanted is None else wanted)
        if not (count or escort or wanted == 0):
            count = 1
        return Fortify(draft.id_of(source), draft.id_of(target), count, escort)

    def _escort(self, march: March) -> tuple[Kind, ...]:
        """A character that is dead or elsewhere holds nobody up."""
        present = characters.own_at(self.draft, self.seat, march.source)
        return tuple(kind for kind in march.characters if kind in present)

    @contextmanager
    def _unless_impossible(
        self, order: OrderKind, index: int, source: int | None, target: int
    ) -> Iterator[None]:
        """Logs a refusal as a skipped order. A rule refuses before it changes anything."""
        draft = self.draft
        draft.next_step()
        try:
            yield
        except Refusal as refusal:
            living = draft.player(self.seat).living
            draft.record(
                "order_skipped",
                {
                    "seat": self.seat,
                    "order": order,
                    "index": index,
                    "from": None if source is None else draft.id_of(source),
                    "to": draft.id_of(target),
                    "reason": (refusal.code if living else RefusalCode.PLAYER_OUT).value,
                },
            )
