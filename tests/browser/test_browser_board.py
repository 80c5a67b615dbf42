"""Looking at the board: moving it about, studying it, and going back in time."""

import json
import math
import re

import pytest
from playwright.sync_api import expect

from benchmarks.panning import generated_map
from tests.browser import tactics
from tests.browser.window import PHONE, SMALL_PHONE
from tests.support import players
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

CENTRES = """(badges) => Object.fromEntries(badges.map((badge) => {
  const { x, y, width, height } = badge.getBoundingClientRect();
  return [badge.dataset.place, [x + width / 2, y + height / 2]];
}))"""


def centres(window):
    window.rest()
    return window.page.locator(".badge").evaluate_all(CENTRES)


def in_frame(window):
    """The territories whose badges are in the picture."""
    at = centres(window)
    frame = window.page.locator(".frame").bounding_box()
    return {
        territory
        for territory, (x, y) in at.items()
        if 0 < x - frame["x"] < frame["width"] and 0 < y - frame["y"] < frame["height"]
    }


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
        return math.dist(*map(centres(window).get, pair))

    at = centres(window)
    pairs = [(source, to) for source in attacks for to in attacks[source]]
    pair = min(pairs, key=lambda pair: math.dist(*map(at.get, pair)))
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


def test_each_continent_is_signed_on_the_map_and_shown_with_names(open_window, site, ada, bo):
    world = players.expect(ada.get("/maps/world"))
    window = open_window(ada, size=PHONE).open(f"games/{site.start_game(ada, bo, map='world')}")
    bonuses = [f"+{continent['bonus']}" for continent in world["continents"]]
    expect(window.page.locator(".sign b")).to_have_text(bonuses)
    for continent in world["continents"]:
        window.panel("Continents")
        window.press(re.compile(f"^{continent['name']} (You hold|Held by)"))
        expect(window.page.locator(".lens")).to_contain_text(f"+{continent['bonus']}")
        own = {each["id"] for each in world["territories"] if each["continent"] == continent["id"]}
        assert own <= in_frame(window)
        named = window.page.locator(".badge:has(.name:not(.crowded))").evaluate_all(CENTRES)
        assert len(own & named.keys()) >= 0.75 * len(own), continent["name"]
        assert window.page.evaluate(NAMES_ON_NUMBERS) == []


def test_a_huge_map_fits_a_phone_and_gives_up_any_name(open_window, site, ada, bo):
    honeycomb = generated_map()
    for territory in honeycomb["territories"]:
        territory["x"] *= 3
    map_id = players.expect(ada.post("/maps", content=json.dumps(honeycomb)), 201)["id"]
    game_id = site.start_game(ada, bo, map=map_id)
    ada.do(game_id, "begin")
    window = open_window(ada, size=SMALL_PHONE).open(f"games/{game_id}")
    window.press("Whole map")
    assert len(in_frame(window)) == 255

    # From so far, a tap moves in, and places no army.
    window.page.touchscreen.tap(*centres(window)["province-128"])
    expect(window.page.locator(".sought")).to_have_count(1)
    assert len(in_frame(window)) < 100
    expect(window.page.locator(".added")).to_have_count(0)

    window.press("Find a territory")
    window.fill(Territory="no such place")
    window.see("No territory has that name")
    window.fill(Territory="CE 255")
    window.page.keyboard.press("Enter")
    expect(window.badge("province-255")).to_be_focused()
    assert "province-255" in in_frame(window)
    expect(window.badge("province-255").locator(".name")).to_have_css("opacity", "1")


def test_a_small_phone_keeps_its_map_and_back_closes_a_panel(open_window, site, ada, bo):
    game_id = site.start_game(ada, bo)
    view = tactics.reach_attack_phase(ada, game_id)
    window = open_window(ada, size=SMALL_PHONE).open()
    window.open(f"games/{game_id}").step("Attack")
    tactics.aim(window, view)
    window.order("Roll once")
    window.rest()
    frame, tray = (window.page.locator(part).bounding_box() for part in (".frame", ".tray"))
    assert frame["height"] >= 280
    assert tray["y"] + tray["height"] <= frame["y"]
    expect(window.dock.locator(".primary")).to_be_in_viewport(ratio=1)

    for name in ("Log", "Players"):
        window.panel(name)
    expect(window.dock).to_be_hidden()
    window.page.go_back()
    expect(window.dock).to_be_visible()
    # A panel that was closed by its button leaves nothing in the history.
    window.panel("Log")
    window.press("Back to the map")
    window.page.wait_for_function("() => !history.state")
    window.page.go_back()
    expect(window.page).to_have_url(re.compile("#/$"))


def test_the_map_shows_my_target_and_the_mover_and_follows_the_move(open_window, site, ada, bo):
    seated = [ada, bo, site.sign_up(f"Third-{ada.name}")]
    game_id = site.start_game(*seated, turns="sequential", paranoia="secret")
    view = ada.view(game_id)
    mover, watcher = seated[view["mover"] - 1], seated[view["mover"] % 3]
    view = watcher.view(game_id)
    target = view["players"][view["players"][view["you"]["seat"] - 1]["target"] - 1]
    window = open_window(watcher, size=PHONE).open(f"games/{game_id}")
    key = window.page.locator(".legend .tie")
    expect(key.filter(has_text="your target")).to_contain_text(target["name"])
    expect(key.filter(has_text="to move")).to_contain_text(mover.name)
    marked = window.page.locator(f".badge.seat-{target['seat']}:has(.tied.target)")
    expect(marked).to_have_count(target["territories"])
    expect(window.page.locator(".tied")).to_have_count(target["territories"])

    attacks = tactics.reach_attack_phase(mover, game_id)["you"]["attacks"]
    source, to = next((source, to) for source in attacks for to in attacks[source])
    far = "argentina" if centres(window)[to][0] > centres(window)["egypt"][0] else "japan"
    window.press("Find a territory")
    window.fill(Territory=far)
    window.page.keyboard.press("Enter")
    window.press("Zoom in")
    mover.do(game_id, "attack", from_=source, to=to)
    expect(window.page.locator(".arrow.bad").first).to_be_attached()
    assert to in in_frame(window)


def test_a_move_that_the_map_drew_back_to_show_stays_in_view_as_the_frame_shrinks(
    open_window, site, ada, bo
):
    game_id = site.start_game(ada, bo, turns="sequential")
    mover, watcher = (ada, bo) if ada.view(game_id)["mover"] == 1 else (bo, ada)
    attacks = tactics.reach_attack_phase(mover, game_id)["you"]["attacks"]
    window = open_window(watcher, size=PHONE).open(f"games/{game_id}")
    at = centres(window)
    width = {(a, b): abs(at[a][0] - at[b][0]) for a in attacks for b in attacks[a]}
    source, to = max((pair for pair in width if "alaska" not in pair), key=width.get)
    for _ in range(4):
        window.press("Zoom in")
    mover.do(game_id, "attack", from_=source, to=to)
    expect(window.page.locator(".arrow.bad").first).to_be_attached()
    assert {source, to} <= in_frame(window)
    size = window.page.viewport_size
    window.page.set_viewport_size(size | {"height": size["height"] - 60})
    assert {source, to} <= in_frame(window)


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
