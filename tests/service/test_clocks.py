"""`turn_minutes`: deadlines that are kept to the second, and live games' waiting rooms."""

import pytest

from tests.service.moves import DAY, HOUR, refused, sign_up
from tests.site.visits import listen, texts
from tests.support.players import expect
from tests.support.playing import play_turn


def stored_version(stack):
    """Without a read through the API, which would itself act on the deadline."""
    [game] = stack.items("GamesTable")
    return int(game["version"]["N"])


def wait(stack, seconds):
    """With no sweep, and nobody asking."""
    stack.advance(seconds, fire=False)
    stack.settle()


@pytest.mark.parametrize("turns", ["standard", "daily", "sequential", "simultaneous"])
def test_each_deadline_is_acted_on_and_pushed_at_its_second_with_no_sweep(stack, turns):
    ada, bo = sign_up(stack, 2)
    stack.start_game(ada, bo, turns=turns, turn_minutes=2)
    stack.settle()
    socket = listen(stack, ada)
    for _ in range(3):
        before = stored_version(stack)
        for seconds in (105, 14):
            wait(stack, seconds)
        assert stored_version(stack) == before
        wait(stack, 1)
        versions = [frame["version"] for frame in socket.frames if frame["type"] == "game"]
        assert versions[-1] == stored_version(stack) == before + 1


def test_a_deadline_beyond_the_queue_s_reach_is_armed_by_an_earlier_sweep(stack):
    stack.start_game(*sign_up(stack, 2), turn_minutes=240)
    stack.settle()
    before = stored_version(stack)
    for _ in range(4 * HOUR // 300 - 1):
        stack.advance(300)
    wait(stack, 299)
    assert stored_version(stack) == before
    wait(stack, 1)
    assert stored_version(stack) == before + 1


def test_a_turn_that_ends_early_gives_the_next_its_whole_time_and_no_more(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, turns="sequential", turn_minutes=5, boot_after=1)
    first = (ada, bo)[ada.view(game)["mover"] - 1]
    wait(stack, 100)
    play_turn(first, game)
    before = stored_version(stack)
    for seconds in (0, 200, 99):
        wait(stack, seconds)
    assert stored_version(stack) == before
    wait(stack, 1)
    assert stored_version(stack) == before + 1
    ended = first.view(game)
    assert ended["winners"] == [ended["you"]["seat"]]


def test_the_lock_and_the_blind_opening_scale_with_the_clock(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, turn_minutes=4, masa=True)
    for seconds in (0, 210, 29):
        wait(stack, seconds)
    assert ada.view(game)["status"] == "allocating"
    assert texts(ada, f"/games/{game}/chatter")[0].startswith("Allocation ends in 30 seconds.")
    wait(stack, 1)
    ada.do(game, "begin")
    assert expect(bo.act(game, "begin"), 423)["seconds_left"] == 60


def test_a_game_that_all_have_left_ends_after_thirty_turns(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, turn_minutes=2)
    for _ in range(29):
        stack.advance(120)
    assert ada.view(game)["status"] == "active"
    stack.advance(120)
    assert ada.view(game)["status"] == "abandoned"


@pytest.mark.parametrize("by_a_bot", [False, True])
def test_one_who_walked_away_loses_their_seat_when_the_game_would_start(stack, by_a_bot):
    ada, bo, cy, di = sign_up(stack, 4)
    game = ada.create_game(4, turn_minutes=3)
    for player in (bo, cy):
        player.do(game, "join")
    stack.advance(121)
    for player in (ada, cy):
        expect(player.put(f"/games/{game}/watch"), 204)
    view = (ada.do(game, "add-bot", level="easy") if by_a_bot else di.do(game, "join"))["game"]
    assert view["status"] == "waiting"
    assert {player["name"] for player in view["players"]} & {bo.name, cy.name} == {cy.name}
    assert "your seat was freed" in texts(bo, "/messages")[0]
    assert bo.do(game, "join")["game"]["status"] == "active"


def test_a_live_game_waits_for_its_host_and_a_slow_one_does_not(stack):
    ada, bo = sign_up(stack, 2)
    live, slow = ada.create_game(turn_minutes=60), ada.create_game(turn_minutes=DAY // 60)
    stack.advance(121)
    refused(bo.act(live, "join"), 409, "game_on_hold")
    assert bo.do(slow, "join")["game"]["status"] == "active"
    expect(ada.put(f"/games/{live}/watch"), 204)
    assert bo.do(live, "join")["game"]["status"] == "active"
