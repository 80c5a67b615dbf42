from pydantic import Field

from hegemon.commands import Fortify
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import Armies, Characters, TerritoryId, TurnBody, action, tagged

handler = Api()


class FortifyBody(TurnBody):
    from_: TerritoryId = Field(alias="from")
    to: TerritoryId
    armies: Armies
    characters: Characters = ()


@action(handler, "fortify")
def fortify(caller: Caller, game_id: str, body: FortifyBody) -> Answer[Played]:
    """Move armies, and characters, to an own or a teammate's territory."""
    command = Fortify(body.from_, body.to, body.armies, body.characters)
    return tagged(play(caller, game_id, command, body.round))
