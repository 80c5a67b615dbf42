import pytest

import hegemon
from hegemon import GameLocked
from hegemon.commands import Begin, Deploy, EndTurn, Enter, Forfeit, Leave, Vote
from tests.engine.table import HOUR, START, Table, refused


def trio(**options):
    return Table(3, **options).deal("1111 2222 3333")


def test_the_lock_lasts_five_minutes_from_the_last_turn_command():
    table = trio().do(1, Enter()).wait(100).do(1, Begin()).wait(100)
    assert hegemon.lock_claim(table.game) == (1, START + 400)
    with pytest.raises(GameLocked) as caught:
        table.do(2, Begin())
    assert (caught.value.seat, caught.value.seconds_left) == (1, 200)
    assert hegemon.free_at(table.game, 2) == START + 401
    with refused("game_locked"):
        table.wait(200).do(2, Enter())
    assert table.wait(1).view(2)["lock"] is None
    assert table.do(2, Begin()).view(1)["lock"]["seat"] == 2


def test_neither_entering_again_nor_a_vote_extends_it():
    table = trio().do(1, Enter()).wait(200)
    with refused("already_entered"):
        table.do(1, Enter())
    assert hegemon.lock_claim(table.do(1, Vote("draw")).game) == (1, START + 300)


@pytest.mark.parametrize("command", [Leave(), EndTurn(), Forfeit()])
def test_what_frees_the_lock(command):
    assert hegemon.lock_claim(trio().to_attack(1).do(1, command).game) is None


def test_a_new_round_frees_it_even_from_one_who_only_entered():
    table = trio().wait(18 * HOUR - 1).do(1, Enter())
    assert table.view(2)["lock"]["seat"] == 1
    assert table.wait(1).view(2)["lock"] is None
    assert table.do(2, Begin()).view(1)["lock"]["seat"] == 2


def test_votes_and_forfeits_are_never_blocked():
    table = trio().do(1, Begin()).do(2, Vote("draw"), Forfeit())
    assert table.view(3)["lock"]["seat"] == 1
    with refused("not_entered"):
        table.do(3, Leave())


def test_after_sixty_minutes_in_all_others_can_take_the_lock():
    table = trio().do(1, Enter()).wait(HOUR)  # it lapsed, so this counts for 5 minutes
    for _ in range(10):
        table.do(1, Enter()).wait(300).do(1, Leave())
    table.do(1, Begin()).wait(200).do(1, Deploy({"t0": 1})).wait(99)
    with refused("game_locked"):
        table.do(2, Begin())
    assert table.wait(1).view(2)["lock"]["contestable"]
    table.do(1, Deploy({"t0": 1})).do(2, Begin())
    with refused("game_locked"):
        table.do(1, Deploy({"t0": 1}))
    with refused("game_locked"):
        table.expire().do(1, Begin()).do(2, Begin())


def test_nobody_can_hold_the_lock_until_the_round_is_over():
    table = trio(turns="daily", boot_after=1).play_turn(3).wait(17 * HOUR + 120).do(1, Enter())
    for _ in range(7):
        table.wait(240).do(1, Leave(), Enter())
    with refused("game_locked"):
        table.wait(59).do(2, Begin())
    assert not table.you(1)["lock_terms"]["used_up"]
    assert table.wait(1).you(1)["lock_terms"]["used_up"]  # 23:31: 29 minutes had, and 29 left
    table.do(2, Begin())
    with refused("game_locked"):
        table.do(1, Enter())
    assert table.expire().column("status") == ["forfeited", "playing", "playing"]


def test_the_others_time_inside_is_not_time_in_which_one_was_free_to_begin():
    table = trio(boot_after=1, now=START + 6 * HOUR - 240).do(1, Begin()).expire()
    assert (table.column("missed"), table.column("absences")) == ([0, 1, 1], [0, 0, 0])


def test_an_unlocked_game_has_no_lock():
    table = trio(unlocked=True).do(1, Begin()).do(2, Begin())
    assert (table.column("turn"), table.view(1)["lock"]) == (["open", "open", "pending"], None)
    for command in (Enter(), Leave()):
        with refused("no_locks"):
            table.do(1, command)
    assert not hegemon.takes_lock(table.game, Begin())


def test_which_commands_take_the_lock():
    commands = [Begin(), EndTurn(), Enter(), Leave(), Forfeit(), Vote("draw")]
    assert [hegemon.takes_lock(trio().game, each) for each in commands] == [True] * 3 + [False] * 3
