"""The fixtures `stack` (in this process), two players on it, and `server` (`hegemon serve`)."""

import pytest

from tests.support import offline
from tests.support.server import Server
from tests.support.stack import Stack

offline.install()  # before any test module makes a botocore session


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives the client in Chromium")
    config.addinivalue_line("markers", "slow: a long journey or a soak, for `make test-slow`")
    with Stack() as first:  # the logger is set up once, and not by a test module's import
        first.functions.load("SweepFunction")
    config.addinivalue_line("markers", "stack(**options): arguments for the `stack` fixture")
    config.addinivalue_line("markers", "server(*arguments): the `server` fixture's command line")


@pytest.fixture
def stack(request):
    """An empty stack with a frozen clock, which does no background work until it is told to."""
    marker = request.node.get_closest_marker("stack")
    with Stack(**(marker.kwargs if marker else {})) as fresh:
        yield fresh


@pytest.fixture
def ada(stack):
    return stack.sign_up("ada")


@pytest.fixture
def bo(stack):
    return stack.sign_up("bo")


@pytest.fixture
def server(request, tmp_path):
    """A running `hegemon serve --dev` with an empty data folder."""
    marker = request.node.get_closest_marker("server")
    with Server(tmp_path / "data", *(marker.args if marker else ["--dev"])) as running:
        yield running
