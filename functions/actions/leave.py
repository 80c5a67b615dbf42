from hegemon.commands import Leave
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import EmptyBody, action, tagged

handler = Api()


@action(handler, "leave")
def leave(caller: Caller, game_id: str, body: EmptyBody) -> Answer[Played]:
    """Give up the game's lock. An open turn stays open."""
    return tagged(play(caller, game_id, Leave()))
