"""The codes that are mailed to an account: one for each purpose, kept as a hash."""

from typing import Literal

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ConditionFailed, Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import Account, account_key

MAILED_CODE = ItemKind("mailed code", Table.SITE)

Purpose = Literal["confirmation", "reset"]


def replace(account: Account, purpose: Purpose, digest: str, expires: int) -> Write:
    code = {"digest": digest, "email": account.email, "guesses": 0, "expires": expires}
    return dynamodb.put(MAILED_CODE, _key(account, purpose) | code)


def count_guess(account: Account, purpose: Purpose, most: int, now: int) -> str | None:
    """The hash to compare with. None if no code for the present address can still be tried."""
    guess = dynamodb.update(
        MAILED_CODE,
        _key(account, purpose),
        "ADD #guesses :one",
        "#guesses < :most AND #expires >= :now AND #email = :email",
        one=1,
        most=most,
        now=now,
        email=account.email or "",
    )
    try:
        return (dynamodb.run(guess) or {}).get("digest")
    except ConditionFailed:
        return None


def use_up(account: Account, purpose: Purpose, digest: str) -> Write:
    """It fails if the code has been used or replaced."""
    return dynamodb.delete(MAILED_CODE, _key(account, purpose), "#digest = :digest", digest=digest)


def _key(account: Account, purpose: Purpose) -> Item:
    return account_key(account.id, f"code#{purpose}")
