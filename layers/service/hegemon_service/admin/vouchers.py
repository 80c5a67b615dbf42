"""Issuing upgrade codes and invitations."""

from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from hegemon.sight.shapes import Time
from hegemon.zones import rfc3339
from hegemon_service.common import idempotency
from hegemon_service.common.callers import Caller
from hegemon_service.common.codes import digest, in_groups
from hegemon_service.platform import clock, ids
from hegemon_service.platform.keyed import keyed_hash
from hegemon_service.stores import Write, audit, transact, vouchers
from hegemon_service.stores.vouchers import Worth

CodeCount = Annotated[int, Field(ge=1, le=50)]
DaysValid = Annotated[int, Field(ge=1, le=3650)]

_Batch = dict[str, Any]
"""It holds no code, and so can go into a receipt."""


class UpgradeCodes(TypedDict):
    """Upgrade codes, or invitations."""

    codes: list[str]
    expires_at: Time


def issue(by: str, count: CodeCount, days: DaysValid, worth: Worth = "upgrade") -> UpgradeCodes:
    batch, writes = _plan(by, count, days, worth)
    transact(writes)
    return _codes_of(batch)


def issue_once(caller: Caller, by: str, count: int, days: int, worth: Worth) -> UpgradeCodes:
    return _codes_of(idempotency.once(caller, lambda: _plan(by, count, days, worth)))


def _plan(by: str, count: int, days: int, worth: Worth) -> tuple[_Batch, list[Write]]:
    expires = clock.now() + days * 86400
    batch = {"id": ids.new_id(26), "count": count, "expires": expires}
    offers = [vouchers.offer(worth, digest(code), expires) for code in _codes_of(batch)["codes"]]
    task = "codes" if worth == "upgrade" else "invitations"
    return batch, [*offers, audit.record(by, task, count=count, days=days)]


def _codes_of(batch: _Batch) -> UpgradeCodes:
    """Derived, not drawn, so that a repeated request gets them again though none is stored."""
    hashes = (keyed_hash("upgrade", f"{batch['id']}:{number}") for number in range(batch["count"]))
    codes = [in_groups(each[:10].hex()) for each in hashes]
    return {"codes": codes, "expires_at": rfc3339(batch["expires"])}
