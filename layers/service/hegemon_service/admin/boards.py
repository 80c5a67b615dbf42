"""An operator's changes to the forums. `by` is who goes on record for each."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from hegemon_service.common.fields import NOT_BLANK
from hegemon_service.common.problems import Code, Problem
from hegemon_service.common.text import on_one_line
from hegemon_service.stores import audit, boards, forum_posts, threads, transact

MOST_BOARDS = 20

BoardName = Annotated[
    str, Field(min_length=1, max_length=40), NOT_BLANK, AfterValidator(on_one_line)
]
BoardAbout = Annotated[str, Field(max_length=200), AfterValidator(on_one_line)]


def set_board(by: str, board_id: str, name: str, about: str, hidden: bool) -> None:
    if not re.fullmatch("[a-z0-9-]{1,40}", board_id):
        raise Problem(
            Code.INVALID_REQUEST, "A board's id has up to 40 small letters, digits and hyphens."
        )
    if len(boards.every_board().keys() | {board_id}) > MOST_BOARDS:
        raise Problem(
            Code.INVALID_REQUEST, f"A site has at most {MOST_BOARDS} boards. Rename one instead."
        )
    record = audit.record(by, "board", board=board_id, name=name, hidden=hidden)
    transact([boards.put(boards.Board(board_id, name, about, hidden)), record])


def change_thread(by: str, thread_id: str, pinned: bool | None, locked: bool | None) -> None:
    missing = Problem(Code.NOT_FOUND, "There is no such thread.")
    if (thread := threads.get(thread_id)) is None:
        raise missing
    state = {
        "pinned": bool(thread.pin) if pinned is None else pinned,
        "locked": thread.locked if locked is None else locked,
    }
    record = audit.record(by, "thread", thread=thread.id, **state)
    transact([threads.arrange(thread.id, **state).or_else(missing), record])


def remove_post(by: str, post_id: str) -> None:
    if (post := forum_posts.get(post_id)) is None:
        raise Problem(Code.NOT_FOUND, "No post has that id.")
    record = audit.record(by, "remove-forum-post", post=post.id, name=post.name)
    transact([*forum_posts.remove(post, with_replies=True), record])
