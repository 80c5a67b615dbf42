import itertools

import pytest

from tests.browser.window import NO_BROWSER, Window, chromium, find_chromium
from tests.support.push_service import push_service
from tests.support.server import Server

_numbers = itertools.count(1)


# Playwright keeps an event loop running in this thread, so it must be gone before other tests run.
@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip(NO_BROWSER)
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    pushes = {"OWN_PUSH_SERVICE": push_service().origin}
    with Server(tmp_path_factory.mktemp("site") / "data", "--dev", environment=pushes) as running:
        yield running


@pytest.fixture
def ada(site):
    return site.sign_up(f"Ada{next(_numbers)}")


@pytest.fixture
def bo(site):
    return site.sign_up(f"Bo{next(_numbers)}")


@pytest.fixture
def open_window(browser, site):
    """Makes windows, and fails the test if any has logged an error, such as a CSP violation."""
    windows = []

    def make(player=None, url=site.url, **settings):
        windows.append(Window(browser, url, player, **settings))
        return windows[-1]

    yield make
    for window in windows:
        window.context.close()
    assert [error for window in windows for error in window.errors] == []
