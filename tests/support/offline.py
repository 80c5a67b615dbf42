"""Keeps a test that forgot its stack from calling AWS."""

import sys
from urllib.parse import urlsplit

import botocore.handlers

from hegemon_cli.local.environment import isolate_environment


def install():
    from hegemon_cli.local import interception  # not above: the tests on stock moto go without

    interception.install()
    guard()


def guard():
    isolate_environment({"SAM_CLI_TELEMETRY": "0"})
    botocore.handlers.BUILTIN_HANDLERS.append(("before-send", _refuse_the_network))


def _refuse_the_network(request, **_):
    moto = sys.modules.get("moto.core.models")
    is_mocked = moto is not None and moto.botocore_stubber.enabled
    if not is_mocked and urlsplit(request.url).hostname not in ("127.0.0.1", "localhost"):
        raise AssertionError(f"a test called {request.url} outside the `stack` fixture")
