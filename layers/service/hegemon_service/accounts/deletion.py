"""Deleting an account. Its games keep its name, so that its opponents' histories stay whole."""

from hegemon_service.common import bus
from hegemon_service.platform import cognito
from hegemon_service.stores import accounts, messages, run


def delete_account(account_id: str) -> None:
    """The games go first: if that fails half-way, the owner can still sign in and try again."""
    bus.let_go_of(account_id)
    run(accounts.delete(account_id))
    bus.let_go_of(account_id)  # of any game that another device joined meanwhile
    cognito.delete_user(account_id)
    messages.erase_all(account_id)
    accounts.erase_partition(account_id)
