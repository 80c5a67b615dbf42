"""Reads `--smtp` and `--mail-from`. Each reader raises a `ValueError` that says what to write."""

import re
from dataclasses import dataclass, field
from email.utils import formataddr
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

PASSWORD_VARIABLE = "HEGEMON_SMTP_PASSWORD"

_ADDRESS = r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@[\w-]+(?:\.[\w-]+)*"


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    starts_with_tls: bool
    is_on_loopback: bool
    user: str = ""
    password: str = field(default="", repr=False)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'smtps' if self.starts_with_tls else 'smtp'}://{host}:{self.port}"


def read_server(url: str) -> MailServer:
    """No complaint repeats the URL, which may hold a password."""
    shape = "write smtp://[USER@]HOST[:PORT] for STARTTLS, or smtps://[USER@]HOST[:PORT]"
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise ValueError(shape) from None
    if parts.password is not None:
        raise ValueError(
            f"put the password in {PASSWORD_VARIABLE}: every user can read a command line"
        )
    has_more = parts.path.strip("/") or parts.query or parts.fragment
    has_host = re.fullmatch(r"[\w.:-]+", host)
    if parts.scheme not in ("smtp", "smtps") or not has_host or port == 0 or has_more:
        raise ValueError(shape)
    starts_with_tls, is_on_loopback = parts.scheme == "smtps", _is_loopback(host)
    port = port or (465 if starts_with_tls else 25 if is_on_loopback else 587)
    return MailServer(host, port, starts_with_tls, is_on_loopback, unquote(parts.username or ""))


def read_address(text: str) -> str:
    """One bare address, with its domain in ASCII."""
    mailbox, _, domain = text.strip().rpartition("@")
    try:
        address = f"{mailbox}@{domain.encode('idna').decode()}"
    except UnicodeError:
        address = ""
    if not re.fullmatch(_ADDRESS, address, re.ASCII):
        raise ValueError(f"{text!r} is not a mail address, such as club@example.org")
    return address


def read_sender(text: str) -> str:
    """An address, with or without a name before it, as a From header has it."""
    if named := re.fullmatch(r"([^<>]*)<([^<>]*)>", text.strip()):
        name = " ".join(named[1].split()).strip('"')
        return formataddr((name, read_address(named[2])))
    return read_address(text)


def _is_loopback(host: str) -> bool:
    """By its spelling alone: whoever answers for DNS must not be able to switch off TLS."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
