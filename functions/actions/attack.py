from pydantic import Field

from hegemon.commands import Attack
from hegemon.rules import paths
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
    then: tuple[TerritoryId, ...] = Field(
        (),
        max_length=paths.LONGEST,
        description="Territories to go on to after `to`, each attacked in the same way, with all "
        "armies but one. It stalls where one holds, or an elimination's reward has to be placed.",
    )


@action(handler, "attack")
def attack(caller: Caller, game_id: str, body: AttackBody) -> Answer[Played]:
    """Attack a territory, with one roll or with many, and go on along a path."""
    command = Attack(body.from_, body.to, body.massive, body.reserve, body.move_all, body.then)
    return tagged(play(caller, game_id, command, body.round))
