"""Signing up."""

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
    account_id, tier = ids.new_id(), settings.new_account_tier
    entry = admission.entry_writes(invitation)  # first, or a stranger could probe for names
    claims = claims_on(name, account_id)
    spend(Limit.SIGN_UP, address_hash(address))
    account, write = accounts.new(
        account_id, name, tier, clock.now(), email=email, in_directory=True
    )
    cognito.create_user(account_id, password)
    try:
        listing = directory.list_name(name, account_id)
        transact([*entry, *claims, write, listing, ratings.first_rating(account_id)])
    except (Problem, Contended):
        cognito.delete_user(account_id)
        raise
    if email:
        _ask_to_confirm(account_id)
    return account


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
