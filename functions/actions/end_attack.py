from hegemon.commands import EndAttack
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import TurnBody, action, tagged

handler = Api()


@action(handler, "end-attack")
def end_attack(caller: Caller, game_id: str, body: TurnBody) -> Answer[Played]:
    """Stop attacking, and go on to fortify."""
    return tagged(play(caller, game_id, EndAttack(), body.round))
