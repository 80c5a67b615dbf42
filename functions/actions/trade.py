from typing import Annotated, Literal

from pydantic import Field

from hegemon.commands import Trade
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import TerritoryId, TurnBody, action, tagged

handler = Api()


class TradeBody(TurnBody):
    cards: list[Annotated[int, Field(ge=0, le=10_000)]] = Field(min_length=3, max_length=3)
    bonus_territory: TerritoryId | None = Field(
        None, description="With classic cards, the pictured territory that gets 2 armies."
    )
    effect: Literal["destruction", "reproduction"] | None = Field(
        None, description="The trader's choice under `confusion`."
    )


@action(handler, "trade")
def trade(caller: Caller, game_id: str, body: TradeBody) -> Answer[Played]:
    """Trade a set of three cards for armies."""
    command = Trade(body.cards, body.bonus_territory, body.effect)
    return tagged(play(caller, game_id, command, body.round))
