"""Lists of games: those waiting for players, and an account's own."""

from collections.abc import Iterator, Sequence

from hegemon import GameSummary, Status, summary
from hegemon_service.common.paging import Page, PageWanted, page_of, read_cursor, write_cursor
from hegemon_service.games.access import is_known_to
from hegemon_service.games.changing import catch_up_to_show, is_fault_of_the_game
from hegemon_service.platform import telemetry
from hegemon_service.platform.telemetry import Count, logger
from hegemon_service.stores import game_indexes, games, seats
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.maps import board_on_demand

_LONGEST_PAGE = 100


def waiting_games(account: Account, wanted: PageWanted) -> Page[GameSummary]:
    after = game_indexes.Listed(*read_cursor(wanted.cursor, int, str)) if wanted.cursor else None
    game_ids, last = game_indexes.waiting(after, min(wanted.limit, _LONGEST_PAGE))
    return {
        "items": [
            game for game in _summaries(game_ids, account) if game["status"] == Status.WAITING
        ],
        "next": write_cursor(*last) if last else None,
    }


def own_games(account: Account, wanted: PageWanted) -> Page[GameSummary]:
    return page_of(
        wanted,
        lambda before, limit: seats.listed_games(account.id, before, min(limit, _LONGEST_PAGE)),
        lambda game_ids: list(_summaries(game_ids, account)),
    )


def _summaries(game_ids: Sequence[str], account: Account) -> Iterator[GameSummary]:
    for packed in games.get_readable(game_ids):
        try:
            present = catch_up_to_show(packed.unpack(board_on_demand))
        except Exception as error:
            if not is_fault_of_the_game(error):
                raise
            logger.exception("A game cannot be read, and is left out of a list", game=packed.id)
            telemetry.count(Count.FAILING_GAMES)
            continue
        game = present.stored.game
        if is_known_to(game, account):
            yield summary(game, game.seat_of(account.id), present.now)
