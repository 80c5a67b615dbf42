from typing import Annotated, Literal

from pydantic import Field

from hegemon.commands import MoveOrder, Orders, Recruit, Trade
from hegemon.orders.limits import ATTACKS_PER_ROUND
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import (
    Armies,
    Characters,
    Placements,
    RecruitFields,
    TerritoryId,
    TradeFields,
    TurnBody,
    action,
    tagged,
)
from hegemon_service.http.inputs import Body

handler = Api()


class MoveFields(Body):
    from_: TerritoryId = Field(alias="from")
    to: TerritoryId
    armies: Armies | Literal["all"] = Field(
        "all", description="The most that go. Fewer do if fewer are there by then."
    )
    characters: Characters = Field((), description="Those of yours that go along.")

    def order(self) -> MoveOrder:
        armies = None if self.armies == "all" else self.armies
        return MoveOrder(self.from_, self.to, armies, self.characters)


Moves = Annotated[list[MoveFields], Field(max_length=ATTACKS_PER_ROUND)]


class OrdersBody(TurnBody):
    trades: list[TradeFields] = Field([], max_length=20)
    placements: Placements = Field({})
    attacks: Moves = Field(
        [], description="In order. One can start from the target of an earlier one."
    )
    fortifies: Moves = Field([], description="Made after everyone's attacks.")
    recruits: list[RecruitFields] = Field([], max_length=4)


@action(handler, "orders")
def orders(caller: Caller, game_id: str, body: OrdersBody) -> Answer[Played]:
    """Give your secret orders for a simultaneous round, in place of any that you gave before.

    The last player's orders resolve the round. Send `round`, so that orders which come too late
    are refused and not taken for the next round's.
    """
    command = Orders(
        [Trade(each.cards, each.bonus_territory, each.effect) for each in body.trades],
        body.placements,
        [each.order() for each in body.attacks],
        [each.order() for each in body.fortifies],
        [Recruit(each.kind, each.territory) for each in body.recruits],
    )
    return tagged(play(caller, game_id, command, body.round))
