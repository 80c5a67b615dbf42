from random import Random

import pytest

import hegemon
from hegemon.bots import next_command
from hegemon.commands import Attack, Begin, Deploy, Forfeit, Vote
from tests.engine.table import Table, refused


def three(**options):
    return Table(3, stand_in=True, **options).deal("1111 2222 3333")


def stand_in_does(table, seat, *commands):
    for command in commands:
        table.take(hegemon.apply(table.game, seat, command, table.now, stand_in=True))
    return table


def stand_in_plays(table, seat):
    """A whole turn, whose events are returned."""
    start = len(table.log)
    while table.game.player(seat).turn != "done":
        seen = hegemon.view(table.game, seat, table.now, stand_in=True)
        stand_in_does(table, seat, next_command("hard", seen, table.game.board, Random(0)))
    return table.log[start:]


def stand_in_conquers(table, seat, source, target):
    stand_in_does(table.garrison(**{source: 50, target: 1}), seat, Begin())
    deploy = Deploy({source: table.game.player(seat).to_deploy})
    return stand_in_does(table, seat, deploy, Attack(source, target, massive=True))


def test_the_seat_stays_forfeited_and_takes_its_turns():
    table = three().do(2, Forfeit())
    assert table.kinds() == ["forfeited", "stood_in"]
    shown = table.view(1)["players"][1]
    assert (shown["status"], shown["stand_in"], shown["bot"]) == ("forfeited", True, None)
    assert table.play_turn(1, 3).view(1)["next"]["seats"] == [2]
    stand_in_does(table, 2, Begin())
    assert table.event("income")["armies"] == 3 + 2


def test_it_finishes_an_open_turn_with_all_that_the_seat_had():
    table = three(characters=["hero"]).post("hero", 2, "t4").do(2, Begin(), Forfeit())
    assert (table.game.player(2).to_deploy, table.view(1)["lock"]) == (5, None)
    assert table.game.characters
    moved_at = table.wait(60).game.moved_at
    assert stand_in_plays(table, 2)[0].type == "deployed"
    assert table.game.moved_at == moved_at


def test_the_leaver_cannot_move_and_a_stand_in_moves_for_nobody_else():
    table = three().do(2, Forfeit())
    for command in (Begin(), Forfeit(), Vote("draw")):
        with refused("player_out"):
            table.do(2, command)
    with refused("player_out"):
        stand_in_does(table, 1, Begin())
    with refused("cannot_vote"):
        stand_in_does(table, 2, Vote("draw"))
    assert table.you(2)["actions"] == []
    assert hegemon.summary(table.game, 2, table.now)["standing"] == "out"


def test_the_leaver_sees_what_a_spectator_sees_from_then_on():
    table = three(fog=True, anonymous=True, cards="fixed").hand(2, 0, 1).play_turn(2).expire()
    earlier = hegemon.visible_events(table.game, table.log, 2)
    past = list(table.log)
    events = stand_in_plays(table.do(2, Forfeit()), 2)
    seen, watched = table.view(2), table.view(None)
    assert seen | {"you": None} == watched
    assert (seen["territories"], seen["you"]["hand"]) == ({}, [])
    assert [player["name"] for player in seen["players"]] == [None] * 3
    game = table.game
    assert hegemon.visible_events(game, events, 2) == hegemon.visible_events(game, events, None)
    assert hegemon.visible_events(game, past, 2) == earlier


def test_the_last_contender_wins_and_is_paid_by_all():
    table = three().do(2, Forfeit()).do(3, Forfeit())
    assert "stood_in" not in table.kinds()
    assert (table.game.winners, table.column("points")) == ((1,), [54, -27, -27])


@pytest.mark.parametrize(("seats", "options"), [(2, {}), (3, {"paranoia": "open"})])
def test_a_forfeit_that_ends_the_game_needs_none(seats, options):
    table = Table(seats, stand_in=True, **options).do(2, Forfeit())
    assert len(table.game.winners) == 1
    assert not any(table.column("stand_in"))


def test_it_takes_over_after_a_boot_and_is_never_booted_itself():
    table = three(boot_after=1).play_turn(1, 3).expire()
    assert table.event("stood_in") == {"seat": 2}
    for _ in range(3):
        assert "forfeited" not in table.play_turn(1, 3).expire().kinds()
    assert table.you(1)["bootable"] == []


def test_a_draw_does_not_wait_for_it():
    table = three().do(2, Forfeit()).do(1, Vote("draw")).do(3, Vote("draw"))
    assert table.event("game_over")["reason"] == "draw"


def test_once_fallen_it_takes_no_more_turns():
    table = three().deal("1233 3333 3331").do(2, Forfeit()).to_attack(1).conquer(1, "t0", "t1")
    fallen = table.game.player(2)
    assert (fallen.status, fallen.stand_in, fallen.turn) == ("forfeited", False, "done")
    assert table.event("rewarded")["seat"] == 1


def test_its_victim_pays_the_winner_and_not_the_leaver():
    table = three(cutthroat=True).deal("2133 3333 3332").do(2, Forfeit())
    stand_in_conquers(table, 2, "t0", "t1")
    assert (table.game.winners, table.column("points")) == ((3,), [-27, -27, 54])


def test_a_team_wins_without_the_member_who_left():
    table = Table(4, stand_in=True, team_size=2, ratings=[1000, 1400, 1200, 1200])
    table.do(2, Forfeit()).do(3, Forfeit()).do(4, Forfeit())
    assert (table.game.winners, table.column("points")) == ((1,), [81, -27, -27, -27])


def test_it_cannot_win_by_the_round_limit():
    table = three(round_limit=1).deal("1122 2222 2223").do(2, Forfeit()).expire()
    assert table.game.winners == (1,)
