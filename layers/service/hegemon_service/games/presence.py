"""A live game starts only with all of its players at the screen."""

from collections.abc import Callable

from hegemon import Game, Status
from hegemon.commands import AddBot
from hegemon.engine import free_seats
from hegemon.starting.lobby import CREATOR
from hegemon.time_control.durations import is_live
from hegemon_service.common.callers import Caller
from hegemon_service.common.problems import Code, Problem
from hegemon_service.games.changing import change_game
from hegemon_service.games.commit import Change
from hegemon_service.games.play import Played, carry_out, judged
from hegemon_service.stores import games, watchers
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.games import Stored

AWAY_AFTER_SECONDS = 120


class _SomeAreAway(Exception):
    pass


def checked(before: Game | None, change: Change, actor: Account, now: int) -> Change:
    """A change that fills a seat, which shows that `actor` is there. For use `without_absent`."""
    game = change.game
    if not is_live(game):
        return change
    if before and game.started and (away := _away(before, actor.id, now)):
        if CREATOR in away:
            raise Problem(Code.GAME_ON_HOLD, "This live game is on hold until its host is back.")
        raise _SomeAreAway(game.id, actor.id)
    return change._replace(also=[*change.also, watchers.add(game.id, actor.id, now)])


def add_bot(caller: Caller, game_id: str, command: AddBot) -> Played:
    def decide(stored: Stored, account: Account, now: int) -> Change:
        game = stored.game
        return checked(game, judged(game, game.seat_of(account.id), command, now), account, now)

    return without_absent(lambda: carry_out(caller, game_id, decide))


def without_absent(fill_seat: Callable[[], Played]) -> Played:
    """If the game would start with players who are away, free their seats first."""
    try:
        return fill_seat()
    except _SomeAreAway as found:
        _unseat_absent(*found.args)
    try:
        return fill_seat()
    except _SomeAreAway:
        raise Problem(
            Code.CONTENDED, "The seats keep changing. Try again.", retry_after=1
        ) from None


def _unseat_absent(game_id: str, actor_id: str) -> None:
    def judge(stored: Stored, now: int) -> Change | None:
        game = stored.game
        if game.status is not Status.WAITING:
            return None
        away = [seat for seat in _away(game, actor_id, now) if seat != CREATOR]
        return Change(*free_seats(game, away, now)) if away else None

    if stored := games.load(game_id):
        change_game(stored, judge)


def _away(game: Game, actor_id: str, now: int) -> list[int]:
    others = {p.account: p.seat for p in game.players if p.account and p.account != actor_id}
    seen = watchers.last_seen(game.id, list(others))
    return [seat for who, seat in others.items() if seen.get(who, 0) < now - AWAY_AFTER_SECONDS]
