"""Finding and changing an account, with the refusals that every subject gives for those."""

from typing import Any

from hegemon_service.common.problems import Code, Problem
from hegemon_service.stores import Write, accounts, names
from hegemon_service.stores.accounts import Account


def named(name: str) -> Account:
    if account := names.find(name):
        return account
    raise Problem(Code.NOT_FOUND, "No player has that name.")


def change(account_id: str, **fields: Any) -> Write:
    return accounts.change(account_id, **fields).or_else(deleted())


def deleted() -> Problem:
    return Problem(Code.NOT_FOUND, "The account has been deleted.")
