"""Random games under random options. `python -m tests.engine.soak` plays many more."""

import json
import subprocess
import sys
import zlib
from collections import Counter
from dataclasses import FrozenInstanceError
from random import Random
from string import ascii_letters, digits

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

import hegemon
from hegemon import EventView, GameEvent, GameSummary, GameView
from hegemon.events import EventType
from tests.engine import exactness, invariants, playout, secrecy, soak
from tests.engine.table import CLASSIC, Table

games = st.integers(0, 2**32).map(Random)


def quick(examples):
    return settings(derandomize=True, database=None, deadline=None, max_examples=examples)


def any_viewer(rng, game):
    return rng.choice([None, *(player.seat for player in game.players)])


@quick(25)
@given(games)
def test_every_step_keeps_the_invariants_and_survives_storing(rng):
    for step in playout.play(rng):
        invariants.check_step(step)
        invariants.check_storage(step)


@quick(30)
@given(games)
def test_a_view_offers_exactly_what_is_accepted(rng):
    for step in playout.play(rng):
        if rng.random() < 0.1:
            seats = [player.seat for player in step.after.players]
            seat = step.seat if step.seat in seats and rng.random() < 0.7 else rng.choice(seats)
            exactness.check_choices(step.after, seat, step.now + rng.choice([0, 0, 0, 400]))


@quick(30)
@given(games)
def test_what_a_viewer_may_not_know_changes_nothing_that_they_get(rng):
    for step in playout.play(rng):
        viewer = any_viewer(rng, step.after)
        if rng.random() < 0.3:
            secrecy.check_view(rng, step.after, viewer, step.now)
            secrecy.check_events(rng, step, viewer)
        if viewer and viewer == step.seat and rng.random() < 0.1:
            secrecy.check_refusals(rng, step.after, viewer, step.now)


@quick(5)
@given(st.integers(0, 2**32))
def test_the_same_seed_and_commands_give_the_same_game(number):
    assert list(playout.play(Random(number))) == list(playout.play(Random(number)))


def test_views_and_events_have_their_documented_shapes():
    shapes = TypeAdapter(tuple[GameView, GameSummary, list[EventView], list[GameEvent]])
    for number in range(10):
        rng = Random(number)
        for step in playout.play(rng):
            game, viewer = step.after, rng.choice([step.seat, None])
            if viewer and game.started:
                events = hegemon.visible_events(game, step.events, viewer)
                shown = (
                    hegemon.view(game, viewer, step.now),
                    hegemon.summary(game, viewer, 0),
                    events,
                    events,
                )
                assert shapes.validate_json(json.dumps(shown), strict=True) == shown


def test_the_soak_reaches_every_kind_of_event():
    seen = sum((soak.check_game(number) for number in range(50)), Counter())
    assert {kind for kind in EventType.__args__ if not seen[kind]} == {"created"}
    assert seen["event comparisons"] > 100


def test_a_game_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        Table().game.round = 9


def test_a_stored_game_is_small_however_long_it_has_run():
    rng = Random(0)
    table = Table(6, board=CLASSIC, cards="progressive")

    def text(length):
        return "".join(rng.choices(ascii_letters + digits, k=length))

    table.rig(
        version=10_000,
        round=400,
        battles=6000,
        trades=200,
        armies=tuple(rng.choice([1, 1, 2, 3, rng.randint(4, 99)]) for _ in range(42)),
        cards=tuple(rng.choice([0, 0, -1, rng.randint(1, 6)]) for _ in range(44)),
        players=tuple(
            player._replace(account=text(12), name=text(20), rating=rng.randint(900, 1500))
            for player in table.game.players
        ),
    )
    stored = json.dumps(hegemon.dump_game(table.game), separators=(",", ":"))
    assert len(zlib.compress(stored.encode())) <= 750


def test_importing_the_engine_loads_only_what_a_command_needs():
    script = "import hegemon, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "hegemon.engine" in loaded
    unwanted = ("hegemon.bots", "hegemon.odds", "hegemon.maps.reading", "tzdata", "boto")
    assert [name for name in loaded if name.startswith(unwanted)] == []
