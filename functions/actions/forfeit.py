from hegemon.commands import Forfeit
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import EmptyBody, action, tagged

handler = Api()


@action(handler, "forfeit")
def forfeit(caller: Caller, game_id: str, body: EmptyBody) -> Answer[Played]:
    """Leave the game for good.

    Before the start this frees the seat, and the creator's forfeit deletes the game.
    """
    return tagged(play(caller, game_id, Forfeit()))
