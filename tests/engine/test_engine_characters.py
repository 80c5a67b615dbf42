import pytest

from hegemon.commands import Attack, Begin, Forfeit, Fortify, Occupy, Recruit
from tests.engine.table import Table, refused

ALL = ["hero", "flag", "wings", "captain"]


def duel(**options):
    return Table(characters=ALL, **options).deal("1111 1122 2222")


def teams():
    return Table(4, team_size=2, characters=ALL, unlimited_fortify=True).deal("1122 3333 4444")


def figures(table):
    return [(kind, seat, f"t{place}") for kind, seat, place in table.game.characters]


def test_four_of_five_armies_buy_one_of_each_kind():
    table = duel().to_fortify(1, t0=5, t1=4, t2=9).do(1, Recruit("hero", "t0"))
    assert table.view(2)["territories"]["t0"] == {
        "owner": 1,
        "armies": 1,
        "characters": [{"kind": "hero", "seat": 1}],
    }
    for command, code in [
        (Recruit("hero", "t2"), "character_exists"),
        (Recruit("flag", "t1"), "not_enough_armies"),
        (Recruit("flag", "t6"), "not_your_territory"),
        (Recruit("wizard", "t2"), "invalid_value"),
    ]:
        with refused(code):
            table.do(1, command)
    table.do(1, Fortify("t1", "t0", 1), Recruit("flag", "t2"), Recruit("wings", "t2"))
    assert table.armies("t2") == 1


@pytest.mark.parametrize(
    ("kinds", "faces"),
    [
        ([], {1, 2, 3, 4, 5, 6}),
        (["flag"], {2, 3, 4, 5, 6}),
        (["captain"], {1, 2, 3, 4, 5, 6, 7}),
        (["flag", "captain"], {2, 3, 4, 5, 6, 7}),
    ],
)
def test_the_faces_in_attack_and_in_defence(kinds, faces):
    table = duel().to_attack(1, t5=300, t6=300)
    for kind in kinds:
        table.post(kind, 1, "t5").post(kind, 2, "t6")
    rolls = table.do(1, Attack("t5", "t6", massive=True)).shown(1, "battle")[0]["rolls"]
    for side in ("attacker", "defender"):
        assert {die for roll in rolls for die in roll[side]} == faces


def test_a_hero_wins_ties_in_attack_and_rolls_three_dice_in_defence():
    table = duel(ties="equalizer").post("hero", 1, "t5").post("hero", 2, "t11")
    table.to_attack(1, t0=9, t5=9, t6=9, t11=9)
    for source, target, ties, dice in [("t5", "t6", "bloodlust", 2), ("t0", "t11", "equalizer", 3)]:
        battle = table.do(1, Attack(source, target)).event("battle")
        assert (battle["ties"], len(battle["rolls"][0][1])) == (ties, dice)
    combat = table.view(1)["combat"]
    assert (combat["usual"]["ties"], combat["special"]["t5"]["ties"]) == ("equalizer", "bloodlust")


def test_wings_need_no_border():
    table = duel().post("wings", 1, "t2").to_attack(1).conquer(1, "t2", "t9")
    assert figures(table) == [("wings", 1, "t9")]
    table = duel().post("wings", 1, "t2").to_fortify(1).do(1, Fortify("t2", "t5", 2))
    assert (table.armies("t5"), figures(table)) == (5, [("wings", 1, "t2")])


def test_the_owner_chooses_who_follows_a_conquest_and_the_defenders_die():
    table = duel().post("hero", 1, "t5").post("flag", 1, "t5").post("flag", 2, "t6")
    table.to_attack(1).conquer(1, "t5", "t6", move_all=False)
    with refused("character_not_there"):
        table.do(1, Occupy(0, ["wings"]))
    assert figures(table.do(1, Occupy(0, ["hero"]))) == [("flag", 1, "t5"), ("hero", 1, "t6")]


def test_move_all_leaves_a_teammates_character():
    table = teams().post("hero", 1, "t0").post("hero", 2, "t0").to_attack(1).conquer(1, "t0", "t11")
    assert figures(table) == [("hero", 1, "t11"), ("hero", 2, "t0")]


def test_a_character_visits_a_teammate_and_comes_back_alone():
    table = teams().post("hero", 1, "t1").to_fortify(1).do(1, Fortify("t1", "t2", 1, ["hero"]))
    with refused("not_your_territory"):
        table.do(1, Fortify("t2", "t1", 1, ["hero"]))
    assert figures(table.do(1, Fortify("t2", "t1", 0, ["hero"]))) == [("hero", 1, "t1")]


def test_characters_die_with_their_owner_or_their_host():
    table = teams().post("hero", 1, "t2").post("flag", 2, "t0").post("wings", 2, "t3")
    assert figures(table.do(1, Forfeit())) == [("wings", 2, "t3")]


def test_a_revolution_kills_the_characters_there():
    table = (
        Table(characters=ALL, revolution=True).deal("1111 1111 2222").rig(turns_since_revolution=19)
    )
    game = table.game
    territory = table.do(1, Begin()).event("revolution")["territory"]
    table.game = game
    assert figures(table.post("hero", 1, territory).do(1, Begin())) == []
