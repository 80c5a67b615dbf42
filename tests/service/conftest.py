from typing import NamedTuple

import pytest

from hegemon_service.platform import backoff
from tests.service.moves import sign_up
from tests.support.players import Player


class Duel(NamedTuple):
    ada: Player
    bo: Player
    game: str


@pytest.fixture
def duel(stack):
    """A classic game of two with the default options, just started."""
    ada, bo = sign_up(stack, 2)
    return Duel(ada, bo, stack.start_game(ada, bo))


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr(backoff, "pause", lambda seconds: None)
