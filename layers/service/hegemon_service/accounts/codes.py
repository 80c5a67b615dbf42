"""The codes that are mailed to confirm an address or to reset a password."""

import hmac
from typing import NamedTuple

from hegemon_service.common import bus, happenings
from hegemon_service.common.codes import digest, in_groups, wrong_code
from hegemon_service.platform import clock, ids
from hegemon_service.stores import ConditionFailed, Write, accounts, codes, transact
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.codes import Purpose

HOURS_VALID: dict[Purpose, int] = {"confirmation": 24, "reset": 1}
MOST_GUESSES = 5


class Issued(NamedTuple):
    account: Account
    code: str
    hours_valid: int


def ask_for(account_id: str, purpose: Purpose) -> None:
    """The mail's worker draws the code, so that it never lies in a queue."""
    bus.announce(happenings.CodeWanted(account_id, purpose))


def issue(account_id: str, purpose: Purpose) -> Issued | None:
    """A new code. None if the account's address cannot take it."""
    account = accounts.by_id([account_id]).get(account_id)
    if not account or not codes.address_for(account, purpose):
        return None
    code, hours = in_groups(ids.new_id()), HOURS_VALID[purpose]
    now = clock.now()
    stored = codes.add(account, purpose, digest(code), now, now + hours * 3600)
    try:
        transact([accounts.exists(account_id), stored])
    except ConditionFailed:
        return None
    return Issued(account, code, hours)


def check(account: Account, purpose: Purpose, typed: str) -> Write:
    """Count a guess, and refuse a wrong one. Returns the write that uses the code up."""
    issued = codes.count_guess(account, purpose, MOST_GUESSES, clock.now())
    if not any(hmac.compare_digest(each, digest(typed)) for each in issued):
        raise wrong_code()
    return codes.use_up(account, purpose, issued[0]).or_else(wrong_code())
