import pytest

import hegemon
from hegemon.commands import Begin
from tests.engine.table import Table


@pytest.mark.parametrize("turns", ["standard", "daily", "sequential"])
def test_a_game_that_nobody_plays_ends_after_its_last_round(turns):
    table = Table(3, turns=turns, round_limit=2).deal("1112 2222 3333")
    while not table.game.over:
        table.expire()
    assert table.event("game_over") == {
        "status": "finished",
        "reason": "round_limit",
        "winners": [2],
    }
    assert table.game.round == 2
    assert table.column("missed") == [2, 2, 2]
    assert table.column("points")[1] > 0


@pytest.mark.parametrize("turns", ["standard", "daily"])
def test_it_ends_as_soon_as_all_have_played(turns):
    table = Table(turns=turns, round_limit=1).deal("1111 1112 2222").play_turn(1)
    upcoming = table.view(1)["next"]
    assert (upcoming["task"], upcoming["seats"]) == (None, [2])
    assert table.play_turn(2).game.winners == (1,)


def test_territories_count_before_armies_and_neutrals_not_at_all():
    table = Table(round_limit=1, fair_start=True).deal("1112 2000 0000", t3=99)
    assert table.expire().game.winners == (1,)


def test_armies_break_a_tie_with_those_that_the_deadline_deploys():
    table = Table(round_limit=1).deal("1212 1212 1212", t0=5).do(2, Begin())
    assert table.expire().game.winners == (2,)


def test_leaders_who_are_level_draw():
    table = Table(3, round_limit=1).deal("1111 1222 2233").expire()
    assert (table.game.status, table.game.winners) == ("finished", ())
    assert table.column("points") == [0, 0, 0]
    assert hegemon.notices(table.game, table.events) == ["The game ends in a draw."]


def test_a_team_counts_its_territories_together():
    table = Table(4, team_size=2, round_limit=1).deal("1111 2333 3444")
    assert table.expire().game.winners == (3, 4)
