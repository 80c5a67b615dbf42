from hegemon.commands import Deploy
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import Placements, TurnBody, action, tagged

handler = Api()


class DeployBody(TurnBody):
    placements: Placements


@action(handler, "deploy")
def deploy(caller: Caller, game_id: str, body: DeployBody) -> Answer[Played]:
    """Place some or all of the armies to deploy."""
    return tagged(play(caller, game_id, Deploy(body.placements), body.round))
