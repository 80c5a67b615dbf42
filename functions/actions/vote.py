from typing import Literal

from pydantic import Field

from hegemon.commands import Vote
from hegemon_service.games.play import Played, play
from hegemon_service.http import Answer, Api, Body, Caller
from hegemon_service.http.actions import Seat, action, tagged

handler = Api()


class VoteBody(Body):
    motion: Literal["draw", "boot"]
    seat: Seat | None = Field(None, description="The player to boot.")
    agree: bool = Field(True, description="False takes the vote back.")


@action(handler, "vote")
def vote(caller: Caller, game_id: str, body: VoteBody) -> Answer[Played]:
    """Vote for a draw, or to boot an absent player."""
    return tagged(play(caller, game_id, Vote(body.motion, body.seat, body.agree)))
