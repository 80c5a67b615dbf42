"""A newcomer's first turn, in the two other engines that players have."""

import os
import shutil
import time

import pytest

from tests.browser.other_browsers import Firefox, WebKit
from tests.browser.window import DOUBLE_TAP
from tests.support.server import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FIND = """const [selector, start] = arguments;
return [...document.querySelectorAll(selector)].find(
  (each) => each.textContent.trim().startsWith(start) && each.ariaDisabled !== "true",
) ?? null;"""
NOTE_ERRORS = """window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => faults.push(`${event.message ?? event.reason ?? kind}`));
}"""
MAP_AT = """const stage = document.querySelector(".stage");
return !document.querySelector(".loading") && JSON.stringify(stage.getBoundingClientRect());"""
IN_REACH = """return [...document.querySelectorAll(arguments[0])].find((badge) => {
  const { x, y, width, height } = badge.getBoundingClientRect();
  return badge.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}) ?? null;"""


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_first_turn_is_played(engine, site, tmp_path):
    if not all(map(shutil.which, engine.needs)) and "HEGEMON_ALL_BROWSERS" not in os.environ:
        pytest.skip(f"needs {' and '.join(engine.needs)}")

    def find(selector, start=""):
        return wait_for(lambda: browser.run(FIND, selector, start), 90)

    def press(start):
        time.sleep(DOUBLE_TAP)  # the client ignores the second half of a double click
        browser.click(find("button", start))

    def pick(selector):
        def map_is_at_rest():
            before = browser.run(MAP_AT)
            time.sleep(DOUBLE_TAP)
            return before and before == browser.run(MAP_AT)

        wait_for(map_is_at_rest, 90)
        browser.click(wait_for(lambda: browser.run(IN_REACH, selector), 90))

    with engine().started(tmp_path) as browser:
        browser.open(site.url)
        browser.run(NOTE_ERRORS)
        press("Play now")
        press("Begin turn")
        press("All")
        pick(".badge.ready")
        press("Deploy ")
        find(".dock h2", "Attack")
        pick(".badge.ready")
        pick(".badge.target")
        find(".odds")
        press("Roll once")
        find(".tray .die")
        if browser.run(FIND, ".dock h2", "Occupy"):
            press("Move ")
            find(".dock h2", "Attack")
        elif browser.run(FIND, "button", "Roll once"):
            press("Back")
        press("End turn")
        find(".banner h1", "Round 2")
        assert browser.run("return window.faults") == []
