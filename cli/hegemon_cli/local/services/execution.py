"""One execution of a state machine: what its own thread and the stepping thread share."""

import threading
from dataclasses import dataclass, field

from hegemon_cli.local.template import Json


class Stopped(BaseException):
    """Unwinds an execution's thread, past every Catch."""


@dataclass(eq=False)
class Execution:
    name: str
    arn: str
    machine_arn: str
    definition: str
    input: str
    started_at: int
    wake_at: float = 0
    status: str = "RUNNING"
    outcome: Json = field(default_factory=dict)
    """`output`, or `error` and `cause`."""
    states: list[str] = field(default_factory=list)
    """The states that it has entered, in order."""
    token: str | None = None
    answer: Json | None = None
    """What SendTaskSuccess said of the current token."""
    is_retrying: bool = False
    thread: threading.Thread | None = None
    may_run: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))
    has_paused: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))

    def pause(self, until: float) -> None:
        """Called on the execution's thread: rest until `until`, or until a token is answered."""
        self.wake_at = until
        self.has_paused.release()
        self.may_run.acquire()
        if self.status != "RUNNING":
            raise Stopped
