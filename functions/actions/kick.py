from hegemon_service.games import unseating
from hegemon_service.games.play import Played
from hegemon_service.http import Answer, Api, Body, Caller
from hegemon_service.http.actions import Seat, action, tagged

handler = Api()


class KickBody(Body):
    seat: Seat


@action(handler, "kick")
def kick(caller: Caller, game_id: str, body: KickBody) -> Answer[Played]:
    """Free a seat. For the creator, while the game is waiting.

    Its player cannot come back. Send `If-Match`, in case the seat has changed hands.
    """
    return tagged(unseating.kick(caller, game_id, body.seat))
