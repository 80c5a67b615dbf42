"""Starts the server, and stops it cleanly."""

import contextlib
import errno
import functools
import logging
import signal
import socket
import time
from email.utils import parseaddr
from ipaddress import ip_address
from typing import cast

import uvicorn

from hegemon_cli.local.data_folder import DataFolder
from hegemon_cli.local.errors import LocalError
from hegemon_cli.local.gateway.sockets import FRAME_LIMIT
from hegemon_cli.local.post.courier import Courier
from hegemon_cli.local.post.folder import mails_in, write_to_outbox
from hegemon_cli.local.post.trial import send_test_mail
from hegemon_cli.local.server.app import HEAD_LIMIT, App
from hegemon_cli.local.server.connections import Listener, TimedProtocol, allow_more_files
from hegemon_cli.local.server.console import log_to_console
from hegemon_cli.local.server.function_log import FunctionLog
from hegemon_cli.local.server.options import ServerOptions
from hegemon_cli.local.services.functions import FunctionError
from hegemon_cli.local.stack import MAIL_SENDER, LocalStack, StackOptions

log = logging.getLogger(__name__)

_TIDY_EVERY = 600
_GRACE_SECONDS = 2  # for requests under way at Ctrl-C


def serve(options: ServerOptions) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises `LocalError` if the server cannot start."""
    log_to_console()
    allow_more_files()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = DataFolder(options.data)
    folder.check()
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as cleanup:
        listener = cleanup.enter_context(_listen(options))
        url = _url(listener)
        cleanup.enter_context(folder.locked())
        function_log = cleanup.enter_context(contextlib.closing(FunctionLog(folder.log)))
        sender = options.mail_from or MAIL_SENDER
        courier = Courier(options.smtp, sender, folder) if options.smtp else None
        to_outbox = functools.partial(write_to_outbox, folder.outbox)
        stack = LocalStack(
            StackOptions(
                database=folder.database,
                parameters={
                    "NewAccountTier": options.tier,
                    "MailSender": sender,
                    "Signup": options.signup,
                },
                environment=_variables(options, sender),
                site_url=options.public_url or url,
                log=function_log.write,
                deliver_mail=courier.accept if courier else to_outbox,
            )
        )
        cleanup.callback(stack.close)
        with contextlib.suppress(OSError):
            folder.log.touch()  # from now on the folder shows that it has had data
        stack.take_over()
        own_tasks = {"test-mail": functools.partial(send_test_mail, stack.ses, courier)}
        app = App(stack, options, cleanup.enter_context(folder.announcing(url)), own_tasks)
        stack.pump.add(*stack.schedules, _Housekeeping(stack), *filter(None, [courier]))
        stack.pump.start()
        print(f"Hegemon is at {url} (data in {folder.path}). Ctrl-C stops it.", flush=True)
        _warn_of_mail(options, folder, url)
        config = uvicorn.Config(
            app,
            loop="asyncio",  # no other loop asks the listener to accept
            http=cast(type[TimedProtocol], functools.partial(TimedProtocol, listener)),
            h11_max_incomplete_event_size=HEAD_LIMIT,
            lifespan="off",
            log_config=None,
            access_log=False,  # it would hold addresses and push tickets
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
            ws="websockets-sansio",
            ws_max_size=FRAME_LIMIT,
            ws_per_message_deflate=False,
        )
        uvicorn.Server(config).run([listener])


def _warn_of_mail(options: ServerOptions, folder: DataFolder, url: str) -> None:
    if options.smtp and not options.public_url:
        log.warning("links in mail lead to %s, since there is no --public-url", url)
    if not options.smtp and mails_in(folder.spool):
        log.warning("mail waits in %s, and will not be sent without --smtp", folder.spool)


class _Housekeeping:
    """Background work that the template does not ask for, since AWS needs no asking."""

    name = "housekeeping"

    def __init__(self, stack: LocalStack) -> None:
        self._stack = stack
        self._has_resumed = False
        self._tidy_at = 0.0

    def step(self, *, hurry: bool = False) -> bool:
        if not self._has_resumed:
            # Executions die with the process, so each game that is allocating needs a new one.
            with contextlib.suppress(FunctionError):  # it is logged; the sweep rescues them later
                self._stack.functions.run("SweepFunction", {"restart_allocations": True})
            self._has_resumed = True
            return True
        if time.monotonic() >= self._tidy_at:
            self._tidy_at = time.monotonic() + _TIDY_EVERY
            self._stack.expire()
        return False


def _listen(options: ServerOptions) -> Listener:
    try:
        found = socket.getaddrinfo(options.host, options.port, type=socket.SOCK_STREAM)
        family, _, protocol, _, address = min(found)  # IPv4 first
        if options.dev and not ip_address(address[0]).is_loopback:
            raise LocalError(
                f"--dev works on loopback only, and {options.host} is not: "
                "it lets any caller move the clock."
            )
        listener = socket.create_server(address[:2], family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise LocalError(
                f"port {options.port} is in use on {options.host}. "
                "Stop what is using it, or choose another with --port."
            ) from error
        raise LocalError(f"cannot listen on {options.host}:{options.port}: {error}") from error
    # asyncio turns off Nagle's delay, 40 ms an answer, only for sockets that name their protocol.
    return Listener(listener, protocol, options)


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _variables(options: ServerOptions, sender: str) -> dict[str, str]:
    has_tls = options.public_url and options.public_url.startswith("https:")
    contact = options.public_url if has_tls else f"mailto:{parseaddr(sender)[1]}"
    return {"PUSH_CONTACT": str(contact), "RATE_LIMITS": "off" if options.dev else "on"}
