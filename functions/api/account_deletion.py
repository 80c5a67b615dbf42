"""Deleting an account, in a function of its own, since it alone needs both Cognito and games."""

from hegemon_service.accounts import deletion
from hegemon_service.http import Api, Caller

handler = Api()


@handler.route("DELETE", "/me", status=204)
def delete_account(caller: Caller) -> None:
    """Delete your account for good, forfeiting the games that you are in."""
    deletion.delete_account(caller)
