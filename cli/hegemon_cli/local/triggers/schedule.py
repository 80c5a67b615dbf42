"""Invokes a function at the times that EventBridge would."""

import contextlib
import json
import re
import uuid
from collections.abc import Callable
from datetime import UTC, datetime

from hegemon_cli.local.clock import Clock
from hegemon_cli.local.errors import LocalError
from hegemon_cli.local.services.functions import FunctionError, Functions
from hegemon_cli.local.template import ACCOUNT, REGION, Json

_MINUTES = {"minute": 1, "hour": 60, "day": 1440}


class Schedule:
    def __init__(self, function: str, source: Json, functions: Functions, clock: Clock) -> None:
        self.function = function
        expression = source["Schedule"]
        self.name = f"{expression}>{function}"
        self._includes = minutes_of(expression)
        self._input = source.get("Input")
        self._functions = functions
        self._clock = clock
        self._seen = clock.real_now() // 60

    def step(self, *, hurry: bool = False) -> bool:
        """Fire once if a scheduled minute has begun, however many have: a laptop sleeps."""
        minute = self._clock.real_now() // 60
        passed = range(max(self._seen, minute - _MINUTES["day"]) + 1, minute + 1)
        self._seen = minute
        is_due = any(map(self._includes, passed))
        if is_due:
            self.fire()
        return is_due

    def fire(self) -> None:
        event = {
            "version": "0",
            "id": str(uuid.uuid4()),
            "detail-type": "Scheduled Event",
            "source": "aws.events",
            "account": ACCOUNT,
            "time": f"{datetime.fromtimestamp(self._clock.now(), UTC):%Y-%m-%dT%H:%M:%SZ}",
            "region": REGION,
            "resources": [f"arn:aws:events:{REGION}:{ACCOUNT}:rule/{self.function}"],
            "detail": {},
        }
        with contextlib.suppress(FunctionError):  # it is logged, and the next time will come
            self._functions.run(self.function, json.loads(self._input) if self._input else event)


def minutes_of(expression: str) -> Callable[[int], bool]:
    """Tells which minutes since 1970 a `rate(...)`, or a `cron(...)` for every day, includes."""
    if rate := re.fullmatch(r"rate\((\d+) (minute|hour|day)s?\)", expression):
        period = int(rate[1]) * _MINUTES[rate[2]]
        return lambda minute: minute % period == 0
    if cron := re.fullmatch(r"cron\(([\d*,/-]+) ([\d*,/-]+) [*?] \* [*?] \*\)", expression):
        minutes, hours = _field(cron[1], 60), _field(cron[2], 24)
        return lambda minute: minute % 60 in minutes and minute // 60 % 24 in hours
    raise LocalError(f"the local stack cannot follow the schedule {expression}")


def _field(text: str, size: int) -> set[int]:
    values: set[int] = set()
    for part in text.split(","):
        span, _, step = part.partition("/")
        first, _, last = span.replace("*", f"0-{size - 1}").partition("-")
        end = int(last) if last else size - 1 if step else int(first)
        values.update(range(int(first), end + 1, int(step or 1)))
    return values
