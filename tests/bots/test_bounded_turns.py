"""A computer player's work is capped on uploaded maps, and unchanged on the built-in ones."""

import zlib
from itertools import groupby, islice
from random import Random

import pytest

from hegemon.bots.hard.worth import Worth
from hegemon.maps import Board, Continent, Territory
from tests.bots.matches import changed, match


def ring(reach, bonus=5):
    """500 territories, each bordering `reach` others on either side."""
    steps = [step for step in range(-reach, reach + 1) if step]
    lands = (
        Territory(f"t{at}", "T", at // 10, tuple((at + s) % 500 for s in steps), False, at, 0)
        for at in range(500)
    )
    groups = (
        Continent(f"c{at}", "C", bonus, tuple(range(at, at + 10))) for at in range(0, 500, 10)
    )
    return Board("ring", "Ring", tuple(lands), tuple(groups))


@pytest.mark.parametrize(
    ("board", "options", "fingerprint"),
    [
        ("africa", {}, 4254638628),
        ("classic", {"fog": True, "masa": True}, 4135957588),
        ("europe", {"unlimited_fortify": True}, 1128359464),
        ("world", {"airlift": True}, 1961089913),
    ],
)
def test_hard_is_a_fixed_yardstick_on_the_built_in_maps(board, options, fingerprint):
    found = 0
    for game, _, mover in match("hard,hard,hard", board, most_rounds=4, **options).steps(0):
        if mover:
            found = zlib.crc32(repr((list(game.owners), list(game.armies))).encode(), found)
    assert found == fingerprint


@pytest.mark.parametrize(("reach", "bonus"), [(25, 5), (1, 99_999)])
def test_no_move_weighs_more_than_a_fixed_number_of_positions(monkeypatch, reach, bonus):
    weighed, exposure = [0], Worth.exposure

    def counted(*arguments):
        weighed[-1] += 1
        return exposure(*arguments)

    monkeypatch.setattr(Worth, "exposure", counted)
    series = match("hard," * 4 + "hard", ring(reach, bonus), most_rounds=1, airlift=True)
    for _ in islice(series.steps(0), 150):
        weighed.append(0)
    assert 100 < max(weighed) < 15_000


def test_unlimited_fortify_comes_to_an_end_on_a_long_chain():
    series = match("easy,easy", ring(1), turns="sequential", unlimited_fortify=True)
    game = next(step.game for step in series.steps(0) if step.game.started)
    game = changed(game, owners=(1,) * 499 + (2,), armies=(2,) * 499 + (9999,))
    moves = [
        any(event.type == "fortified" for event in step.events)
        for step in islice(series.play_on(game, Random(0)), 130)
    ]
    assert 50 < max(len(list(run)) for fortified, run in groupby(moves) if fortified) < 100
