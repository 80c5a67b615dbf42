"""A simultaneous round, written through the client's own controls."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.window import PHONE
from tests.support.players import expect as answered

pytestmark = pytest.mark.browser


def a_raid(player, game_id):
    """A territory of the player's, an enemy's beside it, and another enemy's beyond that."""
    view = player.view(game_id)
    own = set(view["you"]["deploy_targets"])
    places = answered(player.get("/maps/classic"))["territories"]
    enemies = {each["id"]: [id for id in each["borders"] if id not in own] for each in places}
    return next((a, b, c) for a in sorted(own) for b in enemies[a] for c in enemies[b])


def test_orders_are_written_kept_changed_and_carried_out(open_window, ada, bo):
    game_id = ada.create_game(2, turns="simultaneous")
    bo.do(game_id, "join")
    home, near, far = a_raid(ada, game_id)
    pool = ada.view(game_id)["you"]["to_deploy"]
    window = open_window(ada, size=PHONE).open(f"games/{game_id}")
    window.step(f"Place {pool} armies")
    window.press("All")
    window.pick(home)
    window.step("All placed")
    window.press("Next")
    for territory in (home, near, near, far):
        window.pick(territory)
    window.step("2 attacks planned")
    expect(window.page.locator(".note")).to_have_text(["1", "2"])
    expect(window.button(re.compile("^Earlier")).last).to_be_disabled()

    window.page.reload()
    window.press("Attack")
    window.hit(window.button(re.compile("^Remove")).first)
    window.step("Plan attacks")
    window.press("Undo")
    given = window.order("Send orders")["you"]["orders"]
    assert given["placements"] == {home: pool}
    assert [(each["from"], each["to"]) for each in given["attacks"]] == [(home, near), (near, far)]
    window.see(f"Waiting for {bo.name}")

    window.press("Change orders")
    window.page.get_by_label(re.compile("^Armies from")).first.fill("2")
    window.page.keyboard.press("Tab")
    assert window.order("Send orders")["you"]["orders"]["attacks"][0]["armies"] == 2

    bo.do(game_id, "orders")
    window.step("Last round")
    window.see(re.compile(f"^{ada.name} (took|attacked) "))
    window.press("Next")
    window.step("Place ")
    expect(window.page.locator(".arrow")).to_have_count(0)
