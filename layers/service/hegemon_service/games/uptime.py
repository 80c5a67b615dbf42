"""When the service was down. Every sweep leaves a beat, and a gap between beats is an outage.

Gaps are measured in real time, so moving a development server's clock is no outage.
"""

from contextlib import suppress

from hegemon.outages import Outages
from hegemon_service.platform import clock
from hegemon_service.stores import ConditionFailed, Contended, pulse, run_unless_down
from hegemon_service.stores.pulse import Pulse

_LONGEST_GAP_SECONDS = 180

_last_read: Pulse | None = None


def beat() -> None:
    before = pulse.read()
    with suppress(ConditionFailed, Contended):
        run_unless_down(pulse.replace(before, _as_of_now(before)))


def outages() -> Outages:
    """With one that has only just ended, since a request can come before the first sweep."""
    global _last_read
    # No outage can have followed a beat so young, so a busy midnight need not read it again.
    if not (_last_read and 0 <= clock.real_now() - _last_read.real_beat_at <= _LONGEST_GAP_SECONDS):
        _last_read = pulse.read()
    return _as_of_now(_last_read).outages


def _as_of_now(last: Pulse | None) -> Pulse:
    now, real_now = clock.now(), clock.real_now()
    if last is None:  # nothing shows that it was up before, as after an upgrade
        return Pulse(now, real_now, [(0, real_now)])
    since, gap = last.beat_at, real_now - last.real_beat_at
    if gap <= _LONGEST_GAP_SECONDS:
        return Pulse(now, real_now, last.outages)
    # A clock that has been set back must not make two outages of one span.
    earlier = [(down, min(back, since)) for down, back in last.outages if down < since]
    return Pulse(now, real_now, [*earlier, (since, since + gap)])
