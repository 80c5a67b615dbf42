from pydantic import Field

from hegemon import GameEvent, GameView
from hegemon_service.common.paging import read_cursor
from hegemon_service.games import reading, recaps
from hegemon_service.http import Answer, Api, Caller, Page, PageQuery, Query, Request
from hegemon_service.http.etags import CONDITIONAL, etag_of, unless_held

handler = Api()


class VersionQuery(Query):
    version: int | None = Field(None, ge=1, le=10**15, description="A past version to show.")
    round: int | None = Field(
        None, ge=1, le=10**9, description="Show the start of this round, if no `version` is given."
    )


class RecapQuery(Query):
    after: int = Field(0, ge=0, le=10**15, description="The version that you last saw, if later.")
    cursor: str | None = Field(None, description="The `next` of the stretch after this one.")


class LogQuery(PageQuery):
    after: int = Field(0, ge=0, le=10**15, description="Only the events of later versions.")
    limit: int = Field(200, ge=1, le=1000, description="At most this many, but for one version's.")


@handler.route("GET", "/games/{game_id}", **CONDITIONAL)
def read_game(
    request: Request, caller: Caller, game_id: str, query: VersionQuery
) -> Answer[GameView]:
    """The caller's view of a game, now or as it was."""
    opened, version = reading.open_game(caller, game_id), query.version
    if query.round and not version:
        version = reading.start_of_round(opened, query.round)
    shown = reading.view_at(opened, version)
    return unless_held(request, shown, etag_of(shown))


@handler.route("PUT", "/games/{game_id}/watch", status=204)
def watch_game(caller: Caller, game_id: str) -> None:
    """Have your WebSockets told of a game's new versions for three hours, without a seat in it.

    In the waiting room of a `live` game, send it every minute to show that you are still there.
    """
    reading.watch(reading.open_game(caller, game_id))


@handler.route("GET", "/games/{game_id}/log")
def read_log(caller: Caller, game_id: str, query: LogQuery) -> Page[GameEvent]:
    """The events that the caller may see, from the oldest. A page never splits a version."""
    after = max(query.after, *read_cursor(query.cursor, int)) if query.cursor else query.after
    return reading.log_page(reading.open_game(caller, game_id), after, query.limit)


@handler.route("GET", "/games/{game_id}/recap")
def read_recap(caller: Caller, game_id: str, query: RecapQuery) -> recaps.Recap:
    """What has happened since the caller last moved, the latest stretch first."""
    [through] = read_cursor(query.cursor, int) if query.cursor else [None]
    return recaps.recap_of(reading.open_game(caller, game_id), query.after, through)
