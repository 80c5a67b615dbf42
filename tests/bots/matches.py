"""Simulated games for the tests here."""

import json
from itertools import islice

from hegemon import Options
from hegemon.bots.simulation import Match
from hegemon.export import export_pieces
from hegemon.luck import luck_in
from hegemon.maps import builtin_board


def match(levels="hard,easy", board="africa", seed=0, most_rounds=300, **options):
    board = builtin_board(board) if isinstance(board, str) else board
    return Match(levels.split(","), board, Options(**options), seed, most_rounds)


def first_position(series):
    return next(step.game for step in series.steps(0) if step.game.started)


def changed(game, **fields):
    return type(game)(**vars(game) | fields)


def first_steps(steps, count):
    return list(islice(steps, count))


def exported(steps):
    """The export, parsed, of a game whose last step ended it."""
    game = steps[-1].game
    log = [step.events for step in steps]
    return json.loads(b"".join(export_pieces(game, log, game.moved_at, luck_in(game, log))))
