"""Mail addresses. SES takes only ASCII, so a domain is stored as IDNA spells it for the DNS.

`idna` is loaded late, since few addresses need it.
"""

import re

LONGEST_ADDRESS = 254

# What SES can send to, less quoted local parts. Nothing that could end a header gets through.
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})+")


def deliverable(typed: str) -> str:
    """The address to store and send to. Raises ValueError, saying why, if there is none."""
    mailbox, _, domain = typed.rpartition("@")
    if not mailbox.isascii():
        raise ValueError("Mail cannot be sent to an address that is not ASCII before its @")
    address = f"{mailbox}@{domain if domain.isascii() else _ascii_domain(domain)}"
    if not _ADDRESS.fullmatch(address) or "=?" in address or len(address) > LONGEST_ADDRESS:
        raise ValueError("This is not a plain mail address, such as ada@example.org")
    return address


def readable(address: str) -> str:
    """A stored address as its owner writes it."""
    mailbox, _, domain = address.rpartition("@")
    if "xn--" not in domain:
        return address
    import idna

    try:
        return f"{mailbox}@{idna.decode(domain)}"
    except UnicodeError:
        return address


def _ascii_domain(domain: str) -> str:
    import idna

    try:
        return idna.encode(domain, uts46=True).decode()
    except UnicodeError:
        raise ValueError("What follows the @ is not a domain, such as example.org") from None
