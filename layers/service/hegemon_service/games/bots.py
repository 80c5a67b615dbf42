"""Plays a game's computer players, one committed command at a time."""

import hashlib
import random
import time
from functools import partial

from hegemon import Game, Phase, Player, Turn, view
from hegemon.bots import next_command, wind_up
from hegemon_service.games import schedule
from hegemon_service.games.changing import change_game
from hegemon_service.games.commit import Change
from hegemon_service.games.play import judged
from hegemon_service.platform import telemetry
from hegemon_service.platform.telemetry import Count, logger
from hegemon_service.stores import games
from hegemon_service.stores.games import Stored

_SLICE_SECONDS = 1


def play_bots(game_id: str) -> None:
    """Play for a slice of time. If a bot can still move, the game queues again behind others."""
    slice_ends = time.monotonic() + _SLICE_SECONDS
    failed_turns: set[tuple[int, int]] = set()
    plays_on = True

    def judge(stored: Stored, now: int) -> Change | None:
        nonlocal plays_on
        bot = _next_to_move(stored.game, now)
        if bot is None:
            return None
        change = _move(stored.game, bot, now, failed_turns)
        # A failed turn is wound up here, since the next worker would not know of the failure.
        plays_on = time.monotonic() < slice_ends or (bot.seat, change.game.round) in failed_turns
        return change._replace(worker_plays_on=plays_on)

    stored = games.load(game_id)
    while stored and plays_on:
        changed = change_game(stored, judge)
        stored = None if changed.events is None else changed.stored


def _next_to_move(game: Game, now: int) -> Player | None:
    free = schedule.bots_to_move(game, now)
    return min(free, key=lambda player: player.turn is not Turn.OPEN, default=None)


def _move(game: Game, bot: Player, now: int, failed_turns: set[tuple[int, int]]) -> Change:
    seen = view(game, bot.seat, now, stand_in=bot.stand_in)
    play = partial(judged, game, bot.seat, now=now, stand_in=bot.stand_in)
    if bot.level and (bot.seat, game.round) not in failed_turns:
        try:
            return play(next_command(bot.level, seen, game.board, _bot_random(game, bot)))
        except Exception:
            logger.exception("A bot failed, and ends its turn", game=game.id, seat=bot.seat)
            telemetry.count(Count.BOT_FAILURES)
            failed_turns.add((bot.seat, game.round))
    return play(wind_up(seen))


def _bot_random(game: Game, bot: Player) -> random.Random:
    """The chance behind a bot's choices.

    It is a hash of the seed, so that a retry chooses the same and no bot learns the dice.
    Orders are drawn by round and seat, since the version depends on when the others gave theirs.
    """
    by_round = bot.phase is Phase.ORDERS
    label = f"orders {game.round} {bot.seat}".encode() if by_round else game.version.to_bytes(8)
    return random.Random(hashlib.sha256(game.seed + b"bot" + label).digest())
