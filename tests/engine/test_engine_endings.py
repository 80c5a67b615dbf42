import pytest

import hegemon
from hegemon.commands import AddBot, Deploy, Forfeit, Vote
from tests.engine.table import Table, refused

QUARTERS = "1111 1234 4444"


def test_the_last_player_wins():
    table = Table().deal("1111 1121 1111").to_attack(1).conquer(1, "t5", "t6")
    assert (table.game.status, table.game.winners) == ("finished", (1,))
    assert hegemon.notices(table.game, table.events) == [
        "bob was eliminated by ada.",
        "The game is won by ada.",
    ]
    assert hegemon.summary(table.game, 1, table.now)["standing"] == "out"
    with refused("game_over"):
        table.do(1, Forfeit())


@pytest.mark.parametrize(("size", "teams"), [(2, [1, 1, 2, 2, 3, 3]), (3, [1, 1, 1, 2, 2, 2])])
def test_teams_are_neighbouring_seats(size, teams):
    assert [player["team"] for player in Table(6, team_size=size).view(1)["players"]] == teams


def test_the_armies_of_one_who_forfeits_are_on_nobodys_team_and_never_grow():
    table = Table(4, team_size=2).deal(QUARTERS).do(2, Forfeit()).expire(2).play_turn(3, 4)
    assert (table.armies("t5"), table.game.player(2).bank) == (3, 0)
    assert table.to_attack(1).conquer(1, "t4", "t5").you(1)["to_deploy"] == 5


@pytest.mark.parametrize(
    ("turns", "ratings", "stake"),
    [
        ("standard", [1200, 1200], 27),
        ("daily", [1200, 1200], 31),
        ("sequential", [1200, 1200], 35),
        ("standard", [1000, 1500], 41),  # 40.5
        ("standard", [1200, 1000], 23),  # 22.5
        ("standard", [1500, 1000], 18),
        ("standard", [-50, 200], 54),
        ("standard", [300, 7], 9),
    ],
)
def test_what_a_loser_pays(turns, ratings, stake):
    assert Table(turns=turns, ratings=ratings).do(2, Forfeit()).column("points") == [stake, -stake]


def test_a_team_wins_whole_and_spare_points_go_to_its_lowest_seats():
    table = Table(6, team_size=2, ratings=[1000, 1400, 1200, 1200, 1500, 1300])
    for seat in (1, 3, 4, 5, 6):
        table.do(seat, Forfeit())
    assert (table.game.winners, table.column("points")) == ((1, 2), [59, 59, -27, -27, -32, -32])


def test_in_cutthroat_the_eliminated_pay_the_side_that_struck_at_once():
    table = Table(4, team_size=2, cutthroat=True).deal(QUARTERS)
    assert table.to_attack(3).conquer(3, "t6", "t5").column("points") == [0, -27, 14, 13]


def test_in_cutthroat_the_rest_pay_the_winners_and_nobody_gets_anything_back():
    table = Table(4, team_size=2, cutthroat=True).deal(QUARTERS).to_attack(3).conquer(3, "t6", "t5")
    table.do(3, Forfeit()).do(4, Forfeit())
    assert (table.game.winners, table.column("points")) == ((1, 2), [27, 0, -13, -14])


def test_in_cutthroat_one_who_forfeited_pays_the_winner_and_not_the_taker():
    table = Table(4, cutthroat=True).deal(QUARTERS).do(2, Forfeit())
    assert table.to_attack(1).conquer(1, "t4", "t5").column("points") == [0, 0, 0, 0]
    assert table.do(1, Forfeit()).do(3, Forfeit()).column("points") == [-27, -27, -27, 81]


def test_an_anonymous_cutthroat_game_pays_when_it_ends_even_in_a_draw():
    table = Table(4, cutthroat=True, anonymous=True).deal(QUARTERS)
    assert table.to_attack(1).conquer(1, "t4", "t5").column("points") == [0, 0, 0, 0]
    assert hegemon.notices(table.game, table.events) == ["Seat 2 was eliminated by Seat 1."]
    for seat in (1, 3, 4):
        table.do(seat, Vote("draw"))
    assert table.column("points") == [27, -27, 0, 0]


def test_scoreless_games_and_games_with_a_bot_pay_nothing():
    assert Table(scoreless=True).do(1, Forfeit()).column("points") == [0, 0]
    table = Table(3, seated=2, cutthroat=True).do(1, AddBot("easy")).deal("1111 1233 3333")
    table.to_attack(1).conquer(1, "t4", "t5").do(1, Forfeit())
    assert (table.game.winners, table.column("points")) == ((3,), [0, 0, 0])


@pytest.mark.parametrize(
    ("owners", "armies", "winner"),
    [
        ("1111 1112 2333", {"t7": 90}, 3),
        ("1111 1122 2333", {"t9": 4}, 3),
        ("1111 1122 2333", {}, 2),
    ],
)
def test_when_only_bots_are_left_the_strongest_wins(owners, armies, winner):
    table = Table(3, seated=1).do(1, AddBot("easy"), AddBot("hard")).deal(owners, **armies)
    assert table.do(1, Forfeit()).game.winners == (winner,)


def test_a_draw_takes_all_living_people_and_a_vote_can_be_taken_back():
    table = Table(4, seated=3).do(1, AddBot("easy"))
    with refused("cannot_vote"):
        table.do(4, Vote("draw"))
    table.do(1, Vote("draw"), Vote("draw", agree=False)).do(2, Vote("draw")).do(3, Vote("draw"))
    assert table.view(1)["votes"][0]["missing"] == [1]
    table.do(1, Forfeit())
    assert (table.game.status, table.game.winners) == ("finished", ())


@pytest.mark.parametrize("vote", [Vote("boot"), Vote("draw", 2), Vote("peace")])
def test_a_vote_that_makes_no_sense(vote):
    with refused("invalid_value"):
        Table().do(1, vote)


def hunter_of(table, seat):
    return table.column("target").index(seat) + 1


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_each_player_is_the_target_of_exactly_one_other(seats):
    for seed in range(10):
        targets = Table(seats, paranoia="secret", seed=seed).column("target")
        assert sorted(targets) == list(range(1, seats + 1))
        assert all(target != seat for seat, target in enumerate(targets, 1))


def test_the_first_to_fall_makes_their_hunter_the_winner_whoever_struck():
    winners = set()
    for seed in range(12):
        table = Table(4, paranoia="secret", seed=seed).deal(QUARTERS)
        table.to_attack(1).conquer(1, "t4", "t5")
        assert table.game.winners == (hunter_of(table, 2),)
        assert sorted(table.column("points")) == [-27, -27, -27, 81]
        winners.add(table.game.winners)
    assert winners == {(1,), (3,), (4,)}
    table = Table(4, paranoia="open")
    assert table.do(3, Forfeit()).game.winners == (hunter_of(table, 3),)


def test_those_booted_together_leave_one_paranoia_winner_or_none():
    table = Table(4, paranoia="open", boot_after=1)
    prey = table.game.player(1).target
    assert table.play_turn(1, hunter_of(table, 1)).expire().game.winners == (1,)
    table = Table(4, paranoia="open", boot_after=1)
    assert table.play_turn(1, table.game.player(prey).target).expire().game.status == "abandoned"


def test_a_player_can_be_eliminated_in_mid_turn():
    table = Table(4, unlocked=True).deal(QUARTERS).to_attack(2).to_attack(1).conquer(1, "t4", "t5")
    assert (table.you(2)["phase"], table.you(2)["actions"]) == (None, [])
    assert table.do(1, Deploy({"t5": 5})).column("turn") == ["open", "done", "pending", "pending"]


def test_a_view_says_which_vote_would_be_the_last():
    table = Table(3).do(1, Vote("draw"))
    assert table.you(2)["deciding_votes"] == []
    table.do(3, Vote("draw"))
    assert [table.you(seat)["deciding_votes"] for seat in (1, 2, 3)] == [[], [None], []]
    assert table.do(2, Vote("draw")).you(2)["deciding_votes"] == []
