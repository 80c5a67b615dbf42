"""Outages count against nobody, and a move is announced when it can be made."""

import pytest

from hegemon.verify import verify
from tests.service.moves import DAY, HOUR, events, pass_turn, sign_up
from tests.site.visits import ALL_MAIL, new_mail, with_address
from tests.support.players import expect


def be_down(stack, seconds, *players):
    stack.pass_real_time(seconds)
    for player in players:
        player.sign_in()


@pytest.mark.parametrize("sweeps_first", [True, False])
@pytest.mark.parametrize("days", [4, 40])
def test_an_outage_boots_nobody_and_ends_no_game(stack, days, sweeps_first):
    ada, bo = sign_up(stack, 2)
    running, waiting = (
        stack.start_game(ada, bo, boot_after=1, turns="sequential"),
        ada.create_game(3),
    )
    stack.advance(60)
    be_down(stack, days * DAY, ada)
    if sweeps_first:
        stack.advance(0)
    assert [ada.view(game)["status"] for game in (running, waiting)] == ["active", "waiting"]
    assert events(ada, running, "turn_missed") == []

    stack.advance(DAY)
    assert ada.view(running)["status"] == "finished"
    stack.advance(29 * DAY - 61)
    assert ada.view(waiting)["status"] == "waiting"
    stack.advance(1)
    assert ada.view(waiting)["status"] == "abandoned"


def test_an_outage_that_is_over_before_the_deadline_counts_too(stack):
    ada, bo = sign_up(stack, 2)
    stack.advance(12 * HOUR)
    game = stack.start_game(ada, bo, boot_after=1, turns="daily")
    be_down(stack, 23 * HOUR, ada)
    stack.advance(0)
    stack.advance(HOUR)
    assert (ada.view(game)["status"], ada.view(game)["round"]) == ("active", 2)


def test_a_sweep_that_is_a_little_late_is_no_outage(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, boot_after=1)  # it has exactly the 12 hours that count
    stack.advance(0)
    be_down(stack, 120)
    stack.advance(12 * HOUR)
    assert ada.view(game)["status"] == "abandoned"


def test_data_with_no_pulse_is_spared_and_its_games_still_verify(stack):
    ada, bo = sign_up(stack, 2)
    game = stack.start_game(ada, bo, masa=True)
    be_down(stack, 40 * DAY, ada)
    stack.advance(0)
    assert pass_turn(ada, game)["status"] == "active"
    ada.do(game, "forfeit")
    verify(ada.get(f"/games/{game}/export").content)
    expect(ada.get(f"/games/{game}/timeline"))


@pytest.mark.parametrize("turns", ["daily", "standard"])
def test_with_a_delay_your_move_is_told_once_when_it_becomes_possible(stack, turns):
    ada, bo = with_address(stack, "ada", ALL_MAIL), stack.sign_up("bo")
    game = stack.start_game(ada, bo, turns=turns, turn_delay_hours=12)
    stack.advance(11 * HOUR + 1800)
    new_mail(stack)
    pass_turn(ada, game)
    pass_turn(bo, game)
    for seconds in (60, 1740, 11 * HOUR + 1799):
        stack.advance(seconds)
        assert new_mail(stack) == []
    stack.advance(1)
    assert len(new_mail(stack)) == 1
    assert "begin" in ada.view(game)["you"]["actions"]
    stack.advance(HOUR)
    assert new_mail(stack) == []
    assert events(ada, game, "turn_missed") == []


def test_a_clock_that_steps_back_makes_no_lock_last_longer(stack, duel):
    ada, bo, game = duel
    stack.advance(2 * HOUR)
    ada.do(game, "begin")
    stack.advance(-30, fire=False)
    assert bo.act(game, "begin").headers["Retry-After"] == "330"
    stack.advance(-HOUR, fire=False)
    assert bo.view(game)["lock"] is None
    assert bo.do(game, "begin")["game"]["lock"]["seat"] == 2
