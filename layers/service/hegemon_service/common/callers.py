"""Who is asking, and whether their token is still good."""

from dataclasses import dataclass
from typing import NamedTuple

from hegemon_service.common.problems import Code, Problem
from hegemon_service.stores import accounts
from hegemon_service.stores.accounts import Account


class IdempotencyKey(NamedTuple):
    text: str
    fingerprint: bytes
    """Of the request that came with it. The same key with another request is refused."""


@dataclass(frozen=True, slots=True)
class Caller:
    """The holder of a token that the gateway accepted, and the conditions that they set."""

    account_id: str
    token_issued_at: int
    address: str
    key: IdempotencyKey | None = None
    versions: frozenset[int] | None = None
    """The versions of a game that they mean to act on. None if any will do."""


def signed_in(account_id: str, token_issued_at: int) -> Account:
    return admit(accounts.get(account_id), token_issued_at)


def admit(account: Account | None, token_issued_at: int) -> Account:
    """Refuse what the gateway cannot know of: a deleted, signed-out or suspended account."""
    if account is None or token_issued_at <= account.signed_out_at:
        raise Problem(Code.SIGNED_OUT, "This token has been signed out. Sign in again.")
    if account.suspended:
        raise Problem(Code.SUSPENDED, "This account has been suspended by an operator.")
    return account
