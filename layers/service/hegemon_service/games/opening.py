"""The blind opening's workflow: its tasks, and how it is started and woken.

The game's item is the truth. Beside it one small item holds the latest attempt's number and the
task token that it waits on, and waking only makes the workflow look at the game again.
"""

from contextlib import suppress
from typing import Literal

from typing_extensions import TypedDict

from hegemon import Game, open_board, opens_at
from hegemon.time_control.durations import durations, reminder_at
from hegemon.zones import span_in_words
from hegemon_service.common import bus, happenings
from hegemon_service.games import schedule
from hegemon_service.games.changing import change_game
from hegemon_service.games.commit import Change
from hegemon_service.platform import clock, telemetry, workflows
from hegemon_service.platform.settings import settings
from hegemon_service.platform.telemetry import Count, Duration, logger
from hegemon_service.stores import ConditionFailed, chatter, games, openings, transact
from hegemon_service.stores.games import Stored
from hegemon_service.stores.openings import Progress

_REMINDER = "Allocation ends in {}. A pool that has not been placed by then is spread evenly."


class Next(TypedDict):
    step: Literal["wait", "remind", "open", "done"]
    seconds: int
    """How long to wait."""


def next_step(game_id: str, attempt: int) -> Next:
    return _next_step(_game(game_id), openings.get(game_id), attempt, clock.now())


def _next_step(game: Game | None, progress: Progress, attempt: int, now: int) -> Next:
    opening = opens_at(game) if game else None
    if game is None or opening is None or progress.attempt > attempt:
        return {"step": "done", "seconds": 0}
    if opening <= now:
        return {"step": "open", "seconds": 0}
    until = opening if progress.reminded else reminder_at(game) or opening
    return {"step": "wait" if until > now else "remind", "seconds": max(until - now, 0)}


def register(game_id: str, attempt: int, token: str) -> None:
    """Leave the token where a submission finds it, or answer it if that submission came first."""
    openings.note(game_id, attempt, token=token)
    if next_step(game_id, attempt)["step"] != "wait":
        workflows.wake(token)


def remind(game_id: str) -> None:
    if (game := _game(game_id)) is None:
        return
    bus.announce(happenings.DeadlineNear(game_id, 0))
    text = _REMINDER.format(span_in_words(durations(game).reminder))
    notice = chatter.notice_writes(game_id, game.version, [text], clock.now())
    with suppress(ConditionFailed):
        transact([openings.mark_reminded(game_id), *notice])


def open_the_board(game_id: str) -> None:
    def judge(stored: Stored, now: int) -> Change | None:
        opened = open_board(stored.game, now)
        return Change(*opened) if opened else None

    if (stored := games.load(game_id)) and (changed := change_game(stored, judge)).events:
        telemetry.measure(Duration.ALLOCATION_TIME, changed.now - stored.game.round_at)


def wake(game_id: str, *, restart: bool = False) -> None:
    """See to it that an execution is running for a game that needs one, and knows the news."""
    game, progress, now = _game(game_id), openings.get(game_id), clock.now()
    attempt = progress.attempt
    opening = opens_at(game) if game else None
    if opening is not None:
        # An attempt gets its grace from its own start too, or repeats would each begin another.
        late = now - max(opening, progress.started_at) >= schedule.OPENING_GRACE_SECONDS
        if attempt == 0 or restart or late:
            _start(game_id, attempt + 1, now)
            progress = progress._replace(attempt=attempt + 1)
    if progress.token and _next_step(game, progress, attempt, now)["step"] != "wait":
        workflows.wake(progress.token)


def _start(game_id: str, attempt: int, now: int) -> None:
    """Starts before it records: an execution's name makes a second start harmless."""
    given = {"game": game_id, "attempt": attempt}
    if workflows.start(settings.masa_state_machine, f"{game_id}-{attempt}", given):
        logger.info("Started the opening", game=game_id, attempt=attempt)
        if attempt > 1:
            telemetry.count(Count.MASA_RESTARTS)
    openings.note(game_id, attempt, started_at=now)


def _game(game_id: str) -> Game | None:
    stored = games.load(game_id)
    return stored.game if stored else None
