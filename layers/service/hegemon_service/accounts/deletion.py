"""Deleting an account. Its games keep its name, so that its opponents' histories stay whole."""

from hegemon_service.common import bus, players
from hegemon_service.common.callers import Caller, admit
from hegemon_service.platform import cognito
from hegemon_service.stores import accounts, directory, messages, notifications, run
from hegemon_service.stores.accounts import Account


def delete_account(caller: Caller) -> None:
    """Every step can be repeated, and the same request finishes a deletion that died half-way."""
    account_id = caller.account_id
    account = accounts.get(account_id)
    if account is None and clear_up_after(account_id):
        return
    admitted = admit(account, caller.token)
    run(players.change(account_id, leaving=True))  # from here on it can take no seat
    erase(admitted)


def erase(account: Account) -> None:
    """Finish the deletion of an account that is marked as `leaving`."""
    bus.let_go_of(account.id)
    _erase_belongings(account.id)  # while the owner can still sign in and try again
    if account.confirmed_email:
        run(directory.unlist_address(account.confirmed_email, account.id))
    run(accounts.delete(account.id))
    clear_up_after(account.id)


def clear_up_after(account_id: str) -> bool:
    """Erase what arrived just before the account went. False if this had been done."""
    _erase_belongings(account_id)
    return cognito.delete_user(account_id)


def _erase_belongings(account_id: str) -> None:
    messages.erase_all(account_id)
    notifications.erase_all(account_id)
    accounts.erase_partition(account_id)
