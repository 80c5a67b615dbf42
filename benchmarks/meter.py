"""The local stack, keeping account of every invocation and of the AWS calls that it makes."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import capacity
from benchmarks.games import NOW
from hegemon_cli.local.interception import AwsCall
from hegemon_cli.local.services.items import ItemStore
from hegemon_cli.local.stack import LocalStack, StackOptions
from hegemon_cli.local.template import Json
from hegemon_service.games import uptime

_SINGLE_WRITES = ("PutItem", "UpdateItem", "DeleteItem")


@dataclass
class Call:
    service: str
    operation: str
    params: Json
    answer: Json = field(default_factory=dict)
    seconds: float = 0
    """The CPU time of the local stand-in for the service."""
    items_read: int = 0
    read_units: float = 0
    write_units: Counter[str] = field(default_factory=Counter)
    """By table, and by `table/index`."""
    items_changed: int = 0


@dataclass
class Invocation:
    function: str
    event: Json
    answer: Any = None
    calls: list[Call] = field(default_factory=list)
    seconds: float = 0
    """The function's own CPU time, without that of the local services."""
    output: list[str] = field(default_factory=list)

    @property
    def round_trips(self) -> int:
        return sum(call.service == "dynamodb" for call in self.calls)

    @property
    def write_units(self) -> Counter[str]:
        return sum((call.write_units for call in self.calls), Counter())


class MeteredStack(LocalStack):
    """Its clock stands at NOW. One invocation at a time is metered, so none may be a workflow's."""

    def __init__(self, database: Path | None = None) -> None:
        self._running: Invocation | None = None
        self._seen: list[Invocation] | None = None
        options = StackOptions(
            database=database,
            parameters={"NewAccountTier": "premium"},
            frozen_at=NOW,
            password_cost=2,
            log=self._note_output,
        )
        super().__init__(options)
        uptime._last_read = None  # a new stack stands for new processes
        self.cloud.hooks.append(self._meter_call)
        self.functions.run = partial(self._meter_run, self.functions.run)  # type: ignore[method-assign]
        self.tables = {store.id: store for store in self.dynamodb.stores.values()}
        for store in self.tables.values():
            store.listeners.append(partial(self._meter_change, store))

    @contextmanager
    def metering(self) -> Iterator[list[Invocation]]:
        self._seen = []
        try:
            yield self._seen
        finally:
            self._seen = None

    def _meter_run(self, run: Callable[[str, Any], Any], function: str, event: Any) -> Any:
        if self._seen is None:
            return run(function, event)
        self.functions.load(function)  # importing it is no part of a warm invocation
        self._running = running = Invocation(function, event)
        self._seen.append(running)
        started = time.process_time()
        try:
            running.answer = run(function, event)
        finally:
            self._running = None
        running.seconds = time.process_time() - started - sum(c.seconds for c in running.calls)
        return running.answer

    def _meter_call(self, made: AwsCall, perform: Callable[[], Json]) -> Json:
        if self._running is None:
            return perform()
        started = time.thread_time()  # the sweep calls from several threads
        self._running.calls.append(call := Call(made.service, made.operation, made.params))
        try:
            call.answer = perform()
        finally:
            if call.service == "dynamodb":
                self._count_units(call)
            call.seconds = time.thread_time() - started
        return call.answer

    def _meter_change(self, store: ItemStore, old: Json | None, new: Json | None, _: bool) -> None:
        if self._running is not None:
            call = self._running.calls[-1]
            indexes = {name: schema.types for name, schema in store.indexes.items()}
            call.items_changed += 1
            call.write_units += capacity.write_units(
                store.id, indexes, old, new, in_transaction=call.operation not in _SINGLE_WRITES
            )

    def _count_units(self, call: Call) -> None:
        match call.operation:
            case "GetItem":
                call.items_read = 1
                call.read_units = capacity.read_units([call.answer.get("Item")])
            case "BatchGetItem":
                found = [item for items in call.answer["Responses"].values() for item in items]
                call.items_read = sum(len(t["Keys"]) for t in call.params["RequestItems"].values())
                call.read_units = sum(capacity.read_units([item]) for item in found)
                call.read_units += call.items_read - len(found)
            case "Query" | "Scan":
                call.items_read = call.answer["ScannedCount"]
                consistent = call.params.get("ConsistentRead", False)
                call.read_units = capacity.read_units(call.answer["Items"], consistent=consistent)
            case _:
                # A check, a failed condition and a write that changes nothing are paid for too.
                asked = len(call.params.get("TransactItems", [call.params]))
                each = 1 if call.operation in _SINGLE_WRITES else 2
                call.write_units += Counter(unchanged=each * (asked - call.items_changed))

    def _note_output(self, _function: str, line: str) -> None:
        if self._running is not None:
            self._running.output.append(line)
