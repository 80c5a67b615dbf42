"""Simultaneous turns, on the ring t0 to t11."""

import json
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from pydantic import ValidationError

import hegemon
from hegemon import Options
from hegemon.commands import (
    Allocate,
    Begin,
    Enter,
    Forfeit,
    MoveOrder,
    Orders,
    Recruit,
    Trade,
    Vote,
)
from hegemon.orders import limits
from hegemon.orders.resolution import order_of_play
from hegemon.state import Phase
from tests.engine import playout
from tests.engine.random_orders import random_orders
from tests.engine.table import HOUR, Table, instant, refused, seed_of

HALVES = "111111 222222"
THIRDS = "1111 2222 3333"


def table_of(owners=HALVES, **options):
    """Each seat has 3 armies to place, whatever it was first dealt."""
    seats = int(max(owners))
    table = Table(seats, turns="simultaneous", **options).deal(owners)
    return table.rig(players=tuple(p._replace(to_deploy=3) for p in table.game.players))


def attacks(*routes, **more):
    return Orders(attacks=[MoveOrder(*route) for route in routes], **more)


def facts_of(table, kind, *names):
    found = [event.facts for event in table.events if event.type == kind]
    return [tuple(facts[name] for name in names) for facts in found]


def test_all_are_paid_as_the_round_starts_and_nobody_has_a_lock():
    table = Table(3, turns="simultaneous")
    assert [seat for (seat,) in sorted(facts_of(table, "income", "seat"))] == [1, 2, 3]
    you = table.you(2)
    assert you["to_deploy"] == you["income"]["total"]
    assert (you["phase"], you["actions"]) == ("orders", ["orders", "vote", "forfeit"])
    assert you["lock_terms"] is None
    with refused("wrong_phase"):
        table.do(1, Begin())
    with refused("no_locks"):
        table.do(1, Enter())
    with refused("wrong_phase"):
        Table().do(1, Orders())
    assert hegemon.game_format(table.game) == 2


def test_a_turn_delay_is_refused_by_name():
    with pytest.raises(ValidationError, match=r"turn_delay_hours cannot .* simultaneous"):
        Options(turns="simultaneous", turn_delay_hours=1)


def test_orders_can_be_replaced_until_the_last_player_gives_theirs():
    table = table_of().do(1, Orders(placements={"t0": 3}), Orders(placements={"t1": 3}))
    assert table.you(1)["orders"]["placements"] == {"t1": 3}
    assert table.view(1)["next"]["seats"] == [2]
    assert table.armies("t0", "t1") == [3, 3]
    table.do(2, Orders(placements={"t6": 1}))
    assert table.armies("t0", "t1") == [3, 6]
    assert table.armies("t6", "t7", "t8") == [5, 4, 3]  # the 2 that were not placed are spread
    assert (table.game.round, table.you(1)["orders"]) == (2, None)


def test_what_the_orders_are_changes_nothing_that_the_others_get():
    def seen(orders):
        table = table_of(THIRDS).do(1, orders)
        return [(table.view(viewer), table.shown(viewer)) for viewer in (2, 3, None)]

    assert seen(Orders()) == seen(attacks(("t3", "t4"), placements={"t3": 3}))


def test_placements_come_first_then_attacks_in_turn_then_fortify_moves():
    table = table_of().garrison(t5=90, t11=90)
    moves = [MoveOrder("t1", "t2")]
    table.do(1, attacks(("t5", "t6"), ("t6", "t7"), ("t7", "t8"), fortifies=moves))
    table.do(2, attacks(("t11", "t0")))
    first, second = table.event("orders_opened")["seats"]
    told = [kind for kind in table.kinds() if kind in ("deployed", "battle", "fortified")]
    assert told == ["deployed"] * 2 + ["battle"] * 4 + ["fortified"]
    assert facts_of(table, "battle", "seat") == [(first,), (second,), (1,), (1,)]
    assert table.game.owners == (2, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2)
    assert table.armies("t5", "t6", "t7", "t1") == [1, 1, 1, 1]


def test_only_the_armies_that_are_sent_fight_and_move_in():
    table = table_of().garrison(t5=50, t6=1, t0=50, t11=900)
    table.do(1, attacks(("t5", "t6", 20), ("t0", "t11", 1), placements={"t1": 3}))
    table.do(2, Orders(placements={"t8": 3}))
    won, lost = (event.facts for event in table.events if event.type == "battle")
    assert table.armies("t5", "t6") == [30, 20 - won["attacker_losses"]]
    assert {len(ours) for ours, _ in lost["rolls"]} == {1}
    assert table.armies("t0") == 49


def test_an_impossible_order_is_skipped_and_its_author_is_told_why():
    table = table_of().garrison(t5=2, t6=900, t0=90, t11=1)
    routes = ("t5", "t6"), ("t6", "t7"), ("t5", "t6"), ("t0", "t11", 50), ("t0", "t11")
    table.do(1, attacks(*routes, fortifies=[MoveOrder("t0", "t6")], placements={"t1": 3}))
    table.do(2, Orders())
    assert [(e["order"], e["index"], e["reason"]) for e in table.shown(1, "order_skipped")] == [
        ("attack", 1, "not_your_territory"),
        ("attack", 2, "not_enough_armies"),
        ("attack", 4, "not_an_enemy"),
        ("fortify", 0, "not_your_territory"),
    ]
    assert table.shown(2, "order_skipped") == []


@pytest.mark.parametrize(
    ("orders", "code"),
    [
        (Orders(placements={"t0": 4}), "not_enough_armies"),
        (Orders(placements={"t6": 1}), "not_your_territory"),
        (Orders(placements={"t0": -1}), "invalid_value"),
        (attacks(("t6", "t7"), ("t5", "t6")), "not_your_territory"),
        (attacks(("t5", "t4")), "not_an_enemy"),
        (attacks(("t5", "t7")), "no_border"),
        (attacks(("t5", "nowhere")), "unknown_territory"),
        (attacks(("t5", "t6", 0)), "invalid_value"),
        (attacks(("t5", "t6", 1, ["hero"])), "character_not_there"),
        (attacks(*[("t5", "t6")] * 91), "too_many_orders"),
        (Orders(fortifies=[MoveOrder("t1", "t2")] * 2), "too_many_orders"),
        (Orders(fortifies=[MoveOrder("t5", "t6")]), "not_your_territory"),
        (Orders(fortifies=[MoveOrder("t1", "t3")]), "no_border"),
        (Orders(trades=[Trade([0, 1, 2])]), "no_cards"),
        (Orders(recruits=[Recruit("hero", "t0")]), "character_not_allowed"),
    ],
)
def test_orders_that_could_never_be_carried_out_are_refused(orders, code):
    with refused(code):
        table_of().do(1, orders)


def test_the_deadline_resolves_the_round_and_a_missed_one_banks_up_to_the_limit():
    table = Table(turns="simultaneous", bank_limit=2)
    income = table.you(2)["to_deploy"]
    for saved in (1, 2, 2):
        table.do(1, Orders()).expire()
        assert facts_of(table, "orders_opened", "seats") == [([1],)]
        assert table.you(2)["to_deploy"] == (saved + 1) * income
    assert table.column("missed") == [0, 3]
    assert table.do(2, Orders()).column("missed") == [0, 0]


def test_no_round_is_too_short_to_play():
    table = Table(turns="simultaneous")
    assert table.game.deadline == instant("2027-01-06T00:00:00Z")
    table.do(1, Orders()).wait(18 * HOUR - 60).do(2, Orders())
    assert table.game.deadline == instant("2027-01-07T00:00:00Z")


def test_rising_sets_are_worth_the_same_to_all_who_trade_in_one_round():
    table = table_of(cards="progressive").hand(1, 6, 7, 8, 9, 10, 11).hand(2, 0, 1, 2)
    assert table.you(1)["ordering"]["set_values"] == [4, 6]
    with refused("must_trade"):
        table.do(1, Orders())
    with refused("card_not_held"):
        table.do(1, Orders([Trade([6, 7, 8])] * 2))
    table.do(1, Orders([Trade([6, 7, 8]), Trade([9, 10, 11])], {"t0": 13}))
    table.do(2, Orders([Trade([0, 1, 2])], {"t6": 7}))
    assert table.armies("t0", "t6") == [16, 10]
    assert table.view(1)["deck"]["next_value"] == 10


def test_what_a_set_of_random_value_brings_beyond_3_joins_the_largest_placement():
    table = table_of(cards="type4", seed=1).hand(1, 6, 7, 8)
    with refused("not_enough_armies"):
        table.do(1, Orders([Trade([6, 7, 8])], {"t0": 7}))
    table.do(1, Orders([Trade([6, 7, 8])], {"t0": 2, "t1": 4})).do(2, Orders())
    assert table.event("traded")["value"] > 3
    assert table.armies("t0", "t1") == [5, 4 + table.event("traded")["value"]]


def test_characters_march_with_an_order_and_are_recruited_last():
    table = table_of(characters=["wings", "hero"]).post("wings", 1, "t2").garrison(t2=90)
    flights = ("t2", "t8", None, ["wings"]), ("t8", "t10")
    table.do(1, attacks(*flights, recruits=[Recruit("hero", "t10")])).do(2, Orders())
    assert table.game.characters == (("hero", 1, 10), ("wings", 1, 8))


def test_an_elimination_pays_next_round_and_can_carry_a_vote():
    def play(*before):
        table = table_of("11111 2 333333").garrison(t4=90)
        table.do(1, attacks(("t4", "t5"))).do(3, Orders())
        for seat in before:
            table.do(seat, Vote("draw"))
        return table.do(2, Orders())

    you = play().you(1)
    assert you["to_deploy"] == you["income"]["total"] + 5
    assert play(1, 3).event("game_over")["reason"] == "draw"


def test_a_forfeit_takes_its_orders_along_and_nobody_waits_for_it():
    table = table_of("111 222 333 444", team_size=2)
    table.do(1, Orders(placements={"t3": 3})).do(2, attacks(("t5", "t6")), Forfeit())
    table.do(3, Orders()).do(4, Forfeit())
    assert "battle" not in table.kinds()
    assert facts_of(table, "order_skipped", "order", "to") == [("placement", "t3")]
    assert table.armies("t0", "t1", "t2", "t3") == [4, 4, 4, 3]


def test_fog_follows_each_conquest_of_the_round():
    table = table_of(THIRDS, fog=True).garrison(t3=90)
    table.do(1, attacks(("t3", "t4"), ("t4", "t5"), ("t5", "t6"), ("t6", "t7")))
    table.do(2, Orders()).do(3, Orders())
    assert [(e["from"], e["to"]) for e in table.shown(3, "battle")] == [(None, "t7")]
    assert [(e["from"], e["to"]) for e in table.shown(1, "battle")][-1] == ("t6", "t7")
    assert table.shown(None, "battle") == []


def test_orders_follow_a_blind_allocation():
    table = Table(turns="simultaneous", masa=True)
    with refused("still_allocating"):
        table.do(1, Orders())
    for seat in (1, 2):
        table.do(seat, Allocate({table.you(seat)["deploy_targets"][0]: 12}))
    table.take(hegemon.open_board(table.game, table.now))
    assert table.column("phase") == [Phase.ORDERS] * 2


def test_a_player_whose_rolls_are_used_up_attacks_no_more(monkeypatch):
    monkeypatch.setattr(limits, "ROLLS_PER_PLAYER", 1)
    table = table_of().do(1, attacks(("t5", "t6"), ("t0", "t11"))).do(2, Orders())
    assert facts_of(table, "order_skipped", "index", "reason") == [(1, "too_many_orders")]


def test_every_order_of_play_is_as_likely_as_any_other():
    drawn = Counter(tuple(order_of_play(seed_of(n // 20), n % 20, 3)) for n in range(6000))
    assert set(drawn) == set(permutations((1, 2, 3)))
    assert sum((count - 1000) ** 2 / 1000 for count in drawn.values()) < 15.1  # chi-square, 1%


def _rounds_about_to_be_written(games):
    number = 0
    while games:
        number += 1
        steps = playout.play(Random(number), patience=60)
        first = next(steps)
        if first.after.options.turns == "simultaneous":
            games -= 1
            yield from (
                (step.after, step.now)
                for step in steps
                if step.after.round > step.before.round and not step.after.over
            )


def _outcome(rng, game, now, orders):
    """The orders come in any order, at any time, and some in place of others."""
    round, log = game.round, []
    for seat in rng.sample(list(orders), len(orders)):
        is_last = sum(not player.plan for player in game.living) == 1
        second_thoughts = [] if is_last else [random_orders(rng, game, seat)] * rng.randrange(2)
        for command in (*second_thoughts, orders[seat]):
            now = rng.randint(now, hegemon.due_at(game) - 1)
            game, log = hegemon.apply(game, seat, command, now, stand_in=game.player(seat).stand_in)
    if game.round == round and not game.over:
        game, log = hegemon.advance(game, game.deadline + rng.randrange(HOUR))
    told = [event[2:] for event in log if event.type != "orders_given"]
    players = tuple(player._replace(handed_over=0) for player in game.players)  # a version too
    timeless = replace(game, version=0, moved_at=0, round_at=0, deadline=0, players=players)
    return json.dumps([hegemon.dump_game(timeless), told])


def test_the_result_depends_on_the_seed_and_the_orders_alone():
    rng, compared = Random(0), 0
    for game, now in _rounds_about_to_be_written(25):
        if hegemon.due_at(game) == game.deadline:
            awake = [player.seat for player in game.living if rng.random() < 0.9]
            orders = {seat: random_orders(rng, game, seat) for seat in awake}
            assert len({_outcome(rng, game, now, orders) for _ in range(3)}) == 1
            compared += 1
    assert compared > 100
