"""Boards, threads and posts."""

import pytest

from tests.service.moves import every_item, refused
from tests.site.visits import admin, key, operator, say, stored, texts
from tests.support.players import expect

IDEAS = "/boards/ideas/threads"


def start(player, title, **fields):
    """The path of a new thread."""
    return f"/threads/{say(player, IDEAS, f'About {title}', title=title, **fields)['thread']}"


def titles(player, only="id"):
    return [each["title"] for each in every_item(player, IDEAS, limit=2) if each[only]]


def boards(player, only="id"):
    return [board["name"] for board in expect(player.get("/boards"))["items"] if board[only]]


def test_operators_set_up_boards_beside_the_first_two(stack, ada):
    olga, thread = operator(stack), start(ada, "a")
    assert boards(ada) == ["Strategy", "Ideas"]
    expect(olga.put("/admin/boards/club", {"name": "Club nights"}), 204)
    expect(olga.put("/admin/boards/ideas", {"name": "Old ideas", "hidden": True}), 204)
    assert (boards(ada), boards(olga, "hidden")) == (["Strategy", "Club nights"], ["Old ideas"])
    for answer in (ada.get(IDEAS), ada.get(thread), ada.post(f"{thread}/posts", {"text": "x"})):
        refused(answer, 404, "not_found")
    assert "small letters" in refused(
        olga.put("/admin/boards/A", {"name": "x"}), 422, "invalid_request"
    )


def test_threads_go_by_their_last_post_under_the_pinned_and_posts_by_their_order(stack, ada, bo):
    olga = operator(stack)
    a, b, _ = (start(ada, title) for title in "abc")
    for text in ("<b>one</b>", "two", "two"):
        expect(bo.post(f"{a}/posts", {"text": text}, headers=key(text)), 201)
    assert titles(bo) == ["a", "c", "b"]
    assert texts(ada, f"{a}/posts", limit=2) == ["About a", "<b>one</b>", "two"]
    assert expect(ada.get(a))["replies"] == 2
    expect(olga.patch(f"/admin{b}", {"pinned": True}), 204)
    expect(olga.patch(f"/admin{b}", {"locked": True}), 204)
    refused(bo.post(f"{b}/posts", {"text": "x"}), 409, "thread_locked")
    say(olga, f"{b}/posts", "Closed for now")
    say(bo, f"{a}/posts", "three")
    assert (titles(bo), titles(bo, "locked")) == (["b", "a", "c"], ["b"])
    expect(olga.patch(f"/admin{b}", {"pinned": False, "locked": False}), 204)
    assert titles(bo) == ["a", "b", "c"]
    assert [record["task"] for record in admin(stack, "audit")["items"]].count("thread") == 3


def test_a_thread_is_unread_until_it_is_marked_up_to_its_last_post(stack, ada, bo):
    thread = start(ada, "a")
    assert (boards(ada, "unread"), boards(bo, "unread")) == ([], ["Ideas"])
    first, second = every_item(bo, f"{thread}/posts")[0], say(ada, f"{thread}/posts", "More")
    expect(bo.put(f"/me/read-posts/{first['id']}"), 204)
    assert [post["unread"] for post in every_item(bo, f"{thread}/posts")] == [False, True]
    assert titles(bo, "unread") == ["a"]
    for post in (second, first):
        expect(bo.put(f"/me/read-posts/{post['id']}"), 204)
    assert titles(bo, "unread") == []
    stack.advance(1, fire=False)
    assert boards(stack.sign_up("newcomer"), "unread") == []


def test_blocks_hide_threads_and_texts_and_guests_only_read(stack, ada, bo):
    own, theirs = start(ada, "a"), start(bo, "b")
    say(bo, f"{own}/posts", "Rude")
    expect(ada.put("/me/blocks/bo"), 204)
    assert (titles(ada), texts(ada, f"{own}/posts")) == (["a"], ["About a", None])
    assert titles(ada, "unread") == []
    refused(ada.get(theirs), 404, "not_found")
    guest = stack.play_now()
    assert titles(guest) == ["a", "b"]
    refused(guest.post(f"{own}/posts", {"text": "x"}), 403, "guest")


def test_a_post_is_reported_and_removed_and_a_first_post_takes_its_thread(stack, ada, bo):
    olga, thread = operator(stack), start(ada, "a")
    rude = say(bo, f"{thread}/posts", "Rude")["id"]
    expect(ada.post("/reports", {"forum": rude, "reason": "Rude"}), 201)
    [report] = expect(olga.get("/admin/reports"))["items"]
    assert (report["kind"], report["player"], report["text"]) == ("forum", "bo", "Rude")
    expect(olga.delete(f"/admin/posts/{report['post']}"), 204)
    first, removed = every_item(ada, f"{thread}/posts")
    assert (removed["name"], removed["text"]) == ("bo", None)
    expect(olga.delete(f"/admin/posts/{first['id']}"), 204)
    assert titles(ada) == []
    refused(ada.get(f"{thread}/posts"), 404, "not_found")


def test_a_deleted_account_s_words_go_and_others_replies_stay(stack, ada, bo):
    answered, _ = start(ada, "Zugzwang"), start(ada, "Zeitnot")
    say(bo, f"{answered}/posts", "Agreed")
    expect(ada.delete("/me"), 204)
    assert (titles(bo), texts(bo, f"{answered}/posts")) == ([""], [None, "Agreed"])
    assert not any(word in str(stored(stack)) for word in ("Zugzwang", "Zeitnot"))


@pytest.mark.parametrize("private", [False, True])
def test_a_post_links_only_to_a_moment_that_every_reader_may_see(stack, ada, bo, private):
    game = stack.start_game(ada, bo, fog=True, private=private)

    def link(version):
        return ada.post(
            IDEAS, {"title": "x", "text": "x", "moment": {"game": game, "version": version}}
        )

    refused(link(2), *((404, "not_found") if private else (409, "game_not_over")))
    bo.do(game, "forfeit")
    refused(link(99), 404, "not_found")
    if private:
        refused(link(2), 404, "not_found")
    else:
        assert expect(link(2), 201)["moment"] == {"game": game, "version": 2}
