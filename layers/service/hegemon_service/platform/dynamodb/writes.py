"""Writes as values, so that each part of the service can add its own to one transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from botocore.exceptions import ClientError

from hegemon_service.platform import aws, backoff
from hegemon_service.platform.dynamodb.items import (
    FIRST_FORMAT,
    Item,
    ItemKind,
    encode_item,
    placeholders,
)

_Operation = Literal["Put", "Update", "Delete", "ConditionCheck"]
_TRANSIENT_REASONS = {"TransactionConflict", "ThrottlingError", "ProvisionedThroughputExceeded"}


@dataclass(frozen=True, slots=True, eq=False)
class Write:
    operation: _Operation
    kind: ItemKind
    parameters: Item
    refusal: Exception | None = None
    provided: "Write | None" = None
    """A `check` of the same transaction. If that fails, the rest goes ahead without this write."""

    @property
    def partition(self) -> str:
        """The `pk` of its item. It is empty in a table with another key."""
        target = self.parameters.get("Key") or self.parameters["Item"]
        return str(target["pk"]["S"]) if "pk" in target else ""

    def or_else(self, refusal: Exception) -> Self:
        """The same write, but a failed condition raises `refusal` in place of ConditionFailed."""
        return replace(self, refusal=refusal)


class ConditionFailed(Exception):
    def __init__(self, writes: Sequence[Write]) -> None:
        super().__init__("A write's condition did not hold.")
        self.writes = writes


class Contended(Exception):
    """Others kept using the same items, or the table is throttled. Nothing was written."""


def put(kind: ItemKind, item: Item, condition: str = "", /, **values: Any) -> Write:
    """An item that uses something of a later format than the first says so, as its `format`."""
    stamped = encode_item({"format": FIRST_FORMAT, **item})
    return _write("Put", kind, {"Item": stamped}, condition, values)


def update(kind: ItemKind, key: Item, change: str, condition: str = "", /, **values: Any) -> Write:
    """Creates the item if there is none, unless `condition` forbids that."""
    stamp = "SET #format = if_not_exists(#format, :format)"
    change = change.replace("SET ", f"{stamp}, ", 1) if "SET " in change else f"{stamp} {change}"
    target = {"Key": encode_item(key), "UpdateExpression": change}
    return _write("Update", kind, target, condition, {**values, "format": FIRST_FORMAT})


def delete(kind: ItemKind, key: Item, condition: str = "", /, **values: Any) -> Write:
    return _write("Delete", kind, {"Key": encode_item(key)}, condition, values)


def check(kind: ItemKind, key: Item, condition: str, /, **values: Any) -> Write:
    """A condition on an item that a transaction does not change."""
    return _write("ConditionCheck", kind, {"Key": encode_item(key)}, condition, values)


def _write(
    operation: _Operation, kind: ItemKind, target: Item, condition: str, values: Mapping[str, Any]
) -> Write:
    expressions = f"{target.get('UpdateExpression', '')} {condition}"
    parameters = {"TableName": kind.table.aws_name, **target, **placeholders(expressions, values)}
    if condition:
        parameters["ConditionExpression"] = condition
    return Write(operation, kind, parameters)


def run_unless_down(write: Write) -> None:
    """For a write that only serves a read, which has to go on while nothing can be written."""
    try:
        run(write)
    except ClientError as error:
        if not aws.is_outage(error):
            raise


def run(write: Write) -> Item | None:
    """Make one write, at half a transaction's price.

    Returns the item as an update left it, or as a delete found it.
    """
    dynamodb = aws.client("dynamodb")
    call, returning = {
        "Put": (dynamodb.put_item, "NONE"),
        "Update": (dynamodb.update_item, "ALL_NEW"),
        "Delete": (dynamodb.delete_item, "ALL_OLD"),
    }[write.operation]
    for _ in backoff.attempts(5):
        try:
            answer = call(**write.parameters, ReturnValues=returning)
        except ClientError as error:
            if aws.error_code(error) == "ConditionalCheckFailedException":
                raise write.refusal or ConditionFailed([write]) from None
            if aws.error_code(error) != "TransactionConflictException":
                raise
        else:
            return write.kind.read(answer["Attributes"]) if answer.get("Attributes") else None
    raise Contended


def transact(writes: Sequence[Write], *, tries: int = 5) -> None:
    """Make all of these writes or none. No two of them may be to one item.

    Where several conditions fail, the first of their writes decides what is raised.
    """
    if not writes:
        return None
    operations = [{write.operation: write.parameters} for write in writes]
    for _ in backoff.attempts(tries):
        try:
            aws.client("dynamodb").transact_write_items(TransactItems=operations)
        except ClientError as error:
            if aws.error_code(error) != "TransactionCanceledException":
                raise
            reasons = [reason.get("Code") for reason in error.response["CancellationReasons"]]
            failed = [
                write
                for write, reason in zip(writes, reasons, strict=False)
                if reason == "ConditionalCheckFailed"
            ]
            if lapsed := {write.provided for write in writes}.intersection(failed):
                rest = [write for write in writes if lapsed.isdisjoint((write, write.provided))]
                return transact(rest, tries=tries)
            if failed:
                raise failed[0].refusal or ConditionFailed(failed) from None
            if _TRANSIENT_REASONS.isdisjoint(reasons):
                raise
        else:
            return None
    raise Contended
