"""What has happened in a game since the caller last moved, a bounded stretch at a time."""

from hegemon.sight.recap import RecapView, Version, recap
from hegemon.sight.shapes import documented
from hegemon_service.common.paging import write_cursor
from hegemon_service.games.reading import Opened
from hegemon_service.stores import log

_MOST_VERSIONS = 250


@documented
class Recap(RecapView):
    """The versions later than `after`, up to `through`. Its lists run from the newest."""

    next: str | None
    """The cursor of the stretch before this one. Null if the account is complete."""


def recap_of(opened: Opened, after: int, through: int | None) -> Recap:
    game = opened.game
    last = _last_of_concern(opened) if through is None else max(1, min(through, game.version))
    history = (Version(then, entry.events) for then, entry in log.backwards(game.id, last))
    told, complete = recap(game, opened.seat, history, after, _MOST_VERSIONS)
    return {**told, "next": None if complete else write_cursor(told["after"])}


def _last_of_concern(opened: Opened) -> int:
    """The account of a player who is out ends as they went out."""
    game, seat = opened.game, opened.seat
    if seat is None or game.player(seat).contending:
        return game.version
    return log.first_version(
        game.id, game.version, lambda then: then.started and not then.player(seat).contending
    )
