from hegemon.commands import Kick
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Body, Caller
from hegemon_service.http.actions import Seat, action, tagged

handler = Api()


class KickBody(Body):
    seat: Seat


@action(handler, "kick")
def kick(caller: Caller, game_id: str, body: KickBody) -> Answer[Played]:
    """Free a seat. For the creator, while the game is waiting."""
    return tagged(play(caller, game_id, Kick(body.seat)))
