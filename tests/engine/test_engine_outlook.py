"""A view's `next`, and the other facts that spare a client from knowing the rules."""

import pytest

import hegemon
from hegemon.commands import AddBot, Allocate, Begin, Enter, Forfeit
from hegemon.zones import rfc3339
from tests.engine.table import DAY, HOUR, START, Table, instant

MIDNIGHT = "2027-01-06T00:00:00Z"


def told(table, seat):
    """The facts that are set, which a list states just as the view does."""
    facts = table.view(seat)["next"]
    assert hegemon.summary(table.game, seat, table.now)["next"] == facts
    return {name: value for name, value in facts.items() if value}


def turn(waits_for, **facts):
    return {"task": "turn", "waits_for": waits_for, **facts}


def test_after_a_daily_turn_the_next_chance_is_midnight_and_not_the_end_of_the_delay():
    table = Table(turns="daily", turn_delay_hours=6).play_turn(1)
    assert told(table, 1) == turn("round", earliest=MIDNIGHT, latest=MIDNIGHT)
    assert told(table, 2) == turn("you", until=MIDNIGHT)


def test_a_delay_that_runs_past_midnight_is_the_next_chance():
    table = Table(turns="daily", turn_delay_hours=12).wait(10 * HOUR).play_turn(1)
    rested = rfc3339(table.now + 12 * HOUR)
    assert told(table, 1) == turn("delay", earliest=rested, latest=rested)
    assert told(table.expire(), 1) == turn(
        "delay", earliest=rested, latest=rested, until="2027-01-07T00:00:00Z"
    )


def test_a_standard_round_waits_for_those_who_have_yet_to_play():
    table = Table(3).play_turn(1)
    assert told(table, 1) == turn("players", seats=[2, 3], latest=MIDNIGHT)
    assert told(table, None) == {"waits_for": "players", "seats": [2, 3]}


def test_a_sequential_turn_comes_after_the_others_and_the_delay():
    table = Table(3, turns="sequential", turn_delay_hours=6)
    first = table.game.mover
    others = [first % 3 + 1, (first + 1) % 3 + 1]
    assert told(table.play_turn(first), first) == turn(
        "players", seats=others, earliest=rfc3339(START + 6 * HOUR), latest=rfc3339(START + 2 * DAY)
    )


@pytest.mark.parametrize("turns", ["standard", "daily", "sequential"])
@pytest.mark.parametrize("delay", [0, 1, 12])
@pytest.mark.parametrize("hour", [0, 17])
def test_if_nobody_moves_the_turn_comes_exactly_when_it_was_promised(turns, delay, hour):
    table = Table(3, turns=turns, turn_delay_hours=delay).wait(hour * HOUR)
    seat = table.game.mover or 1
    promised = instant(told(table.play_turn(seat), seat)["latest"])
    while hegemon.due_at(table.game) < promised:
        table.expire()
    assert "begin" not in table.wait(promised - 1 - table.now).you(seat)["actions"]
    assert "begin" in table.wait(1).you(seat)["actions"]


def test_one_who_is_out_has_no_task_and_no_deadline_and_an_ended_game_has_no_next():
    table = Table(3).do(1, Forfeit())
    assert told(table, 1) == {"waits_for": "players", "seats": [2, 3]}
    assert table.do(2, Forfeit()).view(3)["next"] is None


def test_before_round_one():
    assert told(Table(3, seated=2), 1) == {"waits_for": "free_seats"}
    table = Table(masa=True)
    assert told(table, 1) == {"task": "allocate", "waits_for": "you", "until": rfc3339(START + DAY)}
    for seat, then in ((1, turn("players", seats=[2])), (2, turn("board"))):
        you = table.you(seat)
        table.do(seat, Allocate({you["deploy_targets"][0]: you["to_deploy"]}))
        assert told(table, 1) == then


def test_the_round_before_a_boot_says_so():
    table = Table(3, boot_after=2)
    assert "if_missed" not in told(table, 1)
    table.play_turn(2, 3).expire()
    assert told(table, 1)["if_missed"] == "boot"
    assert table.play_turn(2, 3).expire().game.player(1).status == "forfeited"


def test_the_round_before_a_boot_vote_says_so_until_the_turn_is_begun():
    table = Table().expire(2)
    assert told(table, 1)["if_missed"] == "boot_vote"
    assert "if_missed" not in told(table.do(1, Begin()), 1)


def test_the_lock_is_stated_only_where_another_person_could_want_it():
    table = Table().do(1, Enter())
    assert told(table, 2) == turn("lock", seats=[1], until=MIDNIGHT)
    terms = table.you(1)["lock_terms"]
    assert terms == {"idle_seconds": 300, "round_seconds": 3600, "used_up": False}
    for _ in range(12):
        table.wait(301).do(1, Enter())
    assert table.you(1)["lock_terms"]["used_up"]
    alone = Table(seated=1).do(1, AddBot("easy"))
    for other in (alone, Table(unlocked=True), Table(turns="sequential")):
        assert other.you(other.game.mover or 1)["lock_terms"] is None


@pytest.mark.parametrize("aanr", [False, True])
def test_beginning_pays_what_the_view_said(aanr):
    table = Table(aanr=aanr).expire()
    promised = table.you(1)["on_begin"]
    assert (promised["income"] is None) == aanr
    you = table.do(1, Begin()).you(1)
    assert (you["to_deploy"], you["on_begin"]) == (promised["total"], None)


def test_teams_are_stated_for_free_seats_unless_the_seats_are_yet_to_be_drawn():
    assert Table(4, seated=1, team_size=2).view(1)["teams"] == [[1, 2], [3, 4]]
    assert Table(4, seated=1, team_size=2, random_start=True).view(1)["teams"] == []
    assert Table(4, team_size=2, random_start=True).view(1)["teams"] == [[1, 2], [3, 4]]
    assert Table(4).view(1)["teams"] == []
