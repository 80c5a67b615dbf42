"""SES: each mail is made into a message, and handed over."""

import uuid
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid, parseaddr

from hegemon_cli.local.errors import AwsError
from hegemon_cli.local.template import API_HOST, SITE_HOST, Json

_POLICY = policy.default.clone(cte_type="7bit")  # not every mail server takes eight bits


class Mail:
    def __init__(self, deliver: Callable[[EmailMessage], None], site_url: str, sender: str) -> None:
        """`sender` is the one address that counts as verified."""
        self.site_url = site_url
        self._deliver = deliver
        self._sender = sender

    def send_email(self, params: Json) -> Json:
        if params["FromEmailAddress"] != self._sender:
            raise AwsError("MessageRejected", "Email address is not verified.")
        [to], simple = params["Destination"]["ToAddresses"], params["Content"]["Simple"]
        if "@" not in to:
            raise AwsError("BadRequestException", "The address has no domain.")
        subject, text = simple["Subject"]["Data"], simple["Body"]["Text"]["Data"]
        headers = {header["Name"]: header["Value"] for header in simple.get("Headers", [])}
        try:
            message = self.compose(to, subject, text, headers)
        except ValueError as error:  # a line break in a header, say
            raise AwsError("BadRequestException", str(error)) from error
        self._deliver(message)
        return {"MessageId": str(uuid.uuid4())}

    def compose(self, to: str, subject: str, text: str, headers: Mapping[str, str]) -> EmailMessage:
        message = EmailMessage(_POLICY)
        message.set_raw("From", self._sender)  # encoding a name anew would lay its commas bare
        message["To"], message["Subject"] = to, subject
        message["Date"] = format_datetime(datetime.now(UTC))
        message["Message-ID"] = make_msgid(domain=parseaddr(self._sender)[1].rpartition("@")[2])
        for name, value in headers.items():
            message[name] = self._with_local_links(value)
        message.set_content(self._with_local_links(text))
        return message

    def _with_local_links(self, text: str) -> str:
        for host in (API_HOST, SITE_HOST):
            text = text.replace(f"https://{host}", self.site_url)
        return text
