"""Signing in and out."""

from hegemon_service.common import players
from hegemon_service.common.addresses import address_hash
from hegemon_service.common.callers import signed_in
from hegemon_service.common.problems import Code, Problem
from hegemon_service.common.rate_limits import Limit, spend
from hegemon_service.platform import backoff, clock, cognito
from hegemon_service.platform.cognito import Tokens
from hegemon_service.stores import names, run

_LOCK_OUT_SECONDS = 60


def sign_in(address: str, name: str, password: str) -> Tokens:
    spend(Limit.SIGN_IN, address_hash(address))
    account = names.find(name)
    if account and account.signed_out_at >= clock.real_now():
        backoff.pause(1)  # tokens count whole seconds, so one issued now would be signed out too
    tokens = tokens_for_password(account.id, password) if account else None
    if tokens is None:
        raise Problem(Code.WRONG_CREDENTIALS, "The name or the password is wrong.")
    return _in_good_standing(tokens)


def tokens_for_password(account_id: str, password: str) -> Tokens | None:
    """None if the password is wrong."""
    try:
        return cognito.tokens_for_password(account_id, password)
    except cognito.LockedOut:
        detail = "Too many wrong passwords. Wait a little, and try again."
        raise Problem(Code.RATE_LIMITED, detail, retry_after=_LOCK_OUT_SECONDS) from None


def refresh(refresh_token: str) -> Tokens:
    tokens = cognito.refreshed_tokens(refresh_token)
    if tokens is None:
        raise Problem(Code.SIGNED_OUT, "This refresh token is no longer good. Sign in again.")
    return _in_good_standing(tokens)


def sign_out_everywhere(account_id: str) -> None:
    """Refresh tokens go first, or one could fetch an access token newer than the cut-off."""
    cognito.revoke_refresh_tokens(account_id)
    run(players.change(account_id, signed_out_at=clock.real_now()))


def _in_good_standing(tokens: Tokens) -> Tokens:
    signed_in(*cognito.holder_of(tokens))
    return tokens
