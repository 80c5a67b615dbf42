from pydantic import Field

from hegemon.commands import Attack
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Caller
from hegemon_service.http.actions import TerritoryId, TurnBody, action, tagged

handler = Api()


class AttackBody(TurnBody):
    from_: TerritoryId = Field(alias="from")
    to: TerritoryId
    massive: bool = Field(False, description="Roll on while more than `reserve` armies are left.")
    reserve: int = Field(1, ge=1, le=10**9)
    move_all: bool | None = Field(
        None, description="Whether all but one follow a conquest. It sticks until changed."
    )


@action(handler, "attack")
def attack(caller: Caller, game_id: str, body: AttackBody) -> Answer[Played]:
    """Attack a territory, with one roll or with many."""
    command = Attack(body.from_, body.to, body.massive, body.reserve, body.move_all)
    return tagged(play(caller, game_id, command, body.round))
