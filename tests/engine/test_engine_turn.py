import pytest

from hegemon.commands import (
    Attack,
    Begin,
    Deploy,
    EndAttack,
    EndTurn,
    Forfeit,
    Fortify,
    Occupy,
    Recruit,
)
from tests.engine.table import CLASSIC, Table, refused

HALVES = "1111 1122 2222"


@pytest.mark.parametrize(("held", "income"), [(1, 3), (11, 3), (12, 4), (14, 4), (15, 5), (21, 7)])
def test_income_is_a_third_and_at_least_three(held, income):
    table = Table(board=CLASSIC).deal("12" * held + "22" * (21 - held))
    assert table.do(1, Begin()).you(1)["to_deploy"] == income


@pytest.mark.parametrize(
    ("continent", "bonus", "income"),
    [
        ("north-america", 5, 8),
        ("south-america", 2, 5),
        ("africa", 3, 6),
        ("europe", 5, 8),
        ("asia", 7, 11),
        ("australia", 2, 5),
    ],
)
def test_a_whole_continent_pays_its_bonus(continent, bonus, income):
    lands = CLASSIC.territories
    owners = ["1" if CLASSIC.continents[land.continent].id == continent else "2" for land in lands]
    award = Table(board=CLASSIC).deal("".join(owners)).do(1, Begin()).event("income")
    assert (award["continents"], award["armies"]) == ({continent: bonus}, income)


def test_a_continent_counts_for_a_player_and_not_a_team():
    table = Table(4, team_size=2).deal("1122 3333 4444")
    assert [player["income"] for player in table.view(1)["players"]] == [3, 3, 5, 5]


def test_capitals_gain_an_army_on_begin():
    assert Table().deal(HALVES).do(1, Begin()).armies("t0") == 3
    table = Table(capital_bonus=True).deal(HALVES).garrison(t4=99_999).do(1, Begin())
    assert table.armies("t0", "t1", "t4", "t8") == [4, 3, 99_999, 3]


def test_the_order_of_a_begin():
    table = Table(revolution=True, cards="type1", capital_bonus=True).deal("1111 1111 1222")
    table.to_attack(1).conquer(1, "t8", "t9").do(1, EndTurn()).expire(2).rig(
        turns_since_revolution=19
    ).do(1, Begin())
    order = ["turn_began", "revolution", "card_drawn", "capitals", "income", "bank_paid"]
    assert table.kinds() == order


def test_deploying_goes_in_steps_onto_the_teams_land():
    table = Table(4, team_size=2).deal("1122 3333 4444").do(1, Begin(), Deploy({"t2": 1}))
    assert (table.you(1)["phase"], table.you(1)["to_deploy"]) == ("deploy", 2)
    for command, code in [
        (Deploy({"t0": 3}), "not_enough_armies"),
        (Deploy({"t0": 10**30}), "not_enough_armies"),
        (Deploy({"t4": 1}), "not_your_territory"),
        (Deploy({"atlantis": 1}), "unknown_territory"),
        (Deploy({"t0": 3, "t1": -1}), "invalid_value"),
        (Deploy({"t0": 0}), "invalid_value"),
        (Deploy({}), "invalid_value"),
        (EndTurn(), "wrong_phase"),
        (Begin(), "wrong_phase"),
    ]:
        with refused(code):
            table.do(1, command)
    table.do(1, Deploy({"t0": 1, "t1": 1}))
    assert table.armies("t0", "t1", "t2") == [4, 4, 4]
    assert table.you(1)["actions"] == [
        "attack",
        "end-attack",
        "end-turn",
        "leave",
        "vote",
        "forfeit",
    ]


def test_armies_that_fit_nowhere_stay_in_the_bank():
    table = Table().deal("1222 2222 2222", t0=99_998).do(1, Begin())
    with refused("army_limit"):
        table.do(1, Deploy({"t0": 2}))
    table.do(1, Deploy({"t0": 1}))
    assert (table.armies("t0"), table.you(1)["bank"], table.you(1)["phase"]) == (
        99_999,
        2,
        "attack",
    )


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Attack("t6", "t5"), "not_your_territory"),
        (Attack("t0", "t1"), "not_an_enemy"),
        (Attack("t0", "t7"), "no_border"),
        (Attack("t5", "t6"), "not_enough_armies"),
        (Attack("t0", "t6", massive=True, reserve=3), "not_enough_armies"),
        (Attack("t0", "t6", massive=True, reserve=0), "invalid_value"),
        (Fortify("t0", "t1", 1), "wrong_phase"),
    ],
)
def test_an_attack_is_refused(command, code):
    with refused(code):
        Table().deal(HALVES).to_attack(1, t5=1).do(1, command)


def test_a_one_way_border_runs_one_way():
    assert Table().deal(HALVES).to_attack(1).you(1)["attacks"] == {
        "t0": ["t11", "t6"],
        "t5": ["t6"],
    }
    assert Table().deal(HALVES).to_attack(2).you(2)["attacks"] == {"t6": ["t5"], "t11": ["t0"]}


def test_a_conquest_moves_one_army_and_asks_about_the_rest():
    table = Table().deal(HALVES).to_attack(1).conquer(1, "t5", "t6", move_all=None).garrison(t5=10)
    assert table.view(2)["territories"]["t6"] == {"owner": 1, "armies": 1, "characters": []}
    assert table.you(1)["occupy"] == {"from": "t5", "to": "t6", "max": 9, "characters": []}
    for command, code in [(Occupy(10), "not_enough_armies"), (Occupy(-1), "invalid_value")]:
        with refused(code):
            table.do(1, command)
    table.do(1, Occupy(4))
    assert (table.armies("t5", "t6"), table.you(1)["phase"]) == ([6, 5], "attack")


def test_there_is_no_occupy_step_when_nothing_could_follow():
    tables = [Table(seed=seed).deal(HALVES).to_attack(1, t5=2, t6=1) for seed in range(8)]
    assert {table.do(1, Attack("t5", "t6")).you(1)["phase"] for table in tables} == {"attack"}
    assert {table.game.owners[6] for table in tables} == {1, 2}


def test_move_all_sticks_until_changed_or_the_attack_phase_ends():
    table = Table().deal(HALVES).to_attack(1).conquer(1, "t5", "t6", True)
    table.conquer(1, "t6", "t7", None)
    assert (table.armies("t5", "t6"), table.you(1)["move_all"]) == ([1, 1], True)
    assert table.conquer(1, "t7", "t8", False).you(1)["phase"] == "occupy"
    table.do(1, Occupy(0)).conquer(1, "t8", "t9", True).do(1, EndAttack())
    assert table.you(1)["move_all"] is False


@pytest.mark.parametrize(("source", "target"), [("t7", "t6"), ("t4", "t5")])
def test_an_occupy_step_is_dropped_when_either_territory_is_lost(source, target):
    table = Table(unlocked=True).deal("1111 2122 2222").to_attack(1).to_attack(2)
    table.conquer(1, "t5", "t6", move_all=False).conquer(2, source, target)
    assert (table.you(1)["phase"], table.you(1)["occupy"]) == ("attack", None)


def test_an_elimination_without_cards_gives_five_armies_at_once():
    table = Table(3).deal("1111 1123 3333").to_attack(1).conquer(1, "t5", "t6", move_all=False)
    assert table.column("status") == ["playing", "eliminated", "playing"]
    you = table.do(1, Occupy(1)).you(1)
    assert (you["phase"], you["to_deploy"]) == ("deploy", 5)
    assert table.do(1, Deploy({"t6": 5})).you(1)["phase"] == "attack"
    with refused("player_out"):
        table.do(2, Forfeit())


def test_one_fortify_move_across_a_border():
    table = Table(4, team_size=2).deal("1112 3333 4444").to_fortify(1, t0=99_999)
    for command, code in [
        (Fortify("t1", "t2", 3), "not_enough_armies"),
        (Fortify("t1", "t2", 0), "nothing_to_move"),
        (Fortify("t1", "t1", 1), "nothing_to_move"),
        (Fortify("t1", "t3", 1), "no_border"),
        (Fortify("t1", "t0", 1), "army_limit"),
        (Fortify("t0", "t11", 1), "not_your_territory"),
        (Fortify("t3", "t2", 1), "not_your_territory"),
        (Recruit("hero", "t0"), "character_not_allowed"),
    ]:
        with refused(code):
            table.do(1, command)
    assert table.do(1, Fortify("t2", "t3", 2)).armies("t2", "t3") == [1, 5]
    with refused("already_fortified"):
        table.do(1, Fortify("t1", "t2", 1))


def test_airlift_needs_no_border_and_unlimited_fortify_no_count():
    far, near = Fortify("t0", "t4", 1), Fortify("t0", "t1", 1)
    with refused("already_fortified"):
        Table(airlift=True).deal(HALVES).to_fortify(1).do(1, far, near)
    with refused("no_border"):
        Table(unlimited_fortify=True).deal(HALVES).to_fortify(1).do(1, near, near).do(
            1, Fortify("t1", "t4", 1)
        )
    table = Table(airlift=True, unlimited_fortify=True).deal(HALVES).to_fortify(1).do(1, far, far)
    assert table.armies("t0", "t4") == [1, 5]


def test_the_chance_of_revolution_climbs_by_five_and_falls_back():
    table = Table(revolution=True)
    chances = [table.view(None)["revolution_chance"]]
    while not any(event.type == "revolution" for event in table.log):
        table.play_turn(len(chances) % 2 + 1)
        chances.append(table.view(None)["revolution_chance"])
    assert len(chances) > 2
    assert chances == [*[5, 10, 15, 20, 25, 30, 35, 40, 45, 50][: len(chances) - 1], 5]


@pytest.mark.parametrize(("turns", "least", "most"), [(0, 10, 32), (9, 175, 225), (19, 400, 400)])
def test_revolutions_come_as_often_as_stated(turns, least, most):
    tables = (
        Table(revolution=True, seed=seed).rig(turns_since_revolution=turns) for seed in range(400)
    )
    assert least <= sum("revolution" in table.do(1, Begin()).kinds() for table in tables) <= most


def test_a_revolution_takes_from_a_living_leader_and_gives_to_the_living():
    moves = set()
    for seed in range(30):
        table = Table(4, revolution=True, seed=seed).deal("1112 2234 4444").do(4, Forfeit())
        facts = table.rig(turns_since_revolution=19).do(3, Begin()).event("revolution")
        assert table.view(1)["territories"][facts["territory"]]["owner"] == facts["owner"]
        assert table.armies(facts["territory"]) == facts["armies"] == 3
        moves.add((facts["victim"], facts["owner"]))
    assert moves == {(1, 2), (1, 3), (2, 1), (2, 3)}


def test_a_revolution_never_takes_a_last_territory():
    table = (
        Table(3, revolution=True)
        .deal("1233 3333 3333")
        .do(3, Forfeit())
        .rig(turns_since_revolution=19)
    )
    assert table.do(1, Begin()).game.owners[:2] == (1, 2)
    assert table.view(1)["revolution_chance"] == 5
