from collections import Counter
from statistics import fmean, pstdev

import pytest

from hegemon import Event, Terms, fight
from hegemon.dice import fight_and_tally
from hegemon.luck import Luck
from hegemon.verify.method import rolls_of
from tests.bots.matches import first_position, match

GAME = first_position(match())


def luck_after(**facts):
    usual = {"seat": 1, "defender": 2, "attacker_dice": [3, 6, 1], "defender_dice": [2, 6, 1]}
    luck = Luck(GAME)
    luck.count([Event(1, 0, "battle", usual | facts), Event(1, 0, "turn_ended", {"seat": 1})])
    return luck.view()["players"]


def luck_of_a_fight(number, attackers, defenders, ties):
    fought = fight(GAME.seed, number, attackers, defenders, Terms(ties=ties))
    armies = {"attacker_armies": attackers, "defender_armies": defenders}
    return luck_after(number=number, reserve=1, ties=ties, **armies, **fought._asdict())


def test_one_lucky_roll():
    """Of 7,776 rolls of three dice against two, 2,890 kill two, 2,611 one and 2,275 none."""
    roll = {"rolls": [[[6, 6, 1], [2, 1]]], "roll_count": 1}
    attacker, defender = luck_after(ties="defender", attacker_losses=0, defender_losses=2, **roll)
    assert attacker == {
        "seat": 1,
        "rolls": 1,
        "losses": 0,
        "expected_losses": 0.92,
        "kills": 2,
        "expected_kills": 1.08,
        "luck": 1.84,
        "deviations": 1.14,
    }
    assert (defender["losses"], defender["expected_losses"], defender["luck"]) == (2, 1.08, -1.84)


def test_rolls_that_are_not_listed_count_too():
    attacker, _ = luck_of_a_fight(1, 3000, 1000, "defender")
    assert attacker["rolls"] > 800
    assert attacker["expected_losses"] == pytest.approx(attacker["rolls"] * 0.9209, abs=2)
    fallen = attacker["losses"] + attacker["kills"]
    assert attacker["expected_losses"] + attacker["expected_kills"] == pytest.approx(fallen)


@pytest.mark.parametrize(("attackers", "defenders"), [(3000, 1000), (900, 1200), (700, 690)])
def test_the_tally_of_a_long_battle_is_that_of_the_published_method(attackers, defenders):
    fought, unlisted = fight_and_tally(GAME.seed, 1, attackers, defenders, Terms(), True, 1)
    rolls = list(rolls_of(GAME.seed, 1, attackers, defenders, Terms(), 1))[len(fought.rolls) :]
    thrown = Counter((len(roll.attack), len(roll.defence)) for roll in rolls)
    assert {(ours, theirs): times for ours, theirs, times in unlisted} == thrown
    # With the tally, luck needs neither the battle's number nor its armies.
    tallied = luck_after(ties="defender", unlisted=unlisted, **fought._asdict())
    assert tallied == luck_of_a_fight(1, attackers, defenders, "defender")


@pytest.mark.parametrize(
    ("attackers", "defenders", "ties", "battles"),
    [(4, 3, "defender", 2000), (6, 9, "equalizer", 1000), (220, 250, "defender", 100)],
)
def test_fair_dice_show_no_luck_on_average(attackers, defenders, ties, battles):
    """Although a battle stops when one side's luck has run out."""
    seen = [luck_of_a_fight(n, attackers, defenders, ties)[0] for n in range(battles)]
    luck = [player["luck"] for player in seen]
    assert abs(fmean(luck)) < 3 * pstdev(luck) / battles**0.5
    if attackers > 100:
        assert pstdev(player["deviations"] for player in seen) == pytest.approx(1, abs=0.2)
