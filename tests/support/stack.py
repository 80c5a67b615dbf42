"""The whole stack in the test's own process, stepped by hand."""

import json
import sys
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from urllib.parse import urlsplit

from hegemon_cli.local.errors import AwsError
from hegemon_cli.local.gateway.messages import Request
from hegemon_cli.local.gateway.sockets import Connection
from hegemon_cli.local.server import controls
from hegemon_cli.local.services.buckets import DOWNLOAD_PATH
from hegemon_cli.local.services.functions import FunctionError
from hegemon_cli.local.stack import LocalStack, StackOptions
from tests.support.in_process import InProcessSite
from tests.support.permissions import Ledger
from tests.support.push_service import push_service

START = int(datetime(2027, 1, 5, 12, tzinfo=UTC).timestamp())
"""Where both clocks stand when a test begins: noon, so midnight is 12 hours off."""


class Stack(LocalStack, InProcessSite):
    def __init__(self, tier="premium", rate_limits=True, now=START, parameters=None, **options):
        """`options` are fields of `StackOptions`, such as `database` or `template`."""
        self.output = []
        """Every line that a function logged or printed, as (logical id, line)."""
        self.mail = []
        options["environment"] = {
            **({} if rate_limits else {"RATE_LIMITS": "off"}),
            "OWN_PUSH_SERVICE": push_service().origin,
            **options.get("environment", {}),
        }
        defaults = {
            "parameters": {"NewAccountTier": tier, **(parameters or {})},
            "frozen_at": now,
            "password_cost": 2,
            "log": lambda function, line: self.output.append((function, line)),
            "deliver_mail": self.mail.append,
        }
        super().__init__(StackOptions(**{**defaults, **options}))
        self.ledger = Ledger(self.template)
        # A new stack stands for new processes.
        if uptime := sys.modules.get("hegemon_service.games.uptime"):
            uptime._last_read = None
        if keyed := sys.modules.get("hegemon_service.platform.keyed"):
            keyed._key.cache_clear()
        if maps := sys.modules.get("hegemon_service.stores.maps"):
            maps._uploaded_board.cache_clear()
        if telemetry := sys.modules.get("hegemon_service.platform.telemetry"):
            telemetry.metrics.clear_metrics()  # those of a test that ran outside any invocation
        if "template" not in options:
            self.cloud.hooks.append(self.ledger)

    def __exit__(self, failure, *details):
        super().__exit__(failure, *details)
        if failure is None and (denied := self.ledger.denied()):
            raise AssertionError("template.yaml lacks a grant:\n" + "\n".join(denied))

    # Calling

    def answer(self, request):
        if request.path == DOWNLOAD_PATH:
            return controls.download(self, request)
        return self.http_api.handle(request)

    def invoke(self, function, event):
        """Invoke a function by its logical id. What it raises is raised here."""
        try:
            return self.functions.run(function, event)
        except FunctionError as error:
            raise error.__cause__ from None

    def connect(self, url, ip="192.0.2.1"):
        """Open a fake WebSocket. Raises `Refused` if `$connect` turns it down."""
        socket, parts = Socket(self), urlsplit(url)
        request = Request("GET", parts.path, parts.query, source_ip=ip)
        socket.connection = self.sockets.connect(request, socket.take)
        return socket

    # Time and background work

    @property
    def now(self):
        return self.clock.now()

    def settle(self):
        """Run streams, queues and workflows until nothing is due."""
        self.pump.settle()

    def advance(self, seconds, fire=True):
        """Move game time. With `fire`, do as /_dev/clock does; without, run nothing at all."""
        if fire:
            super().advance(seconds)
        else:
            self.clock.advance(seconds)

    def pass_real_time(self, seconds):
        """Move real time, by which tokens expire, and game time with it. Runs nothing."""
        self.clock.frozen_at += seconds

    def drain_streams(self):
        """Run only the streams' readers, so that their messages lie in the queues."""
        for reader in self.stream_readers:
            while self.pump.step(reader.name):
                pass

    def step(self, name):
        """Deliver one batch of a queue, or with "workflows" run those. Says if there was work."""
        return self.pump.step(name)

    def messages(self, queue):
        return self.queues.messages(queue)

    def take(self, queue):
        """Remove and return a queue's messages, to drop them or to `deliver` them at will."""
        messages = self.messages(queue)
        for message in messages:
            self.queues.remove(message.id)
        return messages

    def deliver(self, *messages):
        """Hand messages of one queue to its function as one batch, and return the failed ids."""
        [reader] = [reader for reader in self.queue_readers if reader.name == messages[0].queue]
        return reader.deliver(messages)

    # Looking

    def items(self, table):
        """Every item of a table, by its logical id, in DynamoDB's typed form."""
        return list(self.dynamodb.stores[self.template.name(table)].all())

    @property
    def logs(self):
        return [entry for entry in self._entries() if "_aws" not in entry]

    @property
    def metrics(self):
        """The embedded-format documents."""
        return [entry for entry in self._entries() if "_aws" in entry]

    def metric(self, name):
        """Every value that was emitted under this name."""
        values = [entry[name] for entry in self.metrics if name in entry]
        return [v for value in values for v in (value if isinstance(value, list) else [value])]

    def _entries(self):
        for _, line in list(self.output):
            with suppress(ValueError):
                yield json.loads(line)

    # Watching and breaking AWS calls

    @contextmanager
    def hook(self, hook):
        """Wrap every AWS call in `hook(call, perform)`, which returns `perform()` or raises."""
        self.cloud.hooks.append(hook)
        try:
            yield
        finally:
            self.cloud.hooks.remove(hook)

    @contextmanager
    def calls(self):
        """Collect the block's AWS calls."""
        seen = []
        with self.hook(lambda call, perform: seen.append(call) or perform()):
            yield seen

    @contextmanager
    def failing(self, operation, error="InternalServerError", *, after=False, times=1, by=None):
        """Fail the next calls of an operation, and collect them; with `after`, once they are done.

        `error` is an exception or an AWS error code, and `by` a function's logical id. Botocore
        does not retry here: the handler sees what it would once the retries were spent.
        """
        failed = []

        def fault(call, perform):
            if call.operation != operation or by not in (None, call.function):
                return perform()
            if len(failed) >= times:
                return perform()
            if after:
                perform()
            failed.append(call)
            if isinstance(error, str):
                raise AwsError(error, "Injected.", 500 if error.startswith("Internal") else 400)
            raise error

        with self.hook(fault):
            yield failed


@dataclass
class Socket:
    stack: Stack
    connection: Connection | None = None
    frames: list = field(default_factory=list)
    """What was pushed to it, parsed."""
    closed_by_server: bool = False

    def take(self, frame):
        if frame is None:
            self.closed_by_server = True
        else:
            self.frames.append(json.loads(frame))

    def send(self, text):
        self.stack.sockets.receive(self.connection, text)

    def close(self):
        self.stack.sockets.disconnect(self.connection)

    def vanish(self):
        """Go without `$disconnect`, so that the next push finds the connection gone."""
        del self.stack.sockets.connections[self.connection.id]
