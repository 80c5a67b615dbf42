"""The four tasks of statemachines/masa.asl.json."""

from typing import Any

from hegemon_service.games import opening
from hegemon_service.platform.telemetry import CORRELATION_FIELD, correlating


def check(task: dict[str, Any], _context: object) -> opening.Next:
    with correlating(task[CORRELATION_FIELD]):
        return opening.next_step(task["game"], task["attempt"])


def wait(task: dict[str, Any], _context: object) -> None:
    with correlating(task[CORRELATION_FIELD]):
        opening.register(task["game"], task["attempt"], task["token"])


def remind(task: dict[str, Any], _context: object) -> None:
    with correlating(task[CORRELATION_FIELD]):
        opening.remind(task["game"])


def open_board(task: dict[str, Any], _context: object) -> None:
    with correlating(task[CORRELATION_FIELD]):
        opening.open_the_board(task["game"])
