"""Mailing a code."""

from dataclasses import replace

from hegemon_service.notifications.mail import sending
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.codes import Purpose, address_for

_WORDING: dict[Purpose, tuple[str, str]] = {
    "confirmation": ("Confirm your address for Hegemon", "confirm this address"),
    "reset": ("Reset your Hegemon password", "choose a new password"),
}


def mail_code(purpose: Purpose, account: Account, code: str, hours: int) -> None:
    subject, aim = _WORDING[purpose]
    text = (
        f"To {aim}, enter this code within {f'{hours} hours' if hours > 1 else 'an hour'}:\n\n"
        f"    {code}\n\n"
        "If you did not ask for it, you need not do anything."
    )
    sending.send(replace(account, email=address_for(account, purpose)), subject, text, {})
