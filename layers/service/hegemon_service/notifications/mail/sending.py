"""Sending one mail to an account."""

from collections.abc import Mapping

from hegemon_service.platform import handover, ses, telemetry
from hegemon_service.platform.telemetry import Count, logger
from hegemon_service.stores.accounts import Account


def send(account: Account, subject: str, text: str, headers: Mapping[str, str]) -> None:
    """Raises `NotTaken` only where it is certain that nothing was sent."""
    headers = {"Auto-Submitted": "auto-generated", **headers}
    try:
        ses.send(account.email or "", subject, f"Hello {account.name},\n\n{text}\n", headers)
    except handover.NotTaken:
        telemetry.count(Count.FAILED_MAILS)
        raise
    except handover.GivenUp as fault:
        telemetry.count(Count.FAILED_MAILS)
        logger.warning("A mail was given up", fault=str(fault), account=account.id)
