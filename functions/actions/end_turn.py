from hegemon.commands import EndTurn
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import TurnBody, action, tagged

handler = Api()


@action(handler, "end-turn")
def end_turn(caller: Caller, game_id: str, body: TurnBody) -> Answer[Played]:
    """End the turn, from the attack or the fortify phase."""
    return tagged(play(caller, game_id, EndTurn(), body.round))
