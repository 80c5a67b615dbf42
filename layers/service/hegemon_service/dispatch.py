"""Turns the tables' stream records into queue messages, so that no side effect can be lost."""

from collections.abc import Iterable, Sequence
from typing import Any

from hegemon_service.common import bus
from hegemon_service.common.happenings import Happening, Posted
from hegemon_service.games import news
from hegemon_service.platform import queues, telemetry
from hegemon_service.platform.queues import Outgoing
from hegemon_service.platform.telemetry import Count, logger
from hegemon_service.stores import streams

Record = dict[str, Any]


def dispatch(records: Sequence[Record]) -> Record | None:
    """Send what the records call for, up to the first that cannot be read, which is returned."""
    outgoing: list[Outgoing] = []
    unreadable = None
    for record in records:
        try:
            outgoing += _work_for(record)
        except Exception:
            logger.exception("A stream record cannot be read", keys=record["dynamodb"].get("Keys"))
            telemetry.count(Count.UNREADABLE_RECORDS)
            unreadable = record
            break
    queues.send_each(outgoing)
    return unreadable


def _work_for(record: Record) -> list[Outgoing]:
    written = streams.read(record)
    if written is None:
        return []
    happenings: Iterable[Happening]
    if isinstance(written, streams.GameWritten):
        game_id, happenings = (
            written.game_id,
            news.between(written.game_id, written.old, written.new),
        )
    else:
        game_id, happenings = None, [Posted(written.about)]
    work = [each for happening in happenings for each in bus.work_for(happening)]
    if not work:
        return []
    with telemetry.correlating(written.correlation_id or telemetry.correlation_id()):
        logger.info("Dispatched", game=game_id, queues=[queue.name for queue, _ in work])
        return [(queue, telemetry.correlated(message)) for queue, message in work]
