from hegemon.commands import Allocate
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Body, Caller
from hegemon_service.http.actions import Placements, action, tagged

handler = Api()


class AllocateBody(Body):
    placements: Placements


@action(handler, "allocate")
def allocate(caller: Caller, game_id: str, body: AllocateBody) -> Answer[Played]:
    """Place the whole starting pool of a `masa` game, blind and for good."""
    return tagged(play(caller, game_id, Allocate(body.placements)))
