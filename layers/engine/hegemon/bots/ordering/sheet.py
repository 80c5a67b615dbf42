"""Orders while a bot writes them. Each changes the position to what the bot expects of it."""

from collections import Counter
from collections.abc import Sequence

from hegemon.bots.position import Position
from hegemon.commands import MoveOrder, Orders, Recruit, Trade
from hegemon.sight.shapes import SetView


class Sheet:
    def __init__(self, position: Position) -> None:
        terms = position.you["ordering"]
        if terms is None:
            raise ValueError(f"Seat {position.seat} has no orders to give now.")
        self.position, self.terms = position, terms
        self.pool = position.you["to_deploy"]
        self.sets: list[SetView] = position.you["sets"]
        """Those that can still be traded."""
        self.trades: list[Trade] = []
        self.placements: Counter[str] = Counter()
        self.attacks: list[MoveOrder] = []
        self.fortifies: list[MoveOrder] = []
        self.recruits: list[Recruit] = []
        self._posts = {
            figure["kind"]: position.board.index[territory]
            for territory, seen in position.view["territories"].items()
            for figure in seen["characters"]
            if figure["seat"] == position.seat
        }

    def orders(self) -> Orders:
        placements = dict(self.placements)
        return Orders(self.trades, placements, self.attacks, self.fortifies, self.recruits)

    @property
    def must_trade(self) -> bool:
        return len(self.trades) < self.terms["fewest_trades"]

    @property
    def may_attack(self) -> bool:
        return len(self.attacks) < self.terms["most_attacks"]

    @property
    def may_fortify(self) -> bool:
        return len(self.fortifies) < self.terms["most_fortifies"]

    def stacks(self) -> list[int]:
        """The bot's territories with armies to spare, the largest first."""
        position = self.position
        held = (place for place, owner in enumerate(position.owners) if owner == position.seat)
        spare = [place for place in held if position.armies[place] > 1]
        return sorted(spare, key=position.armies.__getitem__, reverse=True)

    def enemies_of(self, place: int) -> list[int]:
        return [other for other in self.position.borders[place] if self.position.hostile[other]]

    def fortify_places(self, source: int) -> list[int]:
        position = self.position
        reach = range(len(position.ids)) if self.terms["airlift"] else position.borders[source]
        return [p for p in reach if p != source and not position.hostile[p] and position.room(p)]

    def trade(self, trade: Trade) -> None:
        held = next(each for each in self.sets if each["cards"] == list(trade.cards))
        ladder = self.terms["set_values"]
        self.pool += ladder[len(self.trades)] if ladder else held["value"] or 0
        self.trades.append(trade)
        self.sets = [each for each in self.sets if not set(each["cards"]) & set(trade.cards)]

    def place(self, place: int, armies: int) -> None:
        self.pool -= armies
        self.placements[self.position.ids[place]] += armies
        self.position.armies[place] += min(armies, self.position.room(place))

    def attack(self, source: int, target: int, survivors: int, armies: int | None = None) -> None:
        """Expects so many to move in. With none, it expects the target to hold."""
        position = self.position
        order = self._order(source, target, armies, escorted=armies is None and survivors > 0)
        self.attacks.append(order)
        position.armies[source] -= armies or position.armies[source] - 1
        if survivors:
            position.suppose_taken(target, survivors)

    def fortify(self, source: int, target: int, armies: int | None = None) -> None:
        position = self.position
        self.fortifies.append(self._order(source, target, armies, escorted=armies is None))
        count = min(armies or position.armies[source] - 1, position.room(target))
        position.armies[source] -= count
        position.armies[target] += count

    def _order(self, source: int, target: int, armies: int | None, escorted: bool) -> MoveOrder:
        escort: Sequence[str] = [k for k, at in self._posts.items() if escorted and at == source]
        self._posts = {kind: target if kind in escort else at for kind, at in self._posts.items()}
        return MoveOrder(self.position.ids[source], self.position.ids[target], armies, escort)
