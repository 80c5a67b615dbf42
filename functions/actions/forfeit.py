from pydantic import Field

from hegemon_service.games import unseating
from hegemon_service.games.play import Played
from hegemon_service.http import Answer, Api, Body, Caller
from hegemon_service.http.actions import action, tagged

handler = Api()


class ForfeitBody(Body):
    started: bool | None = Field(
        None,
        description="Send false to leave or delete a waiting game, and true to give up one that "
        "has started. The command is then refused if the game is the other kind.",
    )


@action(handler, "forfeit")
def forfeit(caller: Caller, game_id: str, body: ForfeitBody) -> Answer[Played]:
    """Leave the game for good.

    Before the start this frees the seat, and the creator's forfeit deletes the game.
    """
    return tagged(unseating.forfeit(caller, game_id, body.started))
