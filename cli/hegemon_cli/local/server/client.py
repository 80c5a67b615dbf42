"""Who is asking, and by what name they know this server."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from starlette.types import Scope

from hegemon_cli.local.gateway.messages import Request, joined
from hegemon_cli.local.server.options import ServerOptions

Address = IPv4Address | IPv6Address

# It goes into JSON answers and the Content-Security-Policy, so nothing but a host will do.
_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(:\d{1,5})?", re.ASCII)


class BadHeader(Exception):
    pass


@dataclass(frozen=True)
class Client:
    request: Request
    """Without its body."""
    may_use_dev: bool


def identify(scope: Scope, options: ServerOptions, own_url: str) -> Client:
    headers = joined([(k.decode("latin-1"), v.decode("latin-1")) for k, v in scope["headers"]])

    source = _address(scope["client"][0], "the peer")
    scheme, host = "http", headers.get("host", "")
    if options.trusts(str(source)):
        if _last(headers.get("x-forwarded-proto", "")) in ("https", "wss"):
            scheme = "https"
        host = _last(headers.get("x-forwarded-host", host))
        # Each proxy appends its peer, so all left of the first stranger is that stranger's word.
        hops = [hop for hop in headers.get("x-forwarded-for", "").split(",") if hop.strip()]
        while hops and options.trusts(str(source)):
            source = _address(hops.pop(), "X-Forwarded-For")
    may_use_dev = options.dev and source.is_loopback
    if may_use_dev and "x-dev-source-ip" in headers:
        source = _address(headers["x-dev-source-ip"], "X-Dev-Source-Ip")
    request = Request(
        method=scope.get("method", "GET"),
        path=scope["path"],
        query=scope["query_string"].decode("latin-1"),
        headers={name: value for name, value in headers.items() if name != "x-dev-source-ip"},
        source_ip=str(source),
        origin=options.public_url or (f"{scheme}://{host}" if _HOST.fullmatch(host) else own_url),
    )
    return Client(request, may_use_dev)


def household(address: str) -> str:
    """Who shares a limit: an IPv4 address, or the /64 that IPv6 gives each subscriber."""
    found = _address(address, "the peer")
    return str(found if found.version == 4 else ip_network((found, 64), strict=False))


def _last(values: str) -> str:
    return values.rpartition(",")[2].strip()


def _address(text: str, where: str) -> Address:
    text = text.strip()
    if with_port := re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", text):  # some proxies add one
        text = with_port[1] or with_port[2]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        raise BadHeader(f"{where} does not hold an IP address") from None
    return getattr(address, "ipv4_mapped", None) or address
