"""Handing one plain-text mail to SES."""

from collections.abc import Mapping

from botocore.exceptions import ClientError, HTTPClientError
from botocore.exceptions import ConnectionError as BotoConnectionError

from hegemon_service.platform import aws
from hegemon_service.platform.settings import settings

_FINAL_REFUSALS = {"MessageRejected", "BadRequestException"}


class NotMailed(Exception):
    """SES did not take the mail, but may later."""


class GivenUp(Exception):
    """SES will never take the mail, or may have sent it without saying so."""


def is_on() -> bool:
    return bool(settings.mail_sender)


def send(address: str, subject: str, text: str, headers: Mapping[str, str]) -> None:
    content = {
        "Subject": {"Data": subject, "Charset": "UTF-8"},
        "Body": {"Text": {"Data": text, "Charset": "UTF-8"}},
        "Headers": [{"Name": name, "Value": value} for name, value in headers.items()],
    }
    try:
        aws.client("sesv2").send_email(
            FromEmailAddress=settings.mail_sender,
            Destination={"ToAddresses": [address]},
            Content={"Simple": content},
        )
    except (ClientError, BotoConnectionError, HTTPClientError) as error:
        # Only the kind of error is kept, since SES's messages quote the address.
        fault = aws.error_code(error) if isinstance(error, ClientError) else type(error).__name__
        is_final = fault in _FINAL_REFUSALS or isinstance(error, HTTPClientError)
        raise (GivenUp if is_final else NotMailed)(fault) from None
