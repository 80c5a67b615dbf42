"""Deals with one game that the sweep found due, and says when to look at it next."""

from collections.abc import Iterator
from contextlib import suppress

from hegemon import Game, Status
from hegemon.time_control.durations import reminder_at
from hegemon.time_control.waiting import delays_end_at
from hegemon_service.common import bus, happenings
from hegemon_service.games import schedule
from hegemon_service.games.changing import catch_up, is_fault_of_the_game
from hegemon_service.platform import clock, telemetry
from hegemon_service.platform.telemetry import Count, logger
from hegemon_service.stores import ConditionFailed, games, run
from hegemon_service.stores.games import Packed

_FIRST_RETRY_SECONDS = 60
_LONGEST_RETRY_SECONDS = 3600


def roll_over(game_id: str) -> None:
    packed = games.get(game_id)
    if packed is None or packed.due_at is None or packed.due_at > clock.now():
        return  # the index lagged, or this message is a repeat
    try:
        present = catch_up(packed.unpack())
    except Exception as error:
        if not is_fault_of_the_game(error):
            raise
        _try_again_later(packed)
        return
    game, due_at, now = present.stored.game, present.stored.due_at, present.now
    if due_at is not None and due_at <= now:
        # In this order: if the worker dies in between, the game is still due.
        bus.announce(*_due_in(game, now))
        with suppress(ConditionFailed):  # somebody moved; the game stays due for the next sweep
            run(games.reschedule(game, schedule.next_due(game, now)))


def _due_in(game: Game, now: int) -> Iterator[happenings.Happening]:
    if schedule.bots_to_move(game, now):
        yield happenings.BotMayMove(game.id)
    if any(rested_at <= now for rested_at in delays_end_at(game)):
        yield happenings.TurnDue(game.id, game.round)
    reminder = reminder_at(game)
    if game.status is Status.ALLOCATING:
        yield happenings.AllocationChanged(game.id)
    elif reminder is not None and reminder <= now:
        yield happenings.DeadlineNear(game.id, game.round)


def _try_again_later(failing: Packed) -> None:
    """A game that keeps failing is tried less and less often, and holds up no other."""
    delay = min(_FIRST_RETRY_SECONDS * 2 ** min(failing.failures, 10), _LONGEST_RETRY_SECONDS)
    logger.exception("A game cannot be rolled over", game=failing.id, retry_in=delay)
    telemetry.count(Count.FAILING_GAMES)
    with suppress(ConditionFailed):
        run(games.postpone(failing, clock.now() + delay))
