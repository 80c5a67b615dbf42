"""Handing one plain-text mail to SES."""

from collections.abc import Mapping

from hegemon_service.platform import aws, handover
from hegemon_service.platform.settings import settings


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
    except handover.AWS_FAULTS as error:
        raise handover.failure_of(error, "MessageRejected", "BadRequestException") from None
