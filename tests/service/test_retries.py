"""A command acts once, however often it is sent and whatever becomes of the answers."""

from types import SimpleNamespace

import pytest
from botocore.exceptions import ReadTimeoutError

from hegemon_cli.local.errors import AwsError
from tests.service.moves import DAY, events, race, refused, sign_up, to_attack_phase
from tests.support.players import expect

KEY = {"Idempotency-Key": "5e1f"}
LOST = ReadTimeoutError(endpoint_url="dynamodb")

pytestmark = pytest.mark.usefixtures("no_pauses")


def test_a_repeat_shows_the_same_dice_and_acts_once(duel):
    ada, _, game = duel
    attack = to_attack_phase(ada, game)
    first = ada.do(game, "attack", headers=KEY, **attack)
    assert ada.do(game, "attack", headers=KEY, **attack) == first
    assert len(events(ada, game, "battle")) == 1


def test_repeats_at_once_act_once(stack, duel):
    ada, _, game = duel
    attack = to_attack_phase(ada, game)
    answers = race(stack, *[lambda: ada.do(game, "attack", headers=KEY, **attack)] * 4)
    assert [answer["events"] for answer in answers] == [answers[0]["events"]] * 4
    assert len(events(ada, game, "battle")) == 1
    assert sum(stack.metric("Conflicts")) == 3


def test_a_repeat_is_answered_whatever_the_lock_the_version_and_the_round_say(stack, duel):
    ada, bo, game = duel
    headers = {**KEY, "If-Match": '"2"'}
    first = ada.do(game, "begin", headers=headers, round=1)
    stack.advance(DAY - 1, fire=False)
    bo.do(game, "begin")
    again = ada.do(game, "begin", headers=headers, round=1)
    assert again["events"] == first["events"]
    assert again["game"] == ada.view(game)


def test_a_repeat_after_the_end_of_a_fog_game_shows_the_first_events(stack):
    ada, bo = sign_up(stack, 2)
    game = ada.create_game(fog=True)
    first = bo.do(game, "join", headers=KEY)
    ada.do(game, "forfeit")
    assert bo.do(game, "join", headers=KEY)["events"] == first["events"]


def test_a_repeat_shows_an_outsider_nothing_new_of_a_private_game(stack):
    ada, bo, cy = sign_up(stack, 3)
    game = ada.create_game(3, private=True)
    invite = ada.view(game)["invite"]
    bo.do(game, "join", invite=invite)
    first = bo.do(game, "forfeit", headers=KEY)
    cy.do(game, "join", invite=invite)
    assert bo.do(game, "forfeit", headers=KEY) == first


def test_a_repeat_of_the_forfeit_that_deleted_a_game_is_answered(stack):
    [ada] = sign_up(stack, 1)
    game = ada.create_game()
    assert ada.do(game, "forfeit", headers=KEY) == ada.do(game, "forfeit", headers=KEY)


def test_a_key_is_for_one_request_however_its_json_is_laid_out(duel):
    ada, _, game = duel
    ada.do(game, "begin", headers=KEY, round=1)
    expect(ada.post(f"/games/{game}/begin", content=b'{ "round" :1 }\n', headers=KEY))
    refused(ada.act(game, "begin", headers=KEY), 422, "idempotency_key_reused")
    refused(ada.act(game, "leave", headers=KEY), 422, "idempotency_key_reused")
    assert ada.view(game)["version"] == 3


def test_a_key_belongs_to_its_account(duel):
    ada, bo, game = duel
    ada.do(game, "vote", headers=KEY, motion="draw")
    assert bo.do(game, "vote", headers=KEY, motion="draw")["game"]["status"] == "finished"


def test_a_refusal_is_not_remembered(duel):
    ada, _, game = duel
    refused(ada.act(game, "leave", headers=KEY), 409, "not_entered")
    ada.do(game, "enter")
    assert ada.do(game, "leave", headers=KEY)["game"]["lock"] is None


def test_a_key_is_free_again_after_24_hours(stack, duel):
    ada, _, game = duel
    ada.do(game, "begin", headers=KEY)
    stack.advance(DAY + 1, fire=False)
    assert ada.do(game, "begin", headers=KEY)["game"]["you"]["phase"] == "deploy"
    assert len(events(ada, game, "turn_began")) == 2


@pytest.mark.parametrize("key", ["", "k" * 256])
def test_a_key_has_a_length(duel, key):
    refused(
        duel.ada.act(duel.game, "begin", headers={"Idempotency-Key": key}), 400, "invalid_header"
    )


def test_creating_a_game_twice_with_one_key_makes_one(stack):
    [ada] = sign_up(stack, 1)
    first, second = (expect(ada.post("/games", {"seats": 2}, headers=KEY), 201) for _ in range(2))
    assert first == second
    assert len(stack.items("GamesTable")) == 1


@pytest.mark.parametrize("error", [LOST, "InternalServerError"])
@pytest.mark.parametrize("landed", [True, False])
def test_a_write_whose_answer_is_lost_is_applied_once(stack, duel, error, landed):
    ada, _, game = duel
    attack = to_attack_phase(ada, game)
    with stack.failing("TransactWriteItems", error, after=landed) as failed:
        answer = ada.do(game, "attack", **attack)
    assert len(failed) == 1
    assert events(ada, game, "battle") == [e for e in answer["events"] if e["type"] == "battle"]
    assert len(events(ada, game, "battle")) == 1


def sent_twice(call, perform):
    """As when botocore retries a write that had landed."""
    if call.operation == "TransactWriteItems":
        perform()
    return perform()


def test_a_write_that_loses_to_itself_is_applied_once(stack, duel):
    ada, _, game = duel
    attack = to_attack_phase(ada, game)
    with stack.hook(sent_twice):
        ada.do(game, "attack", **attack)
        created = ada.create_game()
    assert len(events(ada, game, "battle")) == 1
    assert ada.view(created)["version"] == 1
    assert len(stack.items("GamesTable")) == 2


def test_a_lost_answer_is_recognised_after_others_have_moved(stack, duel):
    ada, bo, game = duel
    attack = to_attack_phase(ada, game)

    def lose_and_let_bo_vote(call, perform):
        answer = perform()
        if call.function == "AttackFunction" and call.operation == "TransactWriteItems":
            bo.do(game, "vote", motion="draw")
            raise LOST
        return answer

    with stack.hook(lose_and_let_bo_vote):
        answer = ada.do(game, "attack", **attack)
    assert (answer["events"][0]["version"], answer["game"]["version"]) == (5, 6)
    assert len(events(ada, game, "battle")) == 1


def conflict():
    error = AwsError("TransactionCanceledException", "Injected.", 400)
    error.response["CancellationReasons"] = [{"Code": "TransactionConflict"}, {"Code": "None"}]
    return error


def test_a_transaction_conflict_is_retried(stack, duel):
    with stack.failing("TransactWriteItems", conflict(), times=3):
        assert duel.ada.do(duel.game, "begin")["game"]["version"] == 3
    assert sum(stack.metric("Conflicts")) == 3


def test_retries_are_bounded(stack, duel):
    ada, _, game = duel
    with stack.failing("TransactWriteItems", conflict(), times=1000) as failed:
        refused(ada.act(game, "begin"), 409, "contended")
    assert len(failed) == 25
    assert ada.view(game)["version"] == 2


def test_on_a_slow_server_a_command_goes_on_trying_for_eight_seconds(stack, duel, monkeypatch):
    with stack.failing("TransactWriteItems", conflict(), times=1000) as failed:
        a_second_a_try = SimpleNamespace(monotonic=lambda: len(failed), sleep=lambda _: None)
        monkeypatch.setattr("hegemon_service.platform.backoff.time", a_second_a_try)
        refused(duel.ada.act(duel.game, "begin"), 409, "contended")
    assert len(failed) == 9


def test_a_write_in_doubt_is_never_answered_as_a_refusal(stack, duel):
    with stack.failing("TransactWriteItems", LOST, times=1000):
        answer = duel.ada.act(duel.game, "begin")
    refused(answer, 503, "unavailable")
    assert answer.headers["retry-after"] == "1"


def test_keys_that_a_read_left_unprocessed_are_asked_for_again(stack, duel):
    reads = []

    def short_of_capacity(call, perform):
        if call.operation == "BatchGetItem":
            reads.append(call)
            if len(reads) == 1:
                return {"Responses": {}, "UnprocessedKeys": call.params["RequestItems"]}
        return perform()

    with stack.hook(short_of_capacity):
        duel.ada.do(duel.game, "begin")
    assert len(reads) == 2
