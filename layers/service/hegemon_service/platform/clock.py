"""The service's only source of time, in whole seconds since the epoch.

Call `clock.now()` through the module, so that the local server and the tests can replace it.
"""

import time
from datetime import UTC, datetime


def now() -> int:
    """Game time, which deadlines and locks go by."""
    return int(time.time())


def real_now() -> int:
    """Wall time, for whatever is compared with a sign-in token."""
    return int(time.time())


def month_of(instant: int) -> str:
    return datetime.fromtimestamp(instant, UTC).strftime("%Y-%m")
