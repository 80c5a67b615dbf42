"""DynamoDB shows a transaction's items one by one, so a game can be read before its log entry."""

from pathlib import Path

import pytest

from hegemon_service.platform import backoff
from tests.support.players import expect

SAMPLE_MAP = Path(__file__).parents[1] / "maps" / "samples" / "conquest.map"
KEY = {"Idempotency-Key": "once"}


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(backoff, "pause", lambda _: None)


@pytest.fixture
def game(stack, ada):
    return stack.start_game(ada, stack.sign_up("bo"))


def late_entry(stack, version, looks=2):
    """Keep one version's entry out of the next few answers that would hold it."""
    hidden = []

    def hide(call, perform):
        answer = perform()
        if call.operation == "Query" and len(hidden) < looks:
            late = [item for item in answer["Items"] if item.get("version") == {"N": str(version)}]
            hidden.extend(late)
            return answer | {"Items": [item for item in answer["Items"] if item not in late]}
        return answer

    return stack.hook(hide)


def test_a_command_whose_answer_is_lost_is_not_applied_again(stack, ada, game):
    view = ada.do(game, "begin")["game"]
    land = next(name for name, held in view["territories"].items() if held["owner"] == 1)
    with late_entry(stack, view["version"] + 1), stack.failing("TransactWriteItems", after=True):
        after = ada.do(game, "deploy", placements={land: 1})["game"]
    assert after["you"]["to_deploy"] == view["you"]["to_deploy"] - 1


def test_a_repeat_gets_its_own_events(stack, ada, game):
    first = ada.do(game, "begin", headers=KEY)
    with late_entry(stack, first["game"]["version"]):
        assert ada.do(game, "begin", headers=KEY)["events"] == first["events"]


def late_item(stack, kind, looks=2):
    """Keep the first few reads of one kind of item from finding it."""
    hidden = []

    def hide(call, perform):
        if call.operation == "GetItem" and f"'{kind}#" in str(call.params) and len(hidden) < looks:
            hidden.append(call)
            return {}
        return perform()

    return stack.hook(hide)


@pytest.mark.stack(tier="free")
def test_a_repeat_that_sees_the_effect_before_the_receipt_is_not_refused(stack, ada, game):
    for _ in range(3):
        ada.create_game()
    for path, body in ((f"/games/{game}/begin", {}), ("/games", {"seats": 2})):
        key = {"Idempotency-Key": path}
        first = ada.post(path, body, headers=key)
        with late_item(stack, "receipt"):
            assert expect(ada.post(path, body, headers=key), first.status_code) == first.json()


def test_a_receipt_that_never_shows_is_an_error_and_no_refusal(stack, ada, game):
    ada.do(game, "begin", headers=KEY)
    with late_item(stack, "receipt", looks=1000):
        expect(ada.act(game, "begin", headers=KEY), 503)


def test_an_upload_waits_for_its_map_to_show(stack, ada):
    with late_item(stack, "map"):
        expect(ada.post("/maps", content=SAMPLE_MAP.read_bytes(), headers=KEY), 201)


def test_a_repeat_never_shows_the_game_as_it_was_before(stack, ada, game):
    [before] = stack.items("GamesTable")
    first = ada.do(game, "begin", headers=KEY)
    table = stack.template.name("GamesTable")
    receipt_read = []

    def late_game(call, perform):
        answer = perform()
        if call.operation == "GetItem":
            receipt_read.append(call)
        elif call.operation == "BatchGetItem" and receipt_read:
            return answer | {"Responses": {table: [before]}}
        return answer

    with stack.hook(late_game):
        assert ada.do(game, "begin", headers=KEY) == first
    assert receipt_read


@pytest.mark.parametrize("behind", [0, 1], ids=["the last entry", "one before it"])
@pytest.mark.parametrize("path", ["?version={}", "/log", "/timeline", "/export"])
def test_history_is_whole(stack, ada, game, path, behind):
    ada.do(game, "begin")
    version = ada.do(game, "forfeit")["game"]["version"]
    path = f"/games/{game}{path.format(version)}"
    whole = expect(ada.get(path))
    with late_entry(stack, version - behind):
        assert expect(ada.get(path)) == whole


def test_an_entry_that_never_shows_is_an_error_and_no_other_version(stack, ada, game):
    version = ada.view(game)["version"]
    with late_entry(stack, version, looks=1000):
        expect(ada.get(f"/games/{game}?version={version}"), 503)
