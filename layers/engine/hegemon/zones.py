"""Time zones and midnights, from the `tzdata` package: hosts differ, and Lambda may have none."""

import time
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from pathlib import Path

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def is_zone(name: str) -> bool:
    """Whether this is an IANA name, spelled exactly."""
    return name == "UTC" or name in _zone_names()


def next_midnight(now: int, zone_name: str) -> int:
    """The first instant of the next calendar day in that zone."""
    zone = _zone(zone_name)
    day = datetime.fromtimestamp(now, zone).replace(hour=0, minute=0, second=0, fold=0)
    # With fold=0 a 00:00 that comes twice is the first, and one that is skipped is the jump itself.
    while (midnight := int(day.timestamp())) <= now:
        day += timedelta(days=1)
    return midnight


def local_hour(instant: int, zone_name: str) -> int:
    return datetime.fromtimestamp(instant, _zone(zone_name)).hour


def rfc3339(instant: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(instant))


@cache
def _zone(name: str) -> tzinfo:
    if name == "UTC":
        return UTC
    from zoneinfo import ZoneInfo  # most commands need no zone, so no cold start pays for it

    with (_data_folder() / "zoneinfo" / name).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


@cache
def _zone_names() -> frozenset[str]:
    return frozenset((_data_folder() / "zones").read_text("ascii").split())


def _data_folder() -> Path:
    import tzdata  # type: ignore[import-untyped]

    return Path(tzdata.__file__).parent


def span_in_words(seconds: int) -> str:
    """Such as "3 hours" or "90 minutes", in the largest unit that states it exactly."""
    units = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
    count, unit = next((seconds // size, name) for size, name in units if seconds % size == 0)
    return f"{count} {unit}{'' if count == 1 else 's'}"
