"""What the server's console shows: warnings and errors, and never a flood of them."""

import asyncio
import logging
import time

_REPEAT_AFTER_SECONDS = 60
# What these report is a client's doing, and so can come as often as the client likes.
_NOISY = (
    "uvicorn",
    "asyncio",
    "hegemon_cli.local.server.app",
    "hegemon_cli.local.server.connections",
)


def log_to_console() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S"))
    handler.addFilter(_News())
    for name in ("hegemon_cli", "uvicorn", "asyncio"):
        logger = logging.getLogger(name)
        logger.addHandler(handler)
        logger.setLevel(logging.WARNING)
        logger.propagate = False


class _News(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._shown_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, asyncio.CancelledError):  # a request that Ctrl-C cut short
            return False
        if not record.name.startswith(_NOISY):
            return True
        kind, now = (record.pathname, record.lineno, type(error)), time.monotonic()
        if now - self._shown_at.get(kind, -float("inf")) < _REPEAT_AFTER_SECONDS:
            return False
        self._shown_at[kind] = now
        return True
