"""`hegemon serve`: the whole stack in one process."""

import argparse
import ipaddress
import os
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from hegemon_cli.commands import Subparsers
from hegemon_cli.local.data_folder import DEFAULT_FOLDER
from hegemon_cli.local.errors import LocalError
from hegemon_cli.local.post.settings import PASSWORD_VARIABLE, MailServer, read_sender, read_server


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "serve",
        help="run the game's server on this machine",
        description="Run the API, the browser client and all background work in one process.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    parser.add_argument(
        "--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)"
    )
    parser.add_argument(
        "--data",
        type=Path,
        default=DEFAULT_FOLDER,
        metavar="DIR",
        help="where accounts and games are kept (default: %(default)s)",
    )
    parser.add_argument(
        "--tier",
        choices=("premium", "free"),
        default="premium",
        help="what new accounts get (default: %(default)s)",
    )
    parser.add_argument(
        "--signup",
        choices=("open", "invite", "closed"),
        default="open",
        help="who can get an account: anyone, the invited, or only those whom an operator imports "
        "(default: %(default)s)",
    )
    parser.add_argument(
        "--trusted-proxy",
        type=_network,
        action="append",
        default=[],
        metavar="ADDRESS",
        help="believe X-Forwarded-* from this address or network; may be repeated",
    )
    parser.add_argument(
        "--public-url",
        type=_explaining(_origin),
        metavar="URL",
        help="where players reach the site, such as https://war.example; every link uses it",
    )
    parser.add_argument(
        "--smtp",
        type=_explaining(read_server),
        metavar="URL",
        help="send mail by smtp://[USER@]HOST[:PORT] (STARTTLS) or smtps://..., with the password "
        f"in {PASSWORD_VARIABLE} (default: keep it in DIR/outbox)",
    )
    parser.add_argument(
        "--mail-from",
        type=_explaining(read_sender),
        metavar="ADDRESS",
        help="the sender of mail, such as 'War Club <club@war.example>'",
    )
    parser.add_argument(
        "--dev",
        action="store_true",
        help="no rate limits, X-Dev-Source-Ip and POST /_dev/clock; loopback only",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from hegemon_cli.local.server.options import ServerOptions
    from hegemon_cli.local.server.run import serve

    try:
        options = ServerOptions(
            host=args.host,
            port=args.port,
            data=args.data,
            tier=args.tier,
            trusted_proxies=tuple(args.trusted_proxy),
            dev=args.dev,
            signup=args.signup,
            smtp=_completed(args.smtp, args.mail_from) if args.smtp else None,
            mail_from=args.mail_from,
            public_url=args.public_url,
        )
        serve(options)
    except LocalError as error:
        print(f"hegemon serve: {error}", file=sys.stderr)
        return 1
    return 0


def _completed(server: MailServer, sender: str | None) -> MailServer:
    """With its password, once it is clear that the settings go together."""
    password = os.environ.get(PASSWORD_VARIABLE, "")
    if server.user and not password:
        raise LocalError(f"--smtp names a user, so put the password in {PASSWORD_VARIABLE}")
    if password and not server.user:
        raise LocalError(f"{PASSWORD_VARIABLE} is set, so name its user: --smtp smtp://USER@HOST")
    if not sender and not server.is_on_loopback:
        raise LocalError(f"--smtp needs --mail-from, an address that {server.host} may send as")
    return replace(server, password=password)


def _explaining(read: Callable[[str], object]) -> Callable[[str], object]:
    """argparse would drop a `ValueError`'s words, and repeat the argument instead."""

    def checked(text: str) -> object:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked


def _origin(text: str) -> str:
    """As a browser would write it."""
    no_site = ValueError(f"{text!r} is not a site's address, such as https://war.example")
    try:
        parts = urlsplit(text.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise no_site from None
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    if not usual_port or not re.fullmatch(r"[\w.:-]+", host) or "@" in parts.netloc:
        raise no_site
    if parts.path.strip("/") or parts.query or parts.fragment.strip("/"):
        raise ValueError("the site needs the root of its host name, so leave out what follows it")
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return origin if port in (None, usual_port) else f"{origin}:{port}"


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _network(text: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(text, strict=False)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an IP address or network") from None
