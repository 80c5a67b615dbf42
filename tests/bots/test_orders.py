"""Computer players and `verify` in simultaneous games."""

import json
from random import Random

import pytest

from hegemon import apply, view
from hegemon.bots import LEVELS, wind_up
from hegemon.bots.hard.worth import Worth
from hegemon.verify import Mismatch, verify
from tests.bots.matches import changed, exported, first_position, match
from tests.bots.test_bounded_turns import ring
from tests.engine.table import RING

EVERYTHING = {
    "cards": "type4",
    "card_effect": "confusion",
    "characters": ["hero", "wings"],
    "fog": True,
    "masa": True,
    "revolution": True,
    "airlift": True,
    "unlimited_fortify": True,
    "fair_start": True,
}


def simultaneous(*arguments, **options):
    return match(*arguments, turns="simultaneous", **options)


@pytest.mark.parametrize(
    ("levels", "options"),
    [
        ("hard,easy", EVERYTHING),
        ("hard,easy,random,hard", {**EVERYTHING, "team_size": 2, "cards": "fixed"}),
        ("easy,easy,easy", {"cards": "progressive", "fortress": True}),
    ],
)
def test_a_game_is_played_to_its_end_and_verifies(levels, options):
    steps = list(simultaneous(levels, **options).steps(0))
    assert steps[-1].game.winners
    assert verify(json.dumps(exported(steps)).encode()).battles == steps[-1].game.battles


@pytest.mark.parametrize("level", LEVELS)
def test_a_board_at_the_army_limit_gets_legal_orders(level):
    series = simultaneous(f"{level},{level}", RING, most_rounds=1)
    full = changed(first_position(series), armies=(99_999,) * 11 + (99_998,))
    assert list(series.play_on(full, Random(0)))[-1].game.battles


@pytest.mark.parametrize(("reach", "bonus"), [(25, 5), (1, 99_999)])
def test_hard_weighs_a_bounded_number_of_positions(monkeypatch, reach, bonus):
    weighed, exposure = [], Worth.exposure
    monkeypatch.setattr(Worth, "exposure", lambda *given: weighed.append(1) or exposure(*given))
    options = {"airlift": True, "unlimited_fortify": True}
    steps = simultaneous("hard,hard", ring(reach, bonus), **options).steps(0)
    next(step for step in steps if step.mover)
    assert 100 < len(weighed) < 100_000


def test_winding_up_gives_orders_with_the_trades_that_are_owed():
    game = first_position(simultaneous(cards="type1", card_effect="confusion"))
    game = changed(game, cards=(1,) * 8 + (0,) * 12)
    orders = wind_up(view(game, 1, game.moved_at))
    assert len(apply(game, 1, orders, game.moved_at)[0].player(1).plan.trades) == 2


@pytest.mark.parametrize(
    ("forge", "fault"),
    [
        (lambda opened, battles: opened["seats"].reverse(), "order of play"),
        (lambda opened, battles: opened["seats"].pop(), "out of turn"),
        (lambda opened, battles: battles[0].update(attacker_armies=999), "attacker and armies"),
    ],
)
def test_verify_finds_a_forged_round(forge, fault):
    export = exported(list(simultaneous("easy,easy", RING).steps(0)))
    of_type = {
        kind: [event for event in export["events"] if event["type"] == kind]
        for kind in ("orders_opened", "battle")
    }
    forge(of_type["orders_opened"][0], of_type["battle"])
    with pytest.raises(Mismatch, match=fault):
        verify(json.dumps(export).encode())
