"""SES: mail is handed over as a message, and goes nowhere."""

import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path

from hegemon_cli.local.errors import AwsError, StorageFailure
from hegemon_cli.local.template import API_HOST, SITE_HOST, Json

_OUTBOX_LIMIT = 1000


class Mail:
    def __init__(self, deliver: Callable[[EmailMessage], None], site_url: str, sender: str) -> None:
        """`sender` is the one address that counts as verified."""
        self._deliver = deliver
        self._site_url = site_url
        self._sender = sender

    def send_email(self, params: Json) -> Json:
        if params["FromEmailAddress"] != self._sender:
            raise AwsError("MessageRejected", "Email address is not verified.")
        if not all("@" in address for address in params["Destination"]["ToAddresses"]):
            raise AwsError("BadRequestException", "An address has no domain.")
        try:
            message = self._compose(params, params["Content"]["Simple"])
        except ValueError as error:  # a line break in a header, say
            raise AwsError("BadRequestException", str(error)) from error
        self._deliver(message)
        return {"MessageId": str(uuid.uuid4())}

    def _compose(self, params: Json, simple: Json) -> EmailMessage:
        message = EmailMessage()
        message["From"] = params["FromEmailAddress"]
        message["To"] = ", ".join(params["Destination"]["ToAddresses"])
        message["Subject"] = simple["Subject"]["Data"]
        message["Date"] = format_datetime(datetime.now(UTC))
        for extra in simple.get("Headers", []):
            message[extra["Name"]] = self._with_local_links(extra["Value"])
        message.set_content(self._with_local_links(simple["Body"]["Text"]["Data"]))
        return message

    def _with_local_links(self, text: str) -> str:
        for host in (API_HOST, SITE_HOST):
            text = text.replace(f"https://{host}", self._site_url)
        return text


def write_to_outbox(outbox: Path, message: EmailMessage) -> None:
    """Keep the message as an .eml file, and the folder at its newest thousand."""
    name = f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}-{uuid.uuid4().hex[:8]}"
    try:
        outbox.mkdir(mode=0o700, exist_ok=True)
        draft = outbox / f"{name}.part"
        draft.write_bytes(message.as_bytes(policy=message.policy.clone(max_line_length=998)))
        draft.rename(outbox / f"{name}.eml")
        for old in sorted(outbox.glob("[0-9]*T*.eml"))[:-_OUTBOX_LIMIT]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise StorageFailure(f"cannot write mail to {outbox}: {error.strerror}") from error
