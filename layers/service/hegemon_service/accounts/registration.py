"""Signing up."""

from typing import Any

from hegemon.table.seating import FIRST_RATING
from hegemon_service.accounts import admission, codes
from hegemon_service.accounts.names import looks, passes_for_staff
from hegemon_service.common.addresses import address_hash
from hegemon_service.common.problems import Code, Problem
from hegemon_service.common.rate_limits import Limit, spend
from hegemon_service.platform import clock, cognito, ids
from hegemon_service.platform.settings import settings
from hegemon_service.platform.telemetry import logger
from hegemon_service.stores import Contended, Write, accounts, directory, names, ratings, transact
from hegemon_service.stores.accounts import Account


def sign_up(
    address: str, name: str, password: str, email: str | None, invitation: str | None = None
) -> Account:
    """Cognito goes first: a user without an account is never found, so a crash takes no name."""
    account_id = ids.new_id()
    entry = admission.entry_writes(invitation)  # first, or a stranger could probe for names
    claims = claims_on(name, account_id)
    spend(Limit.SIGN_UP, address_hash(address))
    account, writes = new_member(account_id, name, FIRST_RATING, email=email)
    cognito.create_user(account_id, password)
    try:
        transact([*entry, *claims, *writes])
    except (Problem, Contended):
        cognito.delete_user(account_id)
        raise
    if email:
        _ask_to_confirm(account_id)
    return account


def new_member(
    account_id: str, name: str, rating: int, **fields: Any
) -> tuple[Account, list[Write]]:
    """An account, and the writes that store it and list it in the directory and the rankings."""
    tier, now = settings.new_account_tier, clock.now()
    account, write = accounts.new(account_id, name, tier, now, in_directory=True, **fields)
    listing = directory.list_name(name, account_id)
    return account, [write, listing, ratings.first_rating(account_id, points=rating)]


def claims_on(name: str, account_id: str) -> list[Write]:
    """The writes that reserve a name. One that is taken is refused at once, or else by them."""
    taken = Problem(Code.NAME_TAKEN, "That name, or one that looks like it, is taken.")
    if passes_for_staff(name):
        raise Problem(Code.NAME_TAKEN, "That name is reserved for the site and its staff.")
    seen_as = looks(name)
    if names.is_taken(name, seen_as):
        raise taken
    return [claim.or_else(taken) for claim in names.claims(name, seen_as, account_id)]


def _ask_to_confirm(account_id: str) -> None:
    """The account stands whatever happens here, and its owner can ask for another code."""
    try:
        codes.ask_for(account_id, "confirmation")
    except Exception:
        logger.exception("A confirmation code was not queued")
