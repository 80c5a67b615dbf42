"""Idempotency keys. A receipt is written in the same transaction as the effect that it records."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from hegemon import Refusal
from hegemon_service.common.callers import Caller
from hegemon_service.common.problems import Code, Problem
from hegemon_service.platform import clock
from hegemon_service.stores import ConditionFailed, Write, receipts, transact
from hegemon_service.stores.receipts import Receipt

T = TypeVar("T")


def once(caller: Caller, plan: Callable[[], tuple[T, list[Write]]]) -> T:
    """Commit the writes that `plan` returns, and give its result; to a repeat, the first result.

    `plan` judges the request and may refuse it, but leaves the effect to its writes.
    """
    try:
        result, writes = plan()
        transact([*writes, *receipt_writes(caller, result)])
    except (Problem, Refusal, ConditionFailed):
        if (first := first_result(caller)) is not None:
            return cast(T, first)
        raise
    return result


def receipt_writes(caller: Caller, result: Any) -> list[Write]:
    """They fail if the caller's key has been used. `result` is any JSON value but null."""
    if caller.key is None:
        return []
    receipt = Receipt(caller.key.fingerprint, result)
    return [receipts.issue(caller.account_id, caller.key.text, receipt, clock.now())]


def first_result(caller: Caller) -> Any:
    """What an earlier request with the caller's key led to, or None if there was none."""
    if caller.key is None:
        return None
    receipt = receipts.get(caller.account_id, caller.key.text, clock.now())
    if receipt and receipt.fingerprint != caller.key.fingerprint:
        raise Problem(Code.KEY_REUSED, "This Idempotency-Key was used for another request.")
    return receipt.result if receipt else None
