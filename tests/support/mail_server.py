"""A real SMTP server, aiosmtpd, on a loopback port."""

import asyncio
import email
import email.policy
import socket
import ssl
import threading
from typing import NamedTuple

import trustme
from aiosmtpd.smtp import SMTP, AuthResult


class Received(NamedTuple):
    sender: str
    recipients: list
    content: bytes
    was_encrypted: bool

    @property
    def message(self):
        return email.message_from_bytes(self.content, policy=email.policy.default)


class Smtpd:
    """It holds its port from the first, and refuses connections until `start`."""

    def __init__(self, tls=None, login=None, certified="127.0.0.1"):
        """`tls` is "starttls" or "smtps". `login` is the one (user, password) that may send."""
        self.received = []
        self.answers = {}
        """What to say to a sender's or a recipient's address, in place of 250."""
        self.hang_up_on = set()
        """Recipients whose mail ends the connection."""
        self.authority = trustme.CA()
        self._context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.authority.issue_cert(certified).configure_cert(self._context)
        self._tls, self._login = tls, login
        self._socket = socket.socket()
        self._socket.bind(("127.0.0.1", 0))
        self.place = f"127.0.0.1:{self._socket.getsockname()[1]}"
        self._thread = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._thread:
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
        self._socket.close()

    def start(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listening)])
        self._thread.start()
        listening.wait()
        return self

    async def _serve(self, listening):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        context = self._context if self._tls == "smtps" else None
        server = await self._loop.create_server(self._protocol, sock=self._socket, ssl=context)
        listening.set()
        await self._stopping.wait()
        server.close()

    def _protocol(self):
        return SMTP(
            self,
            hostname="mail.test",
            tls_context=self._context if self._tls == "starttls" else None,
            require_starttls=self._tls == "starttls",
            auth_require_tls=self._tls != "smtps",  # by which it means STARTTLS
            authenticator=self._authenticate,
        )

    def _authenticate(self, _server, _session, _envelope, _mechanism, given):
        login = given.login.decode(), given.password.decode()
        return AuthResult(success=login == self._login, handled=False)

    async def handle_MAIL(self, _server, session, envelope, address, _options):  # noqa: N802
        if self._login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        envelope.mail_from = address
        return self.answers.get(address, "250 OK")

    async def handle_RCPT(self, _server, _session, envelope, address, _options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, _session, envelope):  # noqa: N802
        if self.hang_up_on.intersection(envelope.rcpt_tos):
            server.transport.abort()
        else:
            encrypted = server.transport.get_extra_info("ssl_object") is not None
            mail = Received(envelope.mail_from, envelope.rcpt_tos, envelope.content, encrypted)
            self.received.append(mail)
        return "250 OK"

    @property
    def recipients(self):
        return [address for mail in self.received for address in mail.recipients]
