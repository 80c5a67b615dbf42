from pydantic import Field

from hegemon.commands import Occupy
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import Armies, Characters, TurnBody, action, tagged

handler = Api()


class OccupyBody(TurnBody):
    armies: Armies = Field(description="How many more follow; 0 is fine.")
    characters: Characters = ()


@action(handler, "occupy")
def occupy(caller: Caller, game_id: str, body: OccupyBody) -> Answer[Played]:
    """Move more armies, and characters, into the territory just conquered."""
    return tagged(play(caller, game_id, Occupy(body.armies, body.characters), body.round))
