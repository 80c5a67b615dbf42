"""What AWS can do to a call or a function, done at random."""

from contextlib import suppress

from botocore.exceptions import ReadTimeoutError

from hegemon_cli.local import invocation
from hegemon_cli.local.errors import AwsError
from hegemon_cli.local.services.functions import FunctionError
from hegemon_service.platform.dynamodb import Table
from tests.chaos.ledger import current_errand

_SINGLE_WRITES = ("PutItem", "UpdateItem", "DeleteItem")
_EFFECTS = (
    *_SINGLE_WRITES,
    "TransactWriteItems",
    "SendMessageBatch",
    "StartExecution",
    "SendTaskSuccess",
)


class Death(BaseException):
    """The function's process is gone, so no `except` of its own can act."""


class Faults:
    def __init__(self, rng, scheduler, tally):
        self.rate = 0
        """The share of calls that go wrong."""
        self._rng = rng
        self._scheduler = scheduler
        self._tally = tally
        self._index_answers = {}

    def strikes(self, name, weight=1):
        """Whether a fault of this name happens now."""
        happens = self._rng.random() < self.rate * weight
        self._tally[f"fault: {name}"] += happens
        return happens

    def hook(self, call, perform):
        """The outermost hook around AWS calls. Other tasks run while a call is on its way."""
        running = invocation.current()
        if running is None:
            return perform()
        if Death in running.private:  # a `finally` must not get to tidy up
            raise Death
        self._travel()
        try:
            if self._rng.random() >= self.rate:
                return self._remembered(call, perform())
            fault = self._rng.choice(self._possible(call))
            self._tally[f"fault: {fault.__name__.strip('_').replace('_', ' ')}"] += 1
            return fault(call, perform)
        except Death:
            running.private[Death] = True
            raise
        finally:
            if self._rng.random() < 0.1:  # most answers are quick, since a switch is costly
                self._travel()

    def mortal(self, run):
        """Lambda's side of a death: whoever invoked the function is told that it failed."""

        def run_or_die(function, event):
            with suppress(Death):
                answer = run(function, event)
                if not self.strikes("death before answering", 0.3):
                    return answer
            raise FunctionError(invocation.Invocation(function, print), RuntimeError("killed"))

        return run_or_die

    def _travel(self):
        stalls = self._rng.random() < 0.02
        self._scheduler.sleep(self._rng.uniform(0, 1 if stalls else 0.02))

    def _possible(self, call):
        faults = [self._throttle, self._server_error, self._death_before_a_call]
        if call.operation in _EFFECTS:
            faults += [self._lost_answer, self._late_write, self._resent_write]
            faults += [self._death_after_a_write]
        if call.operation in (*_SINGLE_WRITES, "TransactWriteItems"):
            faults += [self._transaction_conflict]
        if call.operation == "BatchGetItem":
            faults += [self._unprocessed_keys]
        if call.operation == "SendMessageBatch":
            faults += [self._partial_send]
        if "IndexName" in call.params:
            faults += [self._stale_index]
        if call.operation == "Query" and call.params["TableName"] == Table.LOG.aws_name:
            faults += [self._half_visible_transaction]
        return faults

    def _throttle(self, call, perform):
        if call.operation == "TransactWriteItems" and self._rng.random() < 0.5:
            raise self._cancelled(call, "ThrottlingError")
        raise AwsError("ThrottlingException", "Injected.")

    def _server_error(self, call, perform):
        raise AwsError("InternalServerError", "Injected.", 500)

    def _transaction_conflict(self, call, perform):
        if call.operation == "TransactWriteItems":
            raise self._cancelled(call, "TransactionConflict")
        raise AwsError("TransactionConflictException", "Injected.")

    def _cancelled(self, call, code):
        reasons = [{"Code": "None"} for _ in call.params["TransactItems"]]
        self._rng.choice(reasons)["Code"] = code
        return AwsError("TransactionCanceledException", "Injected.", CancellationReasons=reasons)

    def _death_before_a_call(self, call, perform):
        raise Death

    def _death_after_a_write(self, call, perform):
        _unheard(perform)
        raise Death

    def _lost_answer(self, call, perform):
        _unheard(perform)
        raise ReadTimeoutError(endpoint_url="injected")

    def _late_write(self, call, perform):
        """The caller gives up on a request that is still on its way."""
        if errand := current_errand.get():
            errand.overtaken = True
        self._scheduler.spawn(_unheard, perform, after=self._rng.choice([0.02, 0.1, 3]))
        raise ReadTimeoutError(endpoint_url="injected")

    def _resent_write(self, call, perform):
        """Botocore lost the first answer, and tried again by itself."""
        _unheard(perform)
        self._travel()
        return perform()

    def _unprocessed_keys(self, call, perform):
        answer, asked = perform(), call.params["RequestItems"]
        table = self._rng.choice(sorted(asked))
        served = answer["Responses"] | {table: []}
        return {"Responses": served, "UnprocessedKeys": {table: asked[table]}}

    def _partial_send(self, call, perform):
        entries = call.params["Entries"]
        dropped = entries[self._rng.randrange(len(entries))]
        call.params["Entries"] = [entry for entry in entries if entry is not dropped]
        answer = perform() if call.params["Entries"] else {}
        return answer | {"Failed": [{"Id": dropped["Id"], "SenderFault": False, "Code": "Busy"}]}

    def _half_visible_transaction(self, call, perform):
        """DynamoDB can show a commit's game before its log entry."""
        answer = perform()
        return answer | {"Items": answer["Items"][:-1]}

    def _stale_index(self, call, perform):
        return self._index_answers.get(_index_partition(call), {"Items": []})

    def _remembered(self, call, answer):
        if "IndexName" in call.params and "LastEvaluatedKey" not in answer:
            self._index_answers[_index_partition(call)] = answer
        return answer


def _index_partition(call):
    values = call.params["ExpressionAttributeValues"]
    return call.params["IndexName"], repr([values[name] for name in values if name != ":now"])


def _unheard(perform):
    with suppress(AwsError):
        perform()
