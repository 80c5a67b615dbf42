from pydantic import Field

from hegemon import GameSummary, GameView, Options
from hegemon_service.games import lists, seating
from hegemon_service.http import Answer, Api, Body, Caller, Page, PageQuery, Request
from hegemon_service.http.etags import etag_of
from hegemon_service.stores.accounts import Account

handler = Api()


class NewGame(Body):
    seats: int = Field(ge=2, le=6)
    map: str = Field("classic", min_length=1, max_length=100)
    options: Options = Field(default_factory=Options)


@handler.route("POST", "/games", status=201, headers=("Idempotency-Key",))
def create_game(
    request: Request, caller: Caller, account: Account, body: NewGame
) -> Answer[GameView]:
    """Create a game, and take its seat 1."""
    created = seating.create(caller, account, body.seats, body.map, body.options)
    return Answer(
        created, {"ETag": etag_of(created), "Location": f"{request.path}/{created['id']}"}
    )


@handler.route("GET", "/games")
def list_waiting_games(account: Account, query: PageQuery) -> Page[GameSummary]:
    """The public games that are waiting for players, from the newest."""
    return lists.waiting_games(account, query)


@handler.route("GET", "/me/games")
def list_own_games(account: Account, query: PageQuery) -> Page[GameSummary]:
    """The caller's games: those that they are still in, then the others, each from the newest."""
    return lists.own_games(account, query)
