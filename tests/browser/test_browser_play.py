"""Whole games and whole turns, played through the client's own controls."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.browser import tactics
from tests.browser.window import PHONE
from tests.support.server import wait_for

pytestmark = pytest.mark.browser


def test_a_newcomer_is_playing_the_computer_after_one_tap(open_window):
    window = open_window().open()
    window.press("Play now")
    view = window.order("Begin turn")
    assert [player["bot"] for player in view["players"]] == [None, "easy", "easy"]
    expect(window.page.locator(".badge")).to_have_count(42)
    window.see(f"for {view['players'][0]['territories']} territories")


@pytest.mark.slow
def test_two_people_play_to_a_win_in_two_windows(open_window, ada, bo):
    tactics.upload_clique(ada, title=f"Duel of {ada.name}")
    host = open_window(ada).open("new")
    host.option("turns").select_option('"sequential"')
    for option in ("private", "same_ip"):
        host.option(option).check()
    host.press("2")
    host.page.get_by_label("Map", exact=True).select_option(
        label=f"Duel of {ada.name} (4 territories, uploaded)"
    )
    host.page.get_by_text("Opening", exact=True).click()
    host.page.get_by_label("Starting armies", exact=True).select_option(label="1")
    host.press("Create game")
    invitation = host.page.get_by_label("Invite link", exact=True).input_value()
    game_id = host.page.url.rpartition("/")[2]

    guest = open_window(bo)
    guest.page.goto(invitation)
    guest.press("Take my seat")
    guest.see("Round 1")
    order = [host, guest] if ada.view(game_id)["mover"] == 1 else [guest, host]
    for winner, loser in itertools.cycle([order, order[::-1]]):
        loser.step(f"Waiting for {winner.player.name}")
        if tactics.all_out_turn(winner)["status"] == "finished":
            break

    winner.step("Victory is yours")
    loser.step(f"{winner.player.name} wins")
    loser.panel("Stats")
    loser.press("Check the dice")
    loser.see("every roll matches")


@pytest.mark.slow
def test_a_game_with_fog_cards_and_blind_allocation(open_window, site, ada, bo):
    options = {"fog": True, "cards": "fixed", "masa": True, "starting_armies": 9, "airlift": True}
    game_id = site.start_game(ada, bo, map="world", **options)
    window = open_window(ada).open(f"games/{game_id}")
    window.step("Place 400 armies")
    expect(window.page.locator(".badge.unknown")).to_have_count(50)

    stronghold = ada.view(game_id)["you"]["deploy_targets"][0]
    window.press("+5")
    window.pick(stronghold)
    window.page.reload()
    window.step("Place 395 armies")
    window.press("Spread the rest")
    assert window.order("Submit allocation")["territories"][stronghold]["armies"] == 14
    window.step(f"Waiting for {bo.name}")

    bo.do(game_id, "allocate", placements={bo.view(game_id)["you"]["deploy_targets"][0]: 400})
    window.step("Your move")
    hidden = 100 - len(ada.view(game_id)["territories"])
    expect(window.page.locator(".land.fogged")).to_have_count(hidden)

    window.page.goto("about:blank")
    tactics.collect_a_set(ada, bo, game_id)
    window.open(f"games/{game_id}")
    before = window.order("Begin turn")["you"]
    best = max(each["value"] for each in before["sets"])
    after = window.order(f"Trade for {best} armies")["you"]
    assert after["to_deploy"] == before["to_deploy"] + best
    window.see(f"{best} for cards")


@pytest.mark.slow
def test_a_whole_turn_on_a_phone(open_window, site, ada, bo):
    game_id = site.start_game(ada, bo, characters=["hero"], starting_armies=9)
    window = open_window(ada, size=PHONE).open(f"games/{game_id}")
    view = tactics.deploy_all(window, window.order("Begin turn"))
    tactics.aim(window, view)
    view = window.order("Roll once")
    expect(window.page.get_by_role("img", name=re.compile("^attack rolled"))).to_be_visible()
    window.press("Back")

    you = window.order("Fortify")["you"]
    source = next(name for name in you["recruits"]["territories"] if name in you["fortifies"])
    target = you["fortifies"][source]["to"][0]
    window.pick(source)
    window.order("Recruit hero")
    window.pick(target)
    window.page.get_by_label("Hero goes along").check()
    view = window.order(re.compile(r"^Move \d+ arm"))
    assert view["territories"][source]["armies"] == 1
    assert view["territories"][target]["characters"] == [{"kind": "hero", "seat": 1}]
    window.order("End turn")
    window.step(f"Waiting for {bo.name}")


@pytest.mark.slow
def test_a_whole_turn_by_keyboard_alone(open_window, site, ada, bo):
    game_id = site.start_game(ada, bo, map=tactics.upload_clique(ada), starting_armies=9)
    window = open_window(ada).open(f"games/{game_id}")
    keys, focus = window.page.keyboard, window.page.locator(":focus")

    def go_to(selector, key):
        for _ in range(20):
            if focus.and_(window.page.locator(selector)).count():
                return
            keys.press(key)
        raise AssertionError(f"{key} never reached {selector}")

    def pick(role):
        go_to(".badge", "Shift+Tab")
        go_to(f".badge.{role}", "n")
        territory = focus.get_attribute("data-place")
        keys.press("Enter")
        return territory

    def order(name):
        expect(window.button(re.compile(name))).to_be_enabled()
        go_to(f".dock button:has-text('{name}')", "Tab")
        with window.answer() as answered:
            keys.press("Enter")
        expect(window.dock).to_have_attribute("aria-busy", "false")
        return answered.value.json()["events"]

    order("Begin turn")
    for left in (3, 2, 1):
        window.step(f"Place {left} arm")
        stronghold = pick("ready")
    assert order("Deploy 3")[0]["placements"] == {stronghold: 3}
    source = pick("ready")
    window.step("Attack from")
    target = pick("target")
    (battle,) = order("Roll once")
    assert (battle["from"], battle["to"]) == (source, target)

    go_to(".badge", "Shift+Tab")
    keys.press("Escape")
    order("Fortify")
    pick("ready")
    window.see("Now tap where")
    pick("target")
    assert order("Move")[0]["type"] == "fortified"
    order("End turn")
    assert ada.view(game_id)["players"][0]["turn"] == "done"


def test_forfeit_asks_first(open_window, site, ada, bo):
    game_id = site.start_game(ada, bo, map="africa")
    window = open_window(ada).open(f"games/{game_id}")
    window.panel("More")
    window.press("Forfeit")
    window.press("Cancel")
    assert window.order("Vote for a draw")["status"] == "active"
    window.press("Forfeit")
    window.page.get_by_role("dialog").get_by_role("button", name="Forfeit").click()
    window.step(f"{bo.name} wins")
    assert wait_for(lambda: ada.view(game_id)["winners"]) == [2]
