"""Who may sit down, and what the lists of games show."""

import pytest

from hegemon_service.common.addresses import address_hash
from hegemon_service.platform import dynamodb
from hegemon_service.stores.accounts import ACCOUNT
from tests.service.moves import every_item, pass_turn, refused, sign_up
from tests.support.players import expect

free = pytest.mark.stack(tier="free")


def make_premium(stack, player):
    [item] = [
        i
        for i in stack.items("SiteTable")
        if i["sk"] == {"S": "account"} and i["name"] == {"S": player.name}
    ]
    key = {"pk": item["pk"]["S"], "sk": "account"}
    dynamodb.run(dynamodb.update(ACCOUNT, key, "SET #tier = :tier", tier="premium"))


def ids(player, path, **params):
    return [game["id"] for game in every_item(player, path, **params)]


@free
def test_a_free_account_gets_a_place_back_whenever_it_is_out_of_a_game(stack):
    ada, bo, cy = sign_up(stack, 3)
    running, kicked_from, deleted = (
        stack.start_game(bo, ada, cy),
        bo.create_game(3),
        bo.create_game(3),
    )
    ended = stack.start_game(bo, ada)
    ada.do(kicked_from, "join")
    ada.do(deleted, "join")
    own = ada.create_game()
    for free_a_place in (
        lambda: ada.do(running, "forfeit"),
        lambda: bo.do(kicked_from, "kick", seat=2),
        lambda: bo.do(deleted, "forfeit"),
        lambda: bo.do(ended, "forfeit"),
        lambda: ada.do(own, "forfeit"),
    ):
        refused(ada.post("/games", {"seats": 2}), 409, "too_many_games")
        free_a_place()
        ada.create_game()


def test_a_premium_account_has_no_limit_of_games(stack):
    [ada] = sign_up(stack, 1)
    assert len({ada.create_game() for _ in range(7)}) == 7


@free
@pytest.mark.parametrize("option", ["premium", "masa"])
def test_some_games_are_for_premium_accounts(stack, option):
    ada, bo = sign_up(stack, 2)
    asked = {"seats": 2, "options": {option: True}}
    assert option in refused(ada.post("/games", asked), 403, "premium_only")
    make_premium(stack, ada)
    game = expect(ada.post("/games", asked), 201)["id"]
    refused(bo.act(game, "join"), 403, "premium_only")
    make_premium(stack, bo)
    bo.do(game, "join")


def test_no_newbies_shuts_out_a_rating_of_exactly_1200(stack):
    ada, bo, cy = sign_up(stack, 3)
    refused(ada.post("/games", {"seats": 2, "options": {"no_newbies": True}}), 403, "no_newbies")
    bo.do(stack.start_game(ada, bo), "forfeit")
    game = ada.create_game(no_newbies=True)
    refused(cy.act(game, "join"), 403, "no_newbies")
    bo.do(game, "join")


@free
def test_two_accounts_from_one_address_need_same_ip_or_premium(stack):
    ada, bo = (stack.sign_up(name, ip="198.51.100.7") for name in ("ada", "bo"))
    game = ada.create_game(anonymous=True)
    assert "ada" not in refused(bo.act(game, "join"), 403, "same_ip")
    bo.do(ada.create_game(same_ip=True), "join")
    make_premium(stack, bo)
    bo.do(game, "join")


@free
def test_an_address_is_forgotten_with_its_seat_and_at_the_start(stack):
    game = stack.sign_up("ada").create_game(3)
    bo, cy = (stack.sign_up(name, ip="198.51.100.7") for name in ("bo", "cy"))
    bo.do(game, "join")
    assert "198.51" not in repr(stack.items("GamesTable"))
    bo.do(game, "forfeit")
    cy.do(game, "join")
    stack.sign_up("di").do(game, "join")
    assert "addresses" not in stack.items("GamesTable")[0]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8:0:1::1", "2001:DB8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("::ffff:198.51.100.7", "198.51.100.7", True),
        ("::ffff:198.51.100.7", "::ffff:198.51.100.8", False),
    ],
)
def test_what_counts_as_one_address(stack, one, other, same):
    assert (address_hash(one) == address_hash(other)) is same


def test_to_outsiders_a_private_game_is_like_none(stack):
    ada, bo = sign_up(stack, 2)
    game = ada.create_game(private=True)
    nothing = bo.get("/games/nosuchgame").json()
    for answer in (
        bo.get(f"/games/{game}"),
        bo.get(f"/games/{game}?version=1"),
        bo.get(f"/games/{game}/log"),
        bo.act(game, "begin", headers={"If-Match": '"9"'}),
        bo.act(game, "join"),
        bo.act(game, "join", invite="wrong é"),
    ):
        assert answer.json() == nothing
    assert ids(bo, "/games") == ids(ada, "/games") == []
    assert bo.do(game, "join", invite=ada.view(game)["invite"])["game"]["status"] == "active"


def test_the_creators_forfeit_deletes_a_waiting_game(stack):
    ada, bo = sign_up(stack, 2)
    game = ada.create_game(3)
    bo.do(game, "join", seat=3)
    ada.do(game, "forfeit")
    refused(ada.get(f"/games/{game}"), 404, "not_found")
    refused(bo.act(game, "join"), 404, "not_found")
    assert ids(bo, "/games") == ids(bo, "/me/games") == ids(ada, "/me/games") == []


def test_lists_are_paged_from_the_newest_with_open_games_first(stack):
    ada, bo = sign_up(stack, 2)
    games = []
    for _ in range(5):
        games.insert(0, ada.create_game())
        stack.advance(1, fire=False)
    assert ids(bo, "/games", limit=2) == games
    bo.do(games[0], "join")
    bo.do(games[0], "forfeit")
    assert ids(bo, "/games", limit=2) == games[1:]
    assert ids(ada, "/me/games", limit=2) == [*games[1:], games[0]]


def test_a_list_says_whose_move_it_is(stack):
    players = ada, _, cy = sign_up(stack, 3)
    game = stack.start_game(*players)
    pass_turn(ada, game)
    cy.do(game, "forfeit")

    def standings():
        return [every_item(player, "/me/games")[0]["standing"] for player in players]

    assert standings() == ["waiting", "can_play", "out"]
    stack.advance(12 * 3600, fire=False)
    assert standings() == ["can_play", "can_play", "out"]
    ada.do(game, "enter")
    assert standings() == ["can_play", "can_play", "out"]


def test_a_list_names_nobody_else_in_an_anonymous_game(stack):
    ada, bo, cy = sign_up(stack, 3)
    bo.do(ada.create_game(3, anonymous=True), "join")
    for viewer, path, names in [(cy, "/games", [None, None]), (bo, "/me/games", [None, "bo"])]:
        [game] = every_item(viewer, path)
        assert [player["name"] for player in game["players"]] == names
        assert game["players"][0]["rating"] is None
