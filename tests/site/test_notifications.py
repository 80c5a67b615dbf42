"""The notifier: who is told what, once, and nothing that they may not know."""

from datetime import UTC, datetime

import pytest

from tests.service.moves import DAY, HOUR, every_item, pass_turn, refused
from tests.site.visits import ALL_MAIL, admin, id_of, listen, new_mail, stored, with_address, write
from tests.support.players import expect
from tests.support.push_service import subscribed

SETTINGS = "/me/notification-settings"


def news(stack, player):
    """What is unread, from the oldest. Then it is read."""
    stack.settle()
    unread = [each for each in every_item(player, "/me/notifications") if not each["read"]]
    if unread:
        expect(player.post("/me/read-notifications", {"ids": [each["id"] for each in unread]}), 204)
    return unread[::-1]


def kinds(stack, player):
    return [each["kind"] for each in news(stack, player)]


def test_a_game_from_its_start_to_its_end(stack, ada, bo):
    game = stack.start_game(ada, bo)
    started, move = news(stack, bo)
    name = f"Classic world #{game[:4]}"
    assert (started["kind"], started["text"]) == ("game_started", f"{name} has started")
    assert move == {
        "id": move["id"],
        "kind": "your_move",
        "game": game,
        "at": "2027-01-05T12:00:00Z",
        "read": False,
        "text": f"Your move in {name}",
        "game_name": name,
        "round": 1,
        "until": "2027-01-06T00:00:00Z",
    }
    pass_turn(ada, game)
    stack.advance(9 * HOUR)
    assert (kinds(stack, ada), kinds(stack, bo)) == (["game_started", "your_move"], ["deadline"])
    bo.do(game, "forfeit")
    [won], [lost] = news(stack, ada), news(stack, bo)
    assert (won["outcome"], won["points"], lost["outcome"]) == ("won", 27, "lost")


def test_a_move_is_told_when_the_turn_delay_allows_it(stack, ada, bo):
    game = stack.start_game(ada, bo, turn_delay_hours=6)
    pass_turn(ada, game)
    pass_turn(bo, game)
    news(stack, ada)
    stack.advance(6 * HOUR - 1)
    assert kinds(stack, ada) == []
    stack.advance(1)
    assert kinds(stack, ada) == ["your_move"]


def test_news_that_comes_again_is_told_once_on_every_channel(stack, ada):
    bo = with_address(stack, "bo", ALL_MAIL)
    socket, browser = listen(stack, bo), subscribed(bo)
    game = stack.start_game(ada, bo)
    for queue in ("NotifyQueue", "DevicesQueue"):
        stack.drain_streams()
        messages = stack.take(queue)
        assert stack.deliver(*messages, *messages) == set()
    told = news(stack, bo)
    assert [each["kind"] for each in told] == browser.kinds() == ["game_started", "your_move"]
    assert len(new_mail(stack)) == 1
    assert [frame for frame in socket.frames if frame["type"] == "notification"] == [
        {"type": "notification", "id": each["id"], "kind": each["kind"], "game": game}
        for each in told
    ]


def test_a_vote_is_told_to_those_it_needs_and_to_whom_it_is_against(stack, ada, bo):
    cy = stack.sign_up("cy")
    game = stack.start_game(ada, bo, cy, boot_after=None)
    for _ in range(4):
        pass_turn(ada, game)
        pass_turn(bo, game)
        stack.advance(DAY)
    for player in (ada, bo, cy):
        news(stack, player)
    ada.do(game, "vote", motion="boot", seat=3)
    [needed], [against] = news(stack, bo), news(stack, cy)
    assert (needed["kind"], needed["motion"], needed["against"]) == ("vote_needed", "boot", 3)
    assert (against["kind"], kinds(stack, ada)) == ("vote_against", [])
    pass_turn(ada, game)
    pass_turn(bo, game)
    stack.advance(DAY)
    news(stack, bo)
    for agree in (True, False, True):
        ada.do(game, "vote", motion="draw", agree=agree)
        stack.settle()
    assert [each["motion"] for each in news(stack, bo)] == ["draw"]


def test_a_draw_that_needs_its_proposer_again_says_so(stack, ada, bo):
    game = stack.start_game(ada, bo, stack.sign_up("cy"))
    for voter in (ada, bo):
        voter.do(game, "vote", motion="draw")
    news(stack, ada)
    pass_turn(ada, game)  # her vote lapses
    assert kinds(stack, ada) == ["vote_needed"]


def test_a_game_that_goes_and_a_message(stack, ada, bo):
    game = ada.create_game(3)
    bo.do(game, "join")
    ada.do(game, "kick", seat=2)
    [gone] = news(stack, bo)
    assert (gone["kind"], gone["game"], gone["reason"]) == ("game_gone", game, "kicked")
    write(ada, ["bo"], "Sorry")
    [message] = news(stack, bo)
    assert (message["kind"], message["sender"], message["game"]) == ("message", "ada", None)
    assert message["message"] == expect(bo.get("/messages"))["items"][0]["id"]
    expect(bo.put("/me/blocks/ada"), 204)
    write(ada, ["bo"], "Sorry again")
    assert news(stack, bo) == []


def test_nothing_names_a_player_of_an_anonymous_game_or_a_territory(stack, ada):
    xavier = stack.sign_up("xavier")
    socket, browser = listen(stack, ada), subscribed(ada)
    game = stack.start_game(ada, xavier, anonymous=True, fog=True)
    xavier.do(game, "vote", motion="draw")
    stack.advance(9 * HOUR)
    told = news(stack, ada)
    assert {each["kind"] for each in told} == {
        "game_started",
        "your_move",
        "vote_needed",
        "deadline",
    }
    everything = str((told, browser.take(), socket.frames))
    secrets = ("xavier", id_of(stack, xavier), *ada.view(game)["territories"])
    assert [secret for secret in secrets if secret in everything] == []


def test_a_suspended_player_is_told_nothing_and_a_deleted_one_leaves_nothing(stack, ada, bo):
    browser, ada_id = subscribed(bo), id_of(stack, ada)
    stack.start_game(ada, bo)
    admin(stack, "suspension", name="bo", suspended=True)
    stack.settle()
    admin(stack, "suspension", name="bo", suspended=False)
    assert (kinds(stack, bo), browser.take()) == ([], [])
    assert f"notifications#{ada_id}" in str(stored(stack))
    expect(ada.delete("/me"), 204)
    assert kinds(stack, bo) == ["game_over"]
    assert f"notifications#{ada_id}" not in str(stored(stack))


def test_kinds_are_chosen_for_each_channel(stack, ada):
    bo = with_address(stack, "bo", {"your_move": True})
    browser = subscribed(bo)
    chosen = expect(bo.patch(SETTINGS, {"web": {"your_move": False}, "app": None}))
    assert [chosen[channel]["your_move"] for channel in ("mail", "web", "app")] == [
        True,
        False,
        True,
    ]
    stack.start_game(ada, bo)
    assert kinds(stack, bo) == ["game_started", "your_move"]
    assert (browser.kinds(), len(new_mail(stack))) == (["game_started"], 1)
    assert "gossip" in refused(
        bo.patch(SETTINGS, {"web": {"gossip": True}}), 422, "invalid_request"
    )


def test_quiet_hours_hold_mail_and_pushes_and_drop_what_is_stale_or_read(stack, ada):
    bo = with_address(stack, "bo", ALL_MAIL)
    browser = subscribed(bo)
    game = stack.start_game(ada, bo)
    quiet = {"start": 22, "end": 7, "zone": "Asia/Kolkata", "but_deadlines": False}
    assert expect(bo.patch(SETTINGS, {"quiet_hours": quiet}))["quiet_hours"] == quiet
    news(stack, bo), new_mail(stack), browser.take()
    stack.advance(5 * HOUR)  # they last from 16:30 to 01:30 UTC
    write(ada, ["bo"])
    assert kinds(stack, bo) == ["message"]
    for seconds in (4 * HOUR, 3 * HOUR, 90 * 60 - 1):  # the warning, the next round, and on
        stack.advance(seconds)
    assert (browser.take(), new_mail(stack)) == ([], [])
    stack.advance(1)
    [push], [mail] = browser.take(), new_mail(stack)
    assert (push["kind"], push["round"], push["game"]) == ("your_move", 2, game)
    assert "Your move" in mail["Subject"]
    assert expect(bo.patch(SETTINGS, {"quiet_hours": None}))["quiet_hours"] is None


def test_a_deadline_can_be_let_through_and_a_message_that_was_dealt_with_stays_quiet(
    stack, ada, bo
):
    browser, cy = subscribed(bo), stack.sign_up("cy")
    quiet = {"start": 12, "end": 22, "zone": "UTC", "but_deadlines": True}
    expect(bo.patch(SETTINGS, {"quiet_hours": quiet, "web": {"game_started": False}}))
    game = stack.start_game(ada, bo)
    write(ada, ["bo"])
    expect(bo.get("/messages"))
    write(cy, ["bo"])
    expect(bo.put("/me/blocks/cy"), 204)
    stack.advance(9 * HOUR)
    assert browser.kinds() == ["deadline"]
    pass_turn(bo, game)
    stack.advance(HOUR)
    assert browser.kinds() == []


@pytest.mark.stack(now=int(datetime(2027, 3, 27, 23, tzinfo=UTC).timestamp()))
def test_quiet_hours_end_by_the_clock_on_the_night_that_it_is_put_forward(stack, ada, bo):
    browser = subscribed(bo)
    expect(bo.patch(SETTINGS, {"quiet_hours": {"start": 0, "end": 7, "zone": "Europe/Oslo"}}))
    write(ada, ["bo"])
    stack.advance(6 * HOUR - 1)
    assert browser.kinds() == []
    stack.advance(1)
    assert browser.kinds() == ["message"]


@pytest.mark.parametrize(
    ("change", "cause"), [({"zone": "Oslo"}, "IANA"), ({"end": 22}, "cannot end")]
)
def test_quiet_hours_that_cannot_be_kept_are_refused(ada, change, cause):
    quiet = {"start": 22, "end": 7, "zone": "UTC"} | change
    assert cause in refused(ada.patch(SETTINGS, {"quiet_hours": quiet}), 422, "invalid_request")
