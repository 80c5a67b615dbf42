from pydantic import Field

from hegemon_service.games import seating
from hegemon_service.games.play import Played
from hegemon_service.http import Answer, Api, Body, Caller
from hegemon_service.http.actions import Seat, action, tagged

handler = Api()


class JoinBody(Body):
    seat: Seat | None = Field(None, description="By default the lowest that is free.")
    invite: str | None = Field(None, max_length=100, description="A private game's code.")


@action(handler, "join")
def join(caller: Caller, game_id: str, body: JoinBody) -> Answer[Played]:
    """Take a seat. The game starts when its last seat fills."""
    return tagged(seating.join(caller, game_id, body.seat, body.invite))
