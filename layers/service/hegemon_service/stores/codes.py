"""The codes that are mailed to an account: an item for each purpose, with only their hashes."""

from typing import Any, Literal

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ConditionFailed, Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import Account, account_key

MAILED_CODE = ItemKind("mailed code", Table.SITE)

Purpose = Literal["confirmation", "reset"]


_MOST_EARLIER = 4


def address_for(account: Account, purpose: Purpose) -> str | None:
    return account.confirmed_email if purpose == "reset" else account.unconfirmed_email


def add(account: Account, purpose: Purpose, digest: str, now: int, expires: int) -> Write:
    """Earlier codes for the same address stay good, since mail can be slower than a second tap."""
    key, email = _key(account, purpose), address_for(account, purpose)
    old = dynamodb.get(MAILED_CODE, key)
    earlier = _unexpired(old, now)[:_MOST_EARLIER] if old and old["email"] == email else []
    code = {"digest": digest, "email": email, "guesses": 0, "expires": expires}
    return dynamodb.put(MAILED_CODE, key | code | {"earlier": earlier})


def count_guess(account: Account, purpose: Purpose, most: int, now: int) -> list[str]:
    """The hashes to compare with, from the newest. None are left for an address that changed."""
    guess = dynamodb.update(
        MAILED_CODE,
        _key(account, purpose),
        "ADD #guesses :one",
        "#guesses < :most AND #expires >= :now AND #email = :email",
        one=1,
        most=most,
        now=now,
        email=address_for(account, purpose) or "",
    )
    try:
        return [digest for digest, _ in _unexpired(dynamodb.run(guess) or {}, now)]
    except ConditionFailed:
        return []


def use_up(account: Account, purpose: Purpose, digest: str) -> Write:
    """It fails if the code has been used or replaced."""
    return dynamodb.delete(MAILED_CODE, _key(account, purpose), "#digest = :digest", digest=digest)


def _unexpired(item: Item, now: int) -> list[list[Any]]:
    issued = [[item["digest"], item["expires"]], *item.get("earlier", ())]
    return [code for code in issued if code[1] >= now]


def _key(account: Account, purpose: Purpose) -> Item:
    return account_key(account.id, f"code#{purpose}")
