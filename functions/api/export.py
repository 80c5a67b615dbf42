from hegemon.export import Export
from hegemon.luck import LuckView
from hegemon_service.games.reading import open_whole_log
from hegemon_service.games.records import export_of, luck_of
from hegemon_service.games.timeline import Timeline, timeline_of
from hegemon_service.http import Answer, Api, Caller

handler = Api()


@handler.route(
    "GET",
    "/games/{game_id}/export",
    other_answers={303: "Longer than 2 MB: `Location` has it for 5 minutes, and needs no token."},
)
def export_game(caller: Caller, game_id: str) -> Answer[Export]:
    """The whole of a game that is over, with the seed of its dice."""
    export = export_of(open_whole_log(caller, game_id))
    return Answer(None, {"Location": export}, 303) if isinstance(export, str) else Answer(export)


@handler.route("GET", "/games/{game_id}/luck")
def read_luck(caller: Caller, game_id: str) -> LuckView:
    """Each player's losses beside those to be expected, in a game that is over."""
    return luck_of(open_whole_log(caller, game_id))


@handler.route("GET", "/games/{game_id}/timeline")
def read_timeline(caller: Caller, game_id: str) -> Timeline:
    """Each player's armies and territories through the game, as far as the caller could see."""
    return timeline_of(open_whole_log(caller, game_id))
