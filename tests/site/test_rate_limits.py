"""Rate limits."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hegemon_service.common.rate_limits import Limit
from tests.service.moves import refused, sign_up, statuses
from tests.site.visits import key, say
from tests.support.players import PASSWORD, expect

SAMPLE_MAP = Path(__file__).parents[1] / "maps" / "samples" / "conquest.map"


def post(path, body=None):
    return lambda player: player.post(path, body)


USES = {
    Limit.SIGN_UP: post("/accounts", {"name": "ada", "password": PASSWORD}),
    Limit.SIGN_IN: post("/tokens", {"name": "ada", "password": "a guess"}),
    Limit.RESET: post("/password-resets", {"name": "nobody"}),
    Limit.RESET_MAIL: lambda player: player.post("/password-resets", {"name": player.name}),
    Limit.CREDENTIALS: lambda p: p.put("/me/password", {"password": "x", "new_password": "y" * 8}),
    Limit.REDEEM: post("/me/upgrade", {"code": "a guess"}),
    Limit.CREATE_GAME: post("/games", {"seats": 2}),
    Limit.UPLOAD_MAP: lambda player: player.post("/maps", content=SAMPLE_MAP.read_bytes()),
    Limit.POST: post("/chat", {"text": "hello"}),
    Limit.REPORT: post("/reports", {"player": "ada", "reason": "rude"}),
    Limit.PUSH_TICKET: post("/push-tickets"),
    Limit.WHOLE_LOG: lambda player: player.get("/games/unknown/timeline"),
}


@pytest.mark.parametrize("limit", USES, ids=lambda limit: limit.name)
def test_a_limit_stops_one_caller_until_its_window_ends(stack, monkeypatch, limit):
    ada, bo = sign_up(stack, 2)
    monkeypatch.setattr(limit, "most", 2)
    stack.advance(limit.seconds + 10, fire=False)
    use = USES[limit]
    assert 429 not in statuses([use(ada), use(ada), use(bo)])
    answer = use(ada)
    assert limit.what in refused(answer, 429, "rate_limited")
    assert int(answer.headers["Retry-After"]) == limit.seconds - 10
    stack.advance(limit.seconds - 10, fire=False)
    assert use(ada).status_code != 429


def test_a_limit_holds_under_a_race(stack, monkeypatch):
    monkeypatch.setattr(Limit.POST, "most", 3)
    ada = stack.sign_up("ada")
    with ThreadPoolExecutor(6) as pool:
        assert statuses(pool.map(USES[Limit.POST], [ada] * 6)) == [201] * 3 + [429] * 3


def test_all_talk_shares_one_limit_which_does_not_stop_a_repeat(stack, monkeypatch):
    monkeypatch.setattr(Limit.POST, "most", 1)
    ada = stack.sign_up("ada")
    first = expect(ada.post("/chat", {"text": "hello"}, headers=key("k")), 201)
    refused(ada.post(f"/games/{ada.create_game()}/chatter", {"text": "x"}), 429, "rate_limited")
    refused(ada.post("/messages", {"to": ["ada"], "text": "x"}), 429, "rate_limited")
    assert expect(ada.post("/chat", {"text": "hello"}, headers=key("k")), 201) == first


@pytest.mark.stack(rate_limits=False)
def test_limits_can_be_lifted(stack, monkeypatch):
    monkeypatch.setattr(Limit.POST, "most", 1)
    ada = stack.sign_up("ada")
    assert say(ada, "/chat", "one")["id"] < say(ada, "/chat", "two")["id"]
