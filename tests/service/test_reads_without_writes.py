"""Reads go on while nothing can be written."""

from tests.support.players import expect

ALWAYS = 1000


def test_a_game_past_its_deadline_is_shown_as_it_stood_with_no_moves(stack):
    ada = stack.sign_up("ada")
    game = stack.start_game(ada, stack.sign_up("bo"))
    stack.advance(24 * 3600, fire=False)
    with stack.failing("TransactWriteItems", times=ALWAYS):
        shown = ada.view(game)
        [listed] = expect(ada.get("/me/games"))["items"]
    assert (shown["round"], listed["round"], shown["you"]["actions"]) == (1, 1, [])
    assert ada.view(game)["round"] == 2


def test_throttling_does_not_lift_a_rate_limit(stack):
    ada = stack.sign_up("ada")
    game = stack.start_game(ada, stack.sign_up("bo"))
    ada.do(game, "forfeit")
    with stack.failing("UpdateItem", times=ALWAYS):
        expect(ada.get(f"/games/{game}/luck"))
    with stack.failing("UpdateItem", "ThrottlingException", times=ALWAYS):
        expect(ada.get(f"/games/{game}/luck"), 503)
