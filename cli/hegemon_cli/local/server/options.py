"""What `hegemon serve` was asked for."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address
from pathlib import Path

from hegemon_cli.local.post.settings import MailServer


@dataclass(frozen=True)
class ServerOptions:
    host: str
    port: int
    data: Path
    tier: str
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...]
    dev: bool
    signup: str = "open"
    smtp: MailServer | None = None
    mail_from: str | None = None
    public_url: str | None = None
    """A scheme, a host and perhaps a port."""

    def trusts(self, address: str) -> bool:
        """Whether it is a trusted proxy's."""
        return any(ip_address(address) in network for network in self.trusted_proxies)
