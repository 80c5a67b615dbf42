from hegemon.commands import Trade
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import TradeFields, TurnBody, action, tagged

handler = Api()


class TradeBody(TradeFields, TurnBody):
    pass


@action(handler, "trade")
def trade(caller: Caller, game_id: str, body: TradeBody) -> Answer[Played]:
    """Trade a set of three cards for armies."""
    command = Trade(body.cards, body.bonus_territory, body.effect)
    return tagged(play(caller, game_id, command, body.round))
