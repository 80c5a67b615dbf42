"""Games start at 06:00 UTC on 5 January 2027, unless a test says otherwise."""

import subprocess
import sys
from itertools import pairwise

import pytest

import hegemon
from hegemon.commands import AddBot, Begin, Deploy, EndTurn, Enter, Forfeit, Join, Kick, Vote
from hegemon.zones import next_midnight, rfc3339, span_in_words
from tests.engine.table import DAY, HOUR, START, Table, entrant, instant, refused

THIRDS = "1112 2233 3123"  # no continent is held whole, so every income is 3


def trio(**options):
    return Table(3, **options).deal(THIRDS)


def lap(table):
    return [(table.game.first + step - 1) % 3 + 1 for step in range(3)]


@pytest.mark.parametrize(
    ("zone", "now", "midnight"),
    [
        ("UTC", "2027-01-05T23:59:59Z", "2027-01-06T00:00:00Z"),
        ("UTC", "2027-01-06T00:00:00Z", "2027-01-07T00:00:00Z"),
        ("Asia/Kathmandu", "2027-01-05T18:14:59Z", "2027-01-05T18:15:00Z"),
        ("Europe/Berlin", "2025-03-29T23:00:00Z", "2025-03-30T22:00:00Z"),  # 23 hours
        ("Europe/Berlin", "2025-10-25T22:00:00Z", "2025-10-26T23:00:00Z"),  # 25 hours
        ("America/Havana", "2025-03-08T12:00:00Z", "2025-03-09T05:00:00Z"),  # no 00:00
        ("America/Havana", "2025-11-01T12:00:00Z", "2025-11-02T04:00:00Z"),  # the first 00:00
        ("America/Havana", "2025-11-02T04:30:00Z", "2025-11-03T05:00:00Z"),  # not the second
        ("America/Havana", "2025-11-02T05:00:00Z", "2025-11-03T05:00:00Z"),
        ("America/Santiago", "2025-04-06T02:59:59Z", "2025-04-06T04:00:00Z"),  # 24:00 is 23:00
        ("Pacific/Apia", "2011-12-29T12:00:00Z", "2011-12-30T10:00:00Z"),  # a day left out
    ],
)
def test_midnight(zone, now, midnight):
    assert rfc3339(next_midnight(instant(now), zone)) == midnight


@pytest.mark.parametrize(
    ("zone", "odd_days"),
    [("America/Havana", [23, 25]), ("America/Santiago", [25, 23]), ("Asia/Kathmandu", [])],
)
def test_a_year_has_one_midnight_a_day(zone, odd_days):
    midnights = [next_midnight(instant("2025-01-01T12:00:00Z"), zone)]
    for _ in range(365):
        midnights.append(next_midnight(midnights[-1], zone))
    hours = [(late - early) / HOUR for early, late in pairwise(midnights)]
    assert [length for length in hours if length != 24] == odd_days


def test_zones_do_not_come_from_the_host(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Kathmandu").write_text("not a zone")
    script = (
        "from hegemon.zones import next_midnight; print(next_midnight(10**9, 'Asia/Kathmandu'))"
    )
    run = [sys.executable, "-c", script]
    assert subprocess.check_output(run, env={"PYTHONTZPATH": str(tmp_path)}) == b"1000059300\n"


def test_a_standard_round_ends_when_all_have_played_and_a_daily_one_at_midnight():
    assert trio().play_turn(3, 1).game.round == 1
    assert trio().play_turn(3, 1, 2).game.round == 2
    table = trio(turns="daily", timezone="Asia/Kathmandu").play_turn(3, 1, 2)
    with refused("turn_done"):
        table.do(1, Begin())
    assert table.wait(12 * HOUR + 15 * 60 - 1).game.round == 1
    assert table.wait(1).game.round == 2


def test_a_deadline_holds_from_its_instant_and_acts_once():
    table = trio().to_attack(1)
    table.now = instant("2027-01-06T00:00:00Z")
    with refused("deadline_passed"):
        table.do(1, EndTurn())
    table.wait(0)
    assert (table.game.round, hegemon.advance(table.game, table.now)) == (2, None)
    with refused("wrong_phase"):
        table.do(1, EndTurn())


def test_the_last_end_of_turn_just_before_midnight_does_not_stand_in_for_it():
    table = trio().wait(18 * HOUR - 1).play_turn(1, 2, 3).wait(1)
    assert (table.game.round, table.column("absences")) == (3, [0, 0, 0])


def test_after_an_outage_a_game_moves_on_by_one_step():
    table = trio().wait(5 * DAY)
    assert (table.game.round, table.column("bank")) == (2, [3, 3, 3])
    assert table.view(1)["deadline"] == "2027-01-11T00:00:00Z"
    table = trio(turns="sequential").wait(5 * DAY)
    assert (table.game.mover, table.game.deadline) == (lap(table)[1], table.now + 24 * HOUR)


@pytest.mark.parametrize(
    ("options", "banks", "on_return"),
    [
        ({}, [0, 3, 6, 9, 12, 15, 15, 15], 18),
        ({"bank_limit": 2}, [0, 3, 6, 6, 6, 6, 6, 6], 9),
        ({"aanr": True}, [3, 6, 9, 12, 15, 18, 18, 18], 18),
        ({"aanr": True, "bank_limit": 2}, [3, 6, 9, 9, 9, 9, 9, 9], 9),
    ],
)
def test_the_bank_of_an_absent_player(options, banks, on_return):
    table = trio(seed=1, **options)
    assert [table.you(1)["bank"]] + [table.expire().you(1)["bank"] for _ in range(7)] == banks
    assert [event["missed"] for event in table.shown(1, "income_withheld")] == [7, 7, 7]
    you = table.do(1, Begin()).you(1)
    assert (you["to_deploy"], you["bank"], table.game.player(1).missed) == (on_return, 0, 0)


def test_aanr_pays_for_the_board_at_the_start_of_the_round():
    table = Table(aanr=True).deal("1111 2222 2221").play_turn(1).expire()
    award = table.shown(1, "income")[0]
    assert (award["reason"], award["territory_count"], award["base"]) == ("round", 5, 3)
    assert (award["continents"], award["armies"]) == ({"c0": 2}, 5)
    assert (
        table.to_attack(2).conquer(2, "t4", "t3").wait(301).do(1, Begin()).you(1)["to_deploy"] == 5
    )


def test_an_open_turn_is_closed_at_its_deadline_and_is_not_missed():
    table = trio().expire().do(1, Begin()).expire()
    assert table.armies("t0", "t1", "t2", "t9") == [5, 5, 4, 4]
    assert (table.game.player(1).missed, table.you(1)["bank"], table.view(1)["lock"]) == (
        0,
        0,
        None,
    )


def test_spreading_stops_at_the_limit():
    table = Table().deal("1122 2222 2222", t0=99_998, t1=99_995).expire().do(1, Begin()).expire()
    assert (table.armies("t0", "t1"), table.you(1)["bank"]) == ([99_999, 99_999], 1)


def test_a_closed_turn_drops_its_occupy_step_and_keeps_its_card():
    table = trio(cards="fixed").to_attack(1).conquer(1, "t2", "t3", move_all=False).expire()
    assert (table.armies("t3"), table.you(1)["occupy"], len(table.you(1)["hand"])) == (1, None, 1)


@pytest.mark.parametrize("hours", [1, 6, 12])
def test_the_delay_between_turns(hours):
    table = trio(turn_delay_hours=hours).play_turn(1, 2, 3).wait(hours * 3600 - 1)
    assert hegemon.free_at(table.game, 1) == instant(table.you(1)["may_begin_at"]) == table.now + 1
    for command in (Begin(), Enter()):
        with refused("turn_delay"):
            table.do(1, command)
    table.wait(1).do(1, Begin())


def test_a_closed_turn_rests_from_its_deadline():
    table = trio(turn_delay_hours=6).do(1, Begin()).wait(20 * HOUR)
    assert table.you(1)["may_begin_at"] == "2027-01-06T06:00:00Z"


def test_sequential_turns_go_round_from_a_random_seat():
    assert {Table(3, turns="sequential", seed=seed).game.mover for seed in range(15)} == {1, 2, 3}
    table = trio(turns="sequential")
    first, second, third = lap(table)
    with refused("not_your_turn"):
        table.do(second, Begin())
    table.play_turn(first)
    with refused("not_your_turn"):  # a retried end of turn must not skip the next player
        table.do(first, EndTurn())
    assert table.wait(24 * HOUR - 1).game.mover == second
    assert (table.wait(1).game.mover, table.you(second)["bank"]) == (third, 3)
    table.do(third, Forfeit())
    assert (table.game.mover, table.game.round) == (first, 2)


def test_a_sequential_day_counts_from_the_end_of_the_delay():
    table = trio(turns="sequential", turn_delay_hours=12)
    assert table.play_turn(*lap(table)).game.deadline == START + 36 * HOUR


def test_boot_after_counts_rounds_missed_in_a_row():
    table = trio(boot_after=2, turns="daily").play_turn(1).expire().play_turn(1, 2).expire()
    assert table.column("status") == ["playing", "playing", "forfeited"]
    assert table.play_turn(1).expire().game.status == "active"
    assert table.play_turn(1).expire().game.winners == (1,)


@pytest.mark.parametrize(("start", "status"), [("12:00:00", "abandoned"), ("12:00:01", "active")])
def test_a_round_of_less_than_twelve_free_hours_is_passed_over(start, status):
    table = trio(boot_after=1, now=instant(f"2027-01-05T{start}Z")).expire()
    assert (table.game.status, table.game.winners, table.column("points")) == (status, (), [0] * 3)


def test_a_delay_shortens_the_free_hours():
    table = trio(boot_after=1, turn_delay_hours=12).play_turn(1, 2, 3).expire()
    assert (table.column("missed"), table.column("absences")) == ([1, 1, 1], [0, 0, 0])


def test_a_round_that_the_delay_outlasts_is_banked_and_is_no_miss():
    table = trio(turn_delay_hours=12).wait(17 * HOUR + 1800).play_turn(1, 2, 3).expire()
    assert (table.column("missed"), table.column("bank")) == ([0, 0, 0], [3, 3, 3])
    assert "turn_missed" not in table.kinds()


@pytest.mark.parametrize(
    ("hours_down", "missed", "absences"), [(6, 1, 1), (7, 1, 0), (9, 0, 0), (96, 0, 0)]
)
def test_an_outage_is_taken_off_the_free_hours(hours_down, missed, absences):
    table = trio()
    table.outages = [(START + HOUR, START + HOUR + hours_down * HOUR)]
    player = table.wait(5 * DAY).game.player(1)
    assert (player.missed, player.absences, player.bank) == (missed, absences, 3)


@pytest.mark.parametrize("options", [{"seated": 1}, {"masa": True}, {}])
def test_abandonment_takes_thirty_days_of_service(options):
    table = Table(3, **options)
    nights = [(START + day * DAY, START + day * DAY + 12 * HOUR) for day in range(50, 200)]
    table.outages = [(START + 10 * DAY, START + 50 * DAY), *nights]
    while not table.game.over:
        table.expire()
        assert hegemon.game_format(table.game) == 1
    assert (table.game.status, table.now) == ("abandoned", START + 90 * DAY)


def test_only_its_host_keeps_a_waiting_game_alive():
    table = Table(4, seated=1).wait(29 * DAY).do(None, Join(entrant(2)), Join(entrant(3)))
    assert hegemon.due_at(table.do(3, Forfeit()).game) == START + 30 * DAY
    assert hegemon.due_at(table.do(1, Kick(2)).game) == START + 59 * DAY
    assert hegemon.due_at(table.wait(DAY).do(1, AddBot("easy")).game) == START + 60 * DAY
    table.wait(29 * DAY).do(None, Join(entrant(2)), Join(entrant(3)))
    assert not table.wait(29 * DAY).game.over  # the start gives it thirty days of its own


def test_an_offer_of_a_draw_lapses_when_its_voter_begins_another_turn():
    table = Table().to_attack(1).do(1, Vote("draw"), EndTurn()).play_turn(2).play_turn(2)
    offered = table.game
    assert table.do(2, Vote("draw")).game.status == "finished"
    table.game = offered
    assert table.do(1, Begin()).view(2)["votes"] == []
    assert table.do(2, Vote("draw")).game.status == "active"


@pytest.mark.parametrize(
    ("seconds", "words"), [(3 * HOUR, "3 hours"), (5400, "90 minutes"), (DAY, "1 day")]
)
def test_a_span_in_words(seconds, words):
    assert span_in_words(seconds) == words


def test_a_late_scheduler_spares_nobody_but_an_outage_does():
    assert trio().wait(DAY + 12 * HOUR).expire().column("absences") == [2, 2, 2]
    assert trio().wait(3 * DAY + 12 * HOUR).expire().column("absences") == [1, 1, 1]


def test_the_vote_to_boot():
    table = trio().expire(2).play_turn(1, 2)
    with refused("cannot_boot"):
        table.do(1, Vote("boot", 3))
    table.expire().do(1, Vote("boot", 3))
    assert table.view(2)["votes"] == [{"motion": "boot", "seat": 3, "voters": [1], "missing": [2]}]
    waiting = table.game
    assert table.do(3, Begin(), Deploy({"t6": 1})).view(2)["votes"] == []
    table.game = waiting
    assert table.do(2, Vote("boot", 3)).game.player(3).status == "forfeited"


@pytest.mark.parametrize("options", [{"seated": 1}, {"masa": True}, {}])
def test_thirty_days_without_a_person_end_a_game(options):
    table = Table(3, **options).wait(30 * DAY - 1)
    assert (table.game.over, hegemon.due_at(table.game)) == (False, START + 30 * DAY)
    assert (table.wait(1).game.status, hegemon.due_at(table.game)) == ("abandoned", None)


def test_a_persons_move_puts_that_off_and_a_bots_does_not():
    table = Table(seated=1).do(1, AddBot("easy")).wait(DAY).play_turn(1).wait(DAY).play_turn(2)
    assert not table.wait(29 * DAY - 1).game.over
    assert table.wait(1).game.status == "abandoned"


def test_an_operator_ends_a_game():
    table = trio().do(1, Begin())
    table.take(hegemon.end_game(table.game, table.now))
    assert (table.game.status, table.you(1)["actions"]) == ("abandoned", [])
    with refused("game_over"):
        hegemon.end_game(table.game, table.now)
