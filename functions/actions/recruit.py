from hegemon.commands import Recruit
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import RecruitFields, TurnBody, action, tagged

handler = Api()


class RecruitBody(RecruitFields, TurnBody):
    pass


@action(handler, "recruit")
def recruit(caller: Caller, game_id: str, body: RecruitBody) -> Answer[Played]:
    """Turn 4 armies into a character."""
    return tagged(play(caller, game_id, Recruit(body.kind, body.territory), body.round))
