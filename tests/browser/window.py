"""A player's browser window, driven as a person would drive it."""

import json
import os
import re
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 560}}
NO_BROWSER = "no Chromium on PATH: install it (apt-get install chromium), or set HEGEMON_CHROMIUM"
PATIENCE = 45_000  # milliseconds; only a failure ever waits this long
DOUBLE_TAP = 0.5  # seconds, within which Chromium counts two taps in one place as a pair

_ENDS_THE_SESSION = r"DELETE .*/v1/(me|tokens|tokens/current)|PUT .*/v1/me/password"

# A step of the dock that is still being fetched will change its height, and so move the map.
_AT_REST = """async () => {
  await document.fonts.ready;
  const [frame, stage] = [".frame", ".stage"].map((name) => document.querySelector(name));
  const look = () => JSON.stringify([frame, stage].map((each) => each.getBoundingClientRect()));
  const waiting = () =>
    document.querySelector(".dock .loading") || !stage.style.transform.endsWith("scale(1)");
  const deadline = performance.now() + PATIENCE;
  for (let [last, still] = ["", 0]; still < 3; last = look()) {
    if (performance.now() > deadline) throw new Error("the map does not come to rest");
    await new Promise(requestAnimationFrame);
    still = last === look() && !waiting() ? still + 1 : 0;
  }
}""".replace("PATIENCE", str(PATIENCE))
_IN_REACH = """(badge) => {
  const { left, right, top, bottom } = badge.getBoundingClientRect();
  const corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
  return corners.every((corner) => document.elementFromPoint(...corner)?.closest(".frame"));
}"""

expect.set_options(timeout=PATIENCE)


def find_chromium():
    names = [os.environ.get("HEGEMON_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, (name and shutil.which(name) for name in names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


def _signed_in(url, player):
    session = {
        "name": player.name.lower(),
        "access": player.token,
        "refresh": player.refresh_token,
        "expires": (time.time() + 3000) * 1000,
    }
    stored = [{"name": "hegemon.session", "value": json.dumps(session)}]
    return {"origins": [{"origin": url, "localStorage": stored}]}


class Window:
    def __init__(self, browser, url, player=None, size=DESKTOP, **settings):
        self.url, self.player = url, player
        self.touch = size.get("has_touch", False)
        state = _signed_in(url, player) if player else None
        settings = {"reduced_motion": "reduce", "locale": "en-GB", **size, **settings}
        self.context = browser.new_context(storage_state=state, **settings)
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self._errors, self._forgiven = [], []
        self._tapped = 0.0
        self.page.on("pageerror", lambda error: self._errors.append(str(error)))
        self.page.on("console", self._heard)
        self.page.on("request", self._sent)
        self.dock = self.page.get_by_role("region", name="Orders")

    def _heard(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} {message.location['url']}")

    def _sent(self, request):
        """A read that is under way as a window ends its own session is rightly refused."""
        if re.fullmatch(_ENDS_THE_SESSION, f"{request.method} {request.url}"):
            self.forgive("status of 401")

    @property
    def errors(self):
        """What has gone wrong in the console."""
        return [
            error
            for error in self._errors
            if not any(re.search(pattern, error) for pattern in self._forgiven)
        ]

    def forgive(self, pattern):
        """Overlook the console errors, past and to come, that a test causes on purpose."""
        self._forgiven.append(pattern)

    def open(self, address=""):
        self.page.goto(f"{self.url}/#/{address}")
        return self

    def hit(self, locator):
        locator.tap() if self.touch else locator.click()
        self._tapped = time.monotonic()

    def button(self, name):
        exact = isinstance(name, str)
        return self.page.get_by_role("button", name=name, exact=exact)

    def press(self, name):
        self.hit(self.button(name))

    def fill(self, **fields):
        for label, text in fields.items():
            self.page.get_by_label(label.replace("_", " "), exact=True).fill(text)

    def see(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def panel(self, name):
        tabs = self.page.get_by_role("navigation", name="Game")
        self.hit(tabs.get_by_role("button", name=name))

    def option(self, name):
        """Unfold the group of a new game's option, and give its control."""
        control = self.page.locator(f'[data-option="{name}"] :is(input, select)')
        group = self.page.locator("details", has=control)
        if group.get_attribute("open") is None:
            self.hit(group.locator("summary"))
        return control

    def badge(self, territory):
        return self.page.locator(f'.badge[data-place="{territory}"]')

    def rest(self):
        """Wait until the map has stopped moving, and nothing on its way will move it."""
        expect(self.page.locator(".stage")).to_be_attached()
        self.page.evaluate(_AT_REST)

    def pick(self, territory):
        """Tap a territory, after dragging the map to it if it is out of reach."""
        self.rest()
        if not self.badge(territory).evaluate(_IN_REACH):
            frame = self.page.locator(".frame").bounding_box()
            box = self.badge(territory).bounding_box()
            middle = frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2
            dx, dy = middle[0] - box["x"], middle[1] - box["y"]
            self.page.mouse.move(*middle)
            self.page.mouse.down()
            # The map captures the pointer at its first move, which has to be over the map.
            self.page.mouse.move(middle[0] + 10, middle[1])
            self.page.mouse.move(middle[0] + dx, middle[1] + dy, steps=3)
            self.page.mouse.up()
        self.hit(self.badge(territory))

    def step(self, title):
        """Wait until the dock's heading starts with this."""
        expect(self.dock.get_by_role("heading")).to_have_text(re.compile(f"^{title}"))

    def order(self, name):
        """Press a button that gives a command, and return the view that the server answers."""
        expect(self.button(name)).to_be_enabled()
        if self.touch:  # the client ignores the second half of a double tap
            time.sleep(max(0, self._tapped + DOUBLE_TAP - time.monotonic()))
        with self.answer() as answered:
            self.press(name)
        assert answered.value.ok, answered.value.text()
        expect(self.dock).to_have_attribute("aria-busy", "false")
        return answered.value.json()["game"]

    def answer(self):
        return self.page.expect_response(
            lambda response: response.request.method == "POST" and "/games/" in response.url
        )
