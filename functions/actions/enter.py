from hegemon.commands import Enter
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import EmptyBody, action, tagged

handler = Api()


@action(handler, "enter")
def enter(caller: Caller, game_id: str, body: EmptyBody) -> Answer[Played]:
    """Take the game's lock without moving."""
    return tagged(play(caller, game_id, Enter()))
