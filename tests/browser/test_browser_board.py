"""Looking at the board: moving it about, studying it, and going back in time."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser import tactics
from tests.browser.window import PHONE
from tests.support.server import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# By the lines of text: the element of a name that wraps is wider than they are.
NAMES_ON_NUMBERS = """() => {
  const numbers = [...document.querySelectorAll(".badge b")].map((b) => b.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const linesOf = (name) => {
    const text = document.createRange();
    text.selectNodeContents(name);
    return [...text.getClientRects()];
  };
  return [...document.querySelectorAll(".badge .name")]
    .filter((name) => getComputedStyle(name).opacity > 0)
    .filter((name) => linesOf(name).some((line) => numbers.some((number) => meet(number, line))))
    .map((name) => name.textContent);
}"""


def test_fingers_pan_and_pinch_the_map_without_picking_anything(open_window, site, ada, bo):
    game_id = site.start_game(ada, bo)
    ada.do(game_id, "begin")
    window = open_window(ada, size=PHONE).open(f"games/{game_id}")
    window.step("Place")
    screen = window.context.new_cdp_session(window.page)
    stage = window.page.locator(".stage")

    def stroke(*instants):
        for kind, points in zip(("Start", "Move", "Move", "End"), [*instants, []], strict=True):
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            event = {"type": f"touch{kind}", "touchPoints": touches}
            screen.send("Input.dispatchTouchEvent", event)
        window.page.evaluate("new Promise(requestAnimationFrame)")
        return stage.bounding_box()

    start = stage.bounding_box()
    pinched = stroke([(170, 300), (220, 300)], [(160, 300), (230, 300)], [(145, 300), (245, 300)])
    assert pinched["width"] == pytest.approx(2 * start["width"], rel=0.02)
    panned = stroke([(200, 300)], [(180, 310)], [(160, 320)])
    assert [panned[axis] - pinched[axis] for axis in "xy"] == pytest.approx([-40, 20], abs=1)
    expect(window.page.locator(".added")).to_have_count(0)


def test_a_phone_moves_in_on_a_fight_and_back_out(open_window, site, ada, bo):
    game_id = site.start_game(ada, bo)
    attacks = tactics.reach_attack_phase(ada, game_id)["you"]["attacks"]
    window = open_window(ada, size=PHONE).open(f"games/{game_id}")
    window.step("Attack")

    def length(pair):
        boxes = [window.badge(territory).bounding_box() for territory in pair]
        return math.dist(*[(box["x"], box["y"]) for box in boxes])

    pair = min(((source, to) for source in attacks for to in attacks[source]), key=length)
    before = length(pair)
    for territory in pair:
        window.pick(territory)
    window.see("to conquer")
    wait_for(lambda: length(pair) > 1.5 * before)  # the map moves a frame after the dock
    for territory in pair:
        expect(window.badge(territory)).to_be_in_viewport(ratio=1)
    assert window.page.evaluate(NAMES_ON_NUMBERS) == []
    window.press("Back")
    window.step("Attack$")
    wait_for(lambda: length(pair) == pytest.approx(before, abs=2))
    assert window.page.evaluate(NAMES_ON_NUMBERS) == []


def test_a_continent_is_shown_close_up_with_its_bonus(open_window, site, ada, bo):
    window = open_window(ada, size=PHONE).open(f"games/{site.start_game(ada, bo)}")
    window.panel("Continents")
    window.page.get_by_role("button", name="South America").tap()
    for territory in ("venezuela", "peru", "brazil", "argentina"):
        expect(window.badge(territory)).to_be_in_viewport(ratio=1)
    expect(window.page.locator(".lens")).to_contain_text("+2")


def test_a_spectator_studies_the_board_and_replays_the_game(open_window, site, ada, bo):
    game_id = site.start_game(ada, bo)
    dealt = ada.view(game_id)
    stronghold = tactics.frontier(ada, dealt)
    now = tactics.reach_attack_phase(ada, game_id)
    window = open_window(site.sign_up(f"Fan-of-{ada.name}")).open(f"games/{game_id}")
    window.see("You are watching")
    shapes = window.page.locator(".badge .emblem path").evaluate_all(
        "paths => paths.map((path) => [path.parentNode.classList[1], path.getAttribute('d')])"
    )
    assert len({seat for seat, _ in shapes}) == len({shape for _, shape in shapes}) == 2
    window.pick("peru")
    expect(window.page.locator(".badge.neighbour .name")).to_have_text(
        ["Venezuela", "Brazil", "Argentina"]
    )

    armies = window.badge(stronghold).locator("b")
    window.panel("Log")
    window.press("Replay the game")
    expect(armies).to_have_text("3")
    window.page.get_by_role("slider", name="Move").fill(str(now["version"]))
    expect(armies).to_have_text(str(now["territories"][stronghold]["armies"]))
