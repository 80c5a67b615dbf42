"""What each idempotency key has led to."""

import hashlib
from typing import Any, NamedTuple

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores.packing import pack, unpack

RECEIPT = ItemKind("receipt", Table.SITE)

_KEPT_SECONDS = 24 * 3600
# TTL deletes days late, so an expired receipt may still be there.
_UNUSED = "attribute_not_exists(#pk) OR #expires < :now"


class Receipt(NamedTuple):
    fingerprint: bytes
    result: Any


def issue(account_id: str, key: str, receipt: Receipt, now: int) -> Write:
    """It fails if the key has been used."""
    item = _key(account_id, key) | {
        "fingerprint": receipt.fingerprint,
        "result": pack(receipt.result),
        "expires": now + _KEPT_SECONDS,
    }
    return dynamodb.put(RECEIPT, item, _UNUSED, now=now)


def unused(account_id: str, key: str, now: int) -> Write:
    """A check that the key has not been used."""
    return dynamodb.check(RECEIPT, _key(account_id, key), _UNUSED, now=now)


def get(account_id: str, key: str, now: int) -> Receipt | None:
    item = dynamodb.get(RECEIPT, _key(account_id, key))
    if item is None or item["expires"] < now:
        return None
    return Receipt(item["fingerprint"], unpack(item["result"]))


def _key(account_id: str, key: str) -> Item:
    digest = hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()[:32]
    return {"pk": f"receipt#{account_id}#{digest}", "sk": "receipt"}
