from collections import Counter
from dataclasses import replace

import pytest

import hegemon
from hegemon.commands import Attack, Forfeit
from hegemon.maps import BUILTIN_MAPS, builtin_board
from hegemon.maps.board import Continent
from tests.engine.table import CLASSIC, RING, Table, instant, refused, ring


def in_continents(*sizes):
    board, homes = ring(sum(sizes)), [n for n, size in enumerate(sizes) for _ in range(size)]
    lands = [replace(land, continent=n) for land, n in zip(board.territories, homes, strict=True)]
    continents = [
        Continent(f"c{n}", f"C{n}", 2, tuple(at for at, home in enumerate(homes) if home == n))
        for n in range(len(sizes))
    ]
    return replace(board, territories=tuple(lands), continents=tuple(continents))


BOARDS = [*map(builtin_board, BUILTIN_MAPS), in_continents(*[2] * 7), in_continents(1, 12, 1)]


@pytest.mark.parametrize("seats", range(2, 7))
def test_nobody_is_dealt_a_continent_and_the_shares_are_even(seats):
    for board in BOARDS:
        for seed in range(10):
            owners = Table(seats, board=board, seed=seed, fair_start=True).game.owners
            for continent in board.continents:
                holders = {owners[place] for place in continent.territories}
                assert len(holders) > 1 or holders == {0}
            shares = [owners.count(seat) for seat in range(1, seats + 1)]
            assert max(shares) - min(shares) <= (seats > 2)


@pytest.mark.parametrize(
    ("seats", "board", "neutral"),
    [(2, CLASSIC, 14), (2, ring(20), 8), (2, ring(4), 2), (4, CLASSIC, 0), (3, ring(17), 1)],
)
def test_neutral_are_a_third_of_a_duel_and_any_continent_of_one(seats, board, neutral):
    game = Table(seats, board=board, fair_start=True).game
    assert game.owners.count(0) == neutral
    assert [player.seat for player in game.players] == list(range(1, seats + 1))


def test_a_map_with_too_little_to_share_is_refused():
    with refused("map_too_small") as caught:
        Table(board=in_continents(1, 1, 1, 3), fair_start=True)
    assert "fair_start" in caught.value.detail


@pytest.mark.parametrize(
    ("seats", "board", "armies"),
    [
        (2, "classic", [0, 2]),
        (2, "africa", [0, 1]),
        (2, "world", [0, 9]),
        (3, "classic", [0, 1, 2]),
        (4, "classic", [0, 0, 0, 1]),
    ],
)
def test_later_movers_bank_their_part_of_an_income(seats, board, armies):
    table = Table(seats, board=builtin_board(board), turns="sequential", fair_start=True)
    first, banks = table.game.mover - 1, table.column("bank")
    assert banks[first:] + banks[:first] == armies
    assert sum(event["armies"] for event in table.shown(None, "compensated")) == sum(armies)
    assert hegemon.game_format(table.game) == hegemon.events_format(table.events) == 2


def test_without_an_order_nobody_is_compensated():
    assert Table(board=CLASSIC, fair_start=True).column("bank") == [0, 0]


def test_neutral_armies_stand_in_full_during_a_blind_allocation():
    table = Table(board=RING, fair_start=True, masa=True, starting_armies=5)
    assert Counter(zip(table.game.owners, table.game.armies, strict=True)) == {
        (0, 5): 4,
        (1, 1): 4,
        (2, 1): 4,
    }
    assert table.view(None)["territories"] == {}


def test_the_last_neutral_territory_is_nobodys_elimination():
    table = Table(fair_start=True).deal("1022 2222 2222").to_attack(1).conquer(1, "t0", "t1")
    assert table.kinds() == ["battle", "occupied"]
    assert table.event("battle")["defender"] == 0
    assert table.column("to_deploy") == [0, 0]


def test_a_duel_is_won_with_neutral_territories_left():
    table = Table(fair_start=True).deal("1200 0000 0000").play_turn(1, 2)
    assert table.to_attack(1).conquer(1, "t0", "t1").game.winners == (1,)


def cornered(**options):
    return Table(3, fair_start=True, **options).deal("1233 3333 3331")


def test_a_last_territory_cannot_be_attacked_in_round_1():
    table = cornered().to_attack(1)
    assert table.you(1)["attacks"]["t0"] == ["t6"]
    with refused("sheltered"):
        table.do(1, Attack("t0", "t1"))
    assert table.do(2, Forfeit()).you(1)["attacks"]["t0"] == ["t1", "t6"]


def test_a_path_stops_before_a_last_territory():
    table = Table(fair_start=True).deal("1220 0000 0000").to_attack(1, t0=50)
    table.do(1, Attack("t0", "t1", massive=True, then=("t2",)))
    assert table.game.owners[:3] == (1, 1, 2)
    assert table.you(1)["phase"] == "occupy"


def test_a_round_too_short_to_play_in_leaves_the_shelter_up():
    table = cornered(now=instant("2027-01-05T23:59:00Z"), unlocked=True).expire().to_attack(1)
    assert table.game.round == 2
    with refused("sheltered"):
        table.do(1, Attack("t0", "t1"))
    assert table.expire().to_attack(1).conquer(1, "t0", "t1").event("eliminated")["seat"] == 2


def test_staying_away_is_no_shelter():
    table = cornered().expire().to_attack(1)
    assert table.conquer(1, "t0", "t1").event("eliminated")["seat"] == 2
