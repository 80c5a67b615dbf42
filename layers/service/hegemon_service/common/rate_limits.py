"""How often one caller may do a thing. The HTTP API throttles only all callers together."""

from enum import Enum

from hegemon_service import stores
from hegemon_service.common.problems import Code, Problem
from hegemon_service.platform import clock
from hegemon_service.platform.settings import settings
from hegemon_service.stores import usage

_MINUTE = 60
_HOUR = 3600


class Limit(Enum):
    """At most `most` of `what` in each window of `seconds`."""

    SIGN_UP = "sign-ups from one address", 50, _HOUR
    SIGN_IN = "sign-ins from one address", 60, 5 * _MINUTE
    RESET = "password reset requests from one address", 30, _HOUR
    RESET_MAIL = "reset codes for one name", 5, _HOUR
    CREDENTIALS = "changes of password or mail address", 10, _HOUR
    REDEEM = "tries of an upgrade code", 20, _HOUR
    CREATE_GAME = "new games", 60, _HOUR
    UPLOAD_MAP = "map uploads", 30, _HOUR
    WHOLE_LOG = "exports, luck and timelines", 150, 5 * _MINUTE
    POST = "posts and messages", 60, _MINUTE
    REPORT = "reports", 30, _HOUR
    PUSH_TICKET = "push tickets", 60, 5 * _MINUTE

    def __init__(self, what: str, most: int, seconds: int) -> None:
        self.what = what
        self.most = most
        self.seconds = seconds


def spend(limit: Limit, subject: str) -> None:
    """Count one use by `subject`, or refuse it with the time until the next window."""
    if not settings.rate_limits:
        return
    now = clock.now()
    window_ends = (now // limit.seconds + 1) * limit.seconds
    wait = window_ends - now
    detail = f"Too many {limit.what}: the limit is {limit.most}. Try again in {wait} s."
    count = usage.count(limit.name, subject, window_ends, limit.most)
    stores.run_unless_down(count.or_else(Problem(Code.RATE_LIMITED, detail, retry_after=wait)))
