import json

import pytest
from pydantic import TypeAdapter

import hegemon
from hegemon import Event, EventView, GameEvent, GameSummary, GameView, Refusal
from hegemon.commands import Attack, Begin, Deploy, EndTurn, Forfeit, Fortify, Trade
from hegemon.events import EventType
from hegemon.sight.policy import POLICIES
from tests.engine.table import NAMES, Table, ring


def foggy(**options):
    return Table(4, fog=True, **options).deal("1112 2233 3444")


def in_sight(table, seat):
    return " ".join(table.view(seat)["territories"])


def known(event):
    return {fact for fact, value in event.items() if value is not None} - {"version", "at", "type"}


def test_fog_shows_own_land_and_its_neighbours_whichever_way_the_border_runs():
    assert in_sight(foggy(), 1) == "t0 t1 t2 t3 t6 t11"
    assert in_sight(foggy(), 3) == "t0 t5 t6 t7 t8 t9"
    assert in_sight(foggy(), None) == ""
    assert in_sight(foggy(team_size=2), 2) == "t0 t1 t2 t3 t4 t5 t6 t11"


def test_fog_hides_opponents_totals_income_and_bank():
    table = foggy(team_size=2).expire()
    for field, value in [("territories", 3), ("armies", 9), ("income", 3), ("bank", 3)]:
        assert [player[field] for player in table.view(1)["players"]] == [value, value, None, None]
    assert [event["seat"] for event in table.shown(1, "income")] == [1, 2]
    assert [event["seat"] for event in table.shown(None, "turn_missed")] == [1, 2, 3, 4]


def test_one_who_is_out_has_only_their_teams_view():
    table = foggy().do(1, Forfeit())
    assert (in_sight(table, 1), table.view(1)["players"][0]["armies"]) == ("", None)
    assert in_sight(foggy(team_size=2).do(1, Forfeit()), 1) == "t2 t3 t4 t5 t6"


def test_the_starting_position_cannot_be_had_from_the_log_or_from_a_past_version():
    table = Table(4, fog=True, paranoia="secret")
    first, seen = table.game, list(table.view(1)["territories"])
    assert len(seen) < 12
    table.play_turn(1, 2, 3, 4)
    (started,) = [e for e in hegemon.visible_events(table.game, table.log, 1) if "territories" in e]
    assert list(started["territories"]) == seen
    assert list(hegemon.view(first, 1, table.now)["territories"]) == seen
    assert len(hegemon.view(first, 1, table.now, reveal=True)["territories"]) == 12


def test_an_event_is_shown_by_who_could_see_it_then_and_not_now():
    table = foggy().do(2, Begin(), Deploy({"t3": 1, "t4": 2}))
    deployed = table.events
    table.do(2, EndTurn()).to_attack(1).conquer(1, "t2", "t3")
    assert "t4" in in_sight(table, 1)
    assert hegemon.visible_events(table.game, deployed, 1)[0]["placements"] == {"t3": 1}
    assert hegemon.visible_events(table.game, deployed, 4) == []


def test_a_battle_half_in_sight_shows_that_half():
    table = foggy().to_attack(1, t0=50, t6=50).do(1, Attack("t0", "t6"))
    assert known(table.shown(4)[0]) == {
        "number",
        "seat",
        "from",
        "attacker_armies",
        "attacker_losses",
    }
    assert known(table.shown(2)[0]) == {
        *("number", "to", "defender", "defender_armies"),
        *("defender_dice", "defender_losses", "conquered"),
    }
    assert table.shown(3) == table.shown(1)
    assert None not in table.shown(1)[0].values()
    assert table.shown(None) == []


def test_wings_strike_into_the_fog():
    table = foggy(characters=["wings"]).post("wings", 1, "t1").to_attack(1, t7=50)
    table.do(1, Attack("t1", "t7"))
    assert table.shown(1)[0]["defender_armies"] == 50
    struck = table.shown(3)[0]
    assert (struck["from"], struck["attacker_armies"], len(struck["rolls"])) == (None, None, 1)


def test_all_learn_of_a_trades_value_under_fog_but_not_of_its_cards():
    table = foggy(cards="type3", card_effect="reproduction").hand(1, 1, 4, 7)
    table.do(1, Begin(), Trade([1, 4, 7]))
    assert table.shown(1)[0]["changes"] == {"t1": 5}
    assert [card["id"] for card in table.shown(1)[0]["cards"]] == [1, 4, 7]
    for seat, changes in [(None, {}), (2, {"t4": 3})]:
        (trade,) = table.shown(seat)
        assert (trade["value"], trade["cards"], trade["changes"]) == (6, None, changes)


def test_all_learn_of_a_revolution_and_an_elimination_under_fog_and_no_more():
    table = foggy(revolution=True).rig(turns_since_revolution=19).do(1, Begin())
    assert known(table.shown(None, "revolution")[0]) == set()
    assert hegemon.notices(table.game, table.events) == [
        "Revolution! A territory has changed hands."
    ]
    table = foggy().deal("1112 3333 3444").to_attack(1).conquer(1, "t2", "t3")
    assert [(e["type"], e["seat"], e["by"]) for e in table.shown(4)] == [("eliminated", 2, None)]
    assert hegemon.notices(table.game, table.events) == ["bob was eliminated."]


@pytest.mark.parametrize(
    "command",
    [Attack("t1", "t8"), Attack("t8", "t1"), Fortify("t1", "t8", 1), Fortify("t8", "t1", 1)],
)
def test_a_refusal_tells_nothing_of_a_hidden_territory(command):
    refusals = set()
    for owners, armies in [("1112 2233 3444", 1), ("1112 2233 4444", 99_999)]:
        table = foggy().deal(owners, t8=armies)
        (table.to_attack if command.action == "attack" else table.to_fortify)(1)
        with pytest.raises(Refusal) as caught:
            table.do(1, command)
        refusals.add((caught.value.code, caught.value.detail))
    assert len(refusals) == 1


def everything_for(table, seat):
    game, now = table.game, table.now
    log = hegemon.visible_events(game, table.log, seat)
    shown = [table.view(seat), hegemon.summary(game, seat, now), log]
    return json.dumps([*shown, hegemon.notices(game, table.log)])


@pytest.mark.parametrize("seated", [2, 3])
def test_an_anonymous_game_names_nobody_else_until_it_is_over(seated):
    table = Table(3, seated=seated, anonymous=True, ratings=[1111, 2222, 3333])
    for seat in (1, None):
        assert not any(
            f"{secret}" in everything_for(table, seat) for secret in ("bob", "cyd", 2222)
        )
    assert table.view(1)["players"][0]["name"] == "ada"
    table.take(hegemon.end_game(table.game, table.now))
    assert [player["name"] for player in table.view(None)["players"]] == list(NAMES[:seated])
    assert "account" not in everything_for(table, 1)


def test_hands_deck_targets_and_seed_show_only_when_it_is_over():
    table = Table(3, cards="fixed", paranoia="secret").deal("1111 2222 3333")
    table.to_attack(1).conquer(1, "t3", "t4").do(1, EndTurn())
    assert table.shown(2, "card_drawn")[0]["card"] is None
    assert table.game.seed.hex() not in everything_for(table, 1) + repr(table.game)
    seen = table.view(2)
    assert [bool(player["target"]) for player in seen["players"]] == [False, True, False]
    assert (seen["players"][0]["cards"], seen["players"][0]["hand"]) == (1, None)
    assert seen["deck"]["order"] is None

    drawn, card = table.events, table.you(1)["hand"][0]
    seen = table.do(3, Forfeit()).view(None)
    assert all(player["target"] for player in seen["players"])
    assert (seen["players"][0]["hand"], len(seen["deck"]["order"])) == ([card], 13)
    assert hegemon.visible_events(table.game, drawn, None)[0]["card"] == card


def test_open_paranoia_shows_all_targets():
    assert all(player["target"] for player in Table(3, paranoia="open").view(None)["players"])


def test_what_has_no_policy_is_shown_to_nobody():
    assert set(POLICIES) == set(EventType.__args__)
    events = [Event(1, 0, "plot", {"seat": 1}), Event(1, 0, "left", {"seat": 1, "secret": 7})]
    assert hegemon.visible_events(Table().game, events, 1) == [
        {"version": 1, "at": "1970-01-01T00:00:00Z", "type": "left", "seat": 1}
    ]


def test_the_documented_shapes_name_every_field():
    facts = {fact for policy in POLICIES.values() for fact in policy.facts}
    assert set(TypeAdapter(EventView).json_schema()["properties"]) == facts | {
        "version",
        "at",
        "type",
    }
    for shape in (GameView, GameSummary):
        assert "fog" in TypeAdapter(shape).json_schema()["properties"]["options"]["properties"]


def test_the_schema_tags_events_and_names_times_and_actions():
    union = TypeAdapter(GameEvent).json_schema()
    assert set(union["discriminator"]["mapping"]) == set(EventType.__args__)
    passed = union["$defs"]["TurnPassedEvent"]
    assert set(passed["required"]) == {"version", "at", "type", "seat", "deadline"}
    assert passed["properties"]["deadline"]["format"] == "date-time"
    you = TypeAdapter(GameView).json_schema()["$defs"]["YouView"]
    assert "end-turn" in you["properties"]["actions"]["items"]["enum"]


def test_a_view_of_the_largest_map_stays_small():
    table = Table(board=ring(500), airlift=True, characters=["wings"])
    table.post("wings", 1, table.game.id_of(table.game.owners.index(1)))
    assert len(json.dumps(table.to_fortify(1).view(1))) < 50_000
