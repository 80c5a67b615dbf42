from hegemon.commands import Begin
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import TurnBody, action, tagged

handler = Api()


@action(handler, "begin")
def begin(caller: Caller, game_id: str, body: TurnBody) -> Answer[Played]:
    """Begin a turn, and collect its armies."""
    return tagged(play(caller, game_id, Begin(), body.round))
