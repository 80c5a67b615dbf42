"""Idempotency keys. A receipt is written in the same transaction as the effect that it records."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from hegemon import Refusal
from hegemon_service.common.callers import Caller
from hegemon_service.common.problems import Code, Problem
from hegemon_service.common.rate_limits import Limit, counting_refusals, counting_writes
from hegemon_service.platform import backoff, clock
from hegemon_service.stores import ConditionFailed, Contended, Write, receipts, transact
from hegemon_service.stores.receipts import Receipt

T = TypeVar("T")
Plan = Callable[[], tuple[T, list[Write]]]

_MOST_READS = 8


def once(caller: Caller, plan: Plan[T], limit: Limit | None = None) -> T:
    """Commit the writes that `plan` returns, and give its result; to a repeat, the first result.

    `plan` judges the request and may refuse it, but leaves the effect to its writes. Neither a
    refusal nor a repeat counts towards `limit`.
    """
    try:
        result, writes = plan()
        counted = counting_writes(limit, caller.account_id, clock.now()) if limit else []
        transact([*writes, *receipt_writes(caller, result), *counted])
    except (Problem, Refusal, ConditionFailed, Contended):
        if (first := first_result(caller)) is not None:
            return cast(T, first)
        raise
    return result


def once_counting_refusals(
    caller: Caller, plan: Plan[T], refusals: Limit, limit: Limit | None = None
) -> T:
    """`once` for a plan that is a guess or is costly, which a repeat does not run again."""
    if (first := _result_in(_receipt(caller), caller)) is not None:
        return cast(T, first)
    with counting_refusals(refusals, caller.account_id):
        return once(caller, plan, limit)


def receipt_writes(caller: Caller, result: Any) -> list[Write]:
    """They fail if the caller's key has been used. `result` is any JSON value but null."""
    if caller.key is None:
        return []
    receipt = Receipt(caller.key.fingerprint, result)
    return [receipts.issue(caller.account_id, caller.key.text, receipt, clock.now())]


def first_result(caller: Caller) -> Any:
    """What an earlier request with the caller's key led to, or None if there was none."""
    return _result_in(_receipt(caller) or _receipt_under_way(caller), caller)


def _receipt(caller: Caller) -> Receipt | None:
    return receipts.get(caller.account_id, caller.key.text, clock.now()) if caller.key else None


def _receipt_under_way(caller: Caller) -> Receipt | None:
    """A read can see a transaction's effect before its receipt. Another transaction cannot."""
    if caller.key is None:
        return None
    with suppress(ConditionFailed):
        transact([receipts.unused(caller.account_id, caller.key.text, clock.now())])
        return None
    for _ in backoff.attempts(_MOST_READS):
        if receipt := _receipt(caller):
            return receipt
    raise Contended


def _result_in(receipt: Receipt | None, caller: Caller) -> Any:
    if receipt and caller.key and receipt.fingerprint != caller.key.fingerprint:
        raise Problem(Code.KEY_REUSED, "This Idempotency-Key was used for another request.")
    return receipt.result if receipt else None
