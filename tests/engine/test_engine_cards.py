"""On the ring, card n pictures tn and has suit n mod 3. Classic decks add the wilds 12 and 13."""

from collections import Counter

import pytest

from hegemon.commands import Begin, Deploy, EndTurn, Forfeit, Occupy, Trade
from tests.engine.table import CLASSIC, Table, refused

HALVES = "1111 1122 2222"


def begun(cards, *hand, **options):
    return Table(cards=cards, **options).deal(HALVES).hand(1, *hand).do(1, Begin())


def worth(table, *three):
    return table.hand(1, *three).do(1, Trade(three)).event("traded")["value"]


def hand_of(table, seat):
    return [card["id"] for card in table.you(seat)["hand"]]


@pytest.mark.parametrize(
    ("cards", "suits"),
    [
        ("type1", {"green": 14, "red": 14, "blue": 14}),
        ("fixed", {"infantry": 14, "cavalry": 14, "artillery": 14, "wild": 2}),
    ],
)
def test_the_deck(cards, suits):
    deck = Table(board=CLASSIC, cards=cards).do(1, Forfeit()).view(None)["deck"]["order"]
    assert Counter(card["suit"] for card in deck) == suits
    assert {card["territory"] for card in deck if card["suit"] != "wild"} == set(CLASSIC.index)
    assert not any(card["territory"] for card in deck if card["suit"] == "wild")


@pytest.mark.parametrize(
    ("cards", "values"),
    [
        ("type1", [3, 5, 7, 9, 12, 15, 20, 25, 30, 35]),
        ("type2", [2, 4, 6, 8, 10, 12]),
        ("progressive", [4, 6, 8, 10, 12, 15, 20, 25, 30, 35]),
    ],
)
def test_rising_values_count_the_sets_of_all_players(cards, values):
    table = begun(cards, unlocked=True).do(2, Begin())
    for turn, value in enumerate(values):
        seat = turn % 2 + 1
        assert table.view(None)["deck"]["next_value"] == value
        before = table.you(seat)["to_deploy"]
        table.hand(seat, 0, 1, 2).do(seat, Trade([0, 1, 2]))
        assert table.you(seat)["to_deploy"] == before + value


@pytest.mark.parametrize("cards", ["type3", "fixed"])
def test_values_by_suit(cards):
    table = begun(cards)
    sets = [(0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 1, 2)]
    assert [worth(table, *three) for three in sets] == [4, 6, 8, 10]


def test_a_wild_stands_for_the_suit_that_pays_most():
    table = begun("fixed")
    sets = [(0, 3, 12), (1, 4, 12), (2, 5, 12), (0, 1, 12), (0, 12, 13)]
    assert [worth(table, *three) for three in sets] == [4, 6, 8, 10, 10]


def test_random_values_run_from_three_to_ten_and_are_not_told_before():
    table = begun("type4", 0, 1, 2)
    assert table.you(1)["sets"][0]["value"] is table.view(1)["deck"]["next_value"] is None
    assert {worth(table, 0, 1, 2) for _ in range(80)} == {3, 4, 5, 6, 7, 8, 9, 10}


@pytest.mark.parametrize(
    ("trade", "code"),
    [
        (Trade([0, 1, 3]), "not_a_set"),
        (Trade([0, 1, 5]), "card_not_held"),
        (Trade([0, 1, -12]), "card_not_held"),
        (Trade([0, 0, 0]), "invalid_value"),
        (Trade([0, 1, 8, 8]), "invalid_value"),
        (Trade([0, 1, 8], bonus_territory="t8"), "wrong_bonus_territory"),
        (Trade([0, 1, 8], bonus_territory="t3"), "wrong_bonus_territory"),
        (Trade([0, 1, 8], effect="destruction"), "wrong_effect"),
    ],
)
def test_a_trade_is_refused(trade, code):
    with refused(code):
        begun("fixed", 0, 1, 3, 8).do(1, trade)


def test_there_is_no_trade_without_cards_or_after_deploying():
    with refused("no_cards"):
        begun("none", card_effect="confusion").do(1, Trade([0, 1, 2]))
    with refused("trading_closed"):
        begun("fixed", 0, 1, 2).do(1, Deploy({"t0": 1}), Trade([0, 1, 2]))


@pytest.mark.parametrize("cards", ["type1", "fixed"])
def test_five_cards_must_be_traded_down_and_four_need_not(cards):
    assert begun(cards, 0, 1, 2, 3).you(1)["actions"][:2] == ["trade", "deploy"]
    table = begun(cards, 0, 1, 2, 3, 4)
    with refused("must_trade"):
        table.do(1, Deploy({"t0": 1}))
    table.do(1, Trade([0, 1, 2]), Deploy({"t0": 1}))


@pytest.mark.parametrize(
    ("cards", "choice", "armies"),
    [("type1", None, [5, 5, 3]), ("fixed", None, [3, 5, 3]), ("fixed", "t0", [5, 3, 3])],
)
def test_two_extra_armies_on_pictured_territories(cards, choice, armies):
    table = begun(cards, 0, 1, 8).do(1, Trade([8, 1, 0], choice))
    assert table.armies("t0", "t1", "t8") == armies


@pytest.mark.parametrize(
    ("option", "choice", "armies"),
    [
        ("destruction", None, [3, 3, 1]),
        ("reproduction", None, [22, 99_999, 14]),
        ("confusion", "destruction", [3, 3, 1]),
        ("confusion", "reproduction", [22, 99_999, 14]),
    ],
)
def test_an_effect_acts_on_all_pictured_before_the_extra_armies(option, choice, armies):
    table = begun("type1", 0, 1, 8, card_effect=option).garrison(t0=10, t1=60_000, t8=7)
    assert table.do(1, Trade([0, 1, 8], effect=choice)).armies("t0", "t1", "t8") == armies


def test_confusion_needs_a_choice():
    with refused("wrong_effect"):
        begun("type1", 0, 1, 2, card_effect="confusion").do(1, Trade([0, 1, 2]))


@pytest.mark.parametrize(("cards", "at_the_end"), [("type1", 0), ("progressive", 1)])
def test_a_turn_with_conquests_earns_one_card(cards, at_the_end):
    table = Table(cards=cards).deal(HALVES).to_attack(1)
    table.conquer(1, "t5", "t6").conquer(1, "t6", "t7").do(1, EndTurn())
    assert len(hand_of(table, 1)) == at_the_end
    table.play_turn(2, 1, 2, 1)
    assert [player["cards"] for player in table.view(2)["players"]] == [1, 0]


def test_traded_cards_come_last_and_an_empty_deck_gives_nothing():
    table = Table(cards="fixed").deal("1222 2222 2222").hand(2, *range(4, 14)).hand(1, 0, 1, 2)
    table.do(1, Begin(), Trade([0, 1, 2]), Deploy({"t0": 13}))
    drawn = []
    for place in range(5):
        table.conquer(1, f"t{place}", f"t{place + 1}").do(1, EndTurn())
        drawn += [event.facts["card"] for event in table.events if event.type == "card_drawn"]
        table.expire().to_attack(1)
    assert (drawn[0], sorted(drawn[1:]), table.view(1)["deck"]["size"]) == (3, [0, 1, 2], 0)


def test_the_order_shown_at_the_end_is_the_order_of_drawing():
    table = Table(cards="fixed").deal(HALVES).to_attack(1).conquer(1, "t5", "t6")
    game = table.game
    top = table.do(2, Forfeit()).view(1)["deck"]["order"][0]
    table.game = game
    assert table.do(1, EndTurn()).you(1)["hand"] == [top]


@pytest.mark.parametrize(
    ("cards", "total", "trades"),
    [
        *[("type1", total, trades) for total, trades in [(4, 0), (5, 1), (7, 1), (8, 2)]],
        *[("fixed", total, trades) for total, trades in [(5, 0), (6, 1), (7, 1), (8, 2)]],
    ],
)
def test_the_trade_that_an_elimination_forces(cards, total, trades):
    table = Table(3, cards=cards).deal("1111 1123 3333").hand(1, 0, 1, 2).hand(2, *range(3, total))
    table.to_attack(1).conquer(1, "t5", "t6", move_all=False)
    assert hand_of(table, 1) == list(range(total))
    with refused("wrong_phase"):
        table.do(1, Trade([0, 1, 2]))
    table.do(1, Occupy(0))
    for number in range(trades):
        with refused("must_trade"):
            table.do(1, Deploy({"t0": 1}))
        table.do(1, Trade([3 * number, 3 * number + 1, 3 * number + 2]))
    assert "trade" not in table.you(1)["actions"]
    if trades:
        table.do(1, Deploy({"t0": table.you(1)["to_deploy"]}))
    assert (table.you(1)["phase"], table.you(1)["to_deploy"]) == ("attack", 0)


def test_the_last_armies_of_one_who_forfeited_give_their_hand():
    table = Table(3, cards="type1").deal("1111 1123 3333").hand(2, 7, 8).do(2, Forfeit())
    table.to_attack(1).conquer(1, "t5", "t6")
    assert (hand_of(table, 1), table.game.player(2).status) == ([7, 8], "forfeited")


@pytest.mark.parametrize("effect", ["destruction", "reproduction"])
def test_a_view_foretells_a_trade_as_far_as_the_fog_lets_it(effect):
    table = begun("type1", 0, 3, 6, 8, card_effect="confusion", fog=True).garrison(t0=13, t6=60_000)
    you = table.you(1)
    foretold = you["armies_after_trade"][effect]
    assert set(foretold) == {"t0", "t3", "t6"}
    table.do(1, Trade([0, 3, 6], effect=effect))
    assert table.armies("t0", "t6") == [foretold["t0"] + you["card_bonus"], foretold["t6"]]
