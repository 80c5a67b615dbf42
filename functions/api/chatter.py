"""A game's chatter."""

from hegemon_service.games.reading import open_game
from hegemon_service.http import Api, Body, Caller, Page, PageQuery
from hegemon_service.talk import chatter
from hegemon_service.talk.chatter import ChatterPost
from hegemon_service.talk.fields import PostText

handler = Api()


class NewChatterPost(Body):
    text: PostText
    team: bool = False


@handler.route("GET", "/games/{game_id}/chatter")
def read_chatter(caller: Caller, game_id: str, query: PageQuery) -> Page[ChatterPost]:
    """What the game's players, your team and the game itself have posted, newest first."""
    opened = open_game(caller, game_id)
    return chatter.read(opened.game, opened.account, query)


@handler.route("POST", "/games/{game_id}/chatter", status=201, headers=("Idempotency-Key",))
def post_chatter(caller: Caller, game_id: str, body: NewChatterPost) -> ChatterPost:
    """Post to the game's players, or with `team` to your team alone."""
    opened = open_game(caller, game_id)
    return chatter.post(caller, opened.game, opened.account, body.text, body.team)
