"""The service's pulse: when the sweep last ran, and the gaps that it has left."""

from typing import NamedTuple

from hegemon.outages import Outages
from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ItemKind, Table, Write

PULSE = ItemKind("pulse", Table.SITE)

_KEY = {"pk": "pulse", "sk": "pulse"}
_MOST_OUTAGES = 1000


class Pulse(NamedTuple):
    beat_at: int
    real_beat_at: int
    outages: Outages
    """Oldest first."""


def read() -> Pulse | None:
    item = dynamodb.get(PULSE, _KEY)
    if item is None:
        return None
    outages = [(down, back) for down, back in item["outages"]]
    return Pulse(item["beat_at"], item["real_beat_at"], outages)


def replace(before: Pulse | None, after: Pulse) -> Write:
    """It fails if another sweep has come between."""
    outages = [list(outage) for outage in after.outages[-_MOST_OUTAGES:]]
    item = _KEY | after._asdict() | {"outages": outages}
    if before is None:
        return dynamodb.put(PULSE, item, "attribute_not_exists(#pk)")
    return dynamodb.put(PULSE, item, "#beat_at = :beat_at", beat_at=before.beat_at)
