"""Boards and their threads, with what is new to the reader."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from hegemon.sight.shapes import Time
from hegemon.zones import rfc3339
from hegemon_service.common.paging import Page, PageWanted, read_cursor, write_cursor
from hegemon_service.common.problems import Code, Problem
from hegemon_service.stores import blocks, boards, forum_posts, threads
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.boards import Board
from hegemon_service.stores.threads import Thread

_THREADS_LOOKED_AT = 20
_POSTS_LOOKED_AT = 50


class ForumBoard(TypedDict):
    id: str
    name: str
    about: str
    hidden: bool
    """Only operators see such a board."""
    unread: bool
    """Whether one of its first 20 threads is unread."""


class ForumThread(TypedDict):
    id: str
    board: str
    title: str
    """Empty if its author has removed the first post."""
    name: str
    replies: int
    last_at: Time
    pinned: bool
    locked: bool
    unread: bool
    """Whether it has a post since you last marked it, and since you joined."""


def list_boards(reader: Account) -> list[ForumBoard]:
    blocked = blocks.blocked_by(reader.id)

    def shown(board: Board) -> ForumBoard:
        first, _ = threads.on_board(board.id, None, _THREADS_LOOKED_AT)
        listed = _unblocked(reader, blocked, threads.get_many(first))
        return {
            "id": board.id,
            "name": board.name,
            "about": board.about,
            "hidden": board.hidden,
            "unread": any(thread["unread"] for thread in listed),
        }

    return [shown(board) for board in _boards_for(reader).values()]


def list_threads(reader: Account, board_id: str, wanted: PageWanted) -> Page[ForumThread]:
    after = threads.Place(*read_cursor(wanted.cursor, str, int)) if wanted.cursor else None
    thread_ids, last = threads.on_board(open_board(reader, board_id).id, after, wanted.limit)
    return {
        "items": _unblocked(reader, blocks.blocked_by(reader.id), threads.get_many(thread_ids)),
        "next": write_cursor(*last) if last else None,
    }


def open_board(reader: Account, board_id: str) -> Board:
    if board := _boards_for(reader).get(board_id):
        return board
    raise Problem(Code.NOT_FOUND, "There is no such board.")


def open_thread(reader: Account, thread_id: str) -> Thread:
    thread = threads.get(thread_id)
    if thread is None or thread.board not in _boards_for(reader):
        raise Problem(Code.NOT_FOUND, "There is no such thread.")
    return thread


def read_thread(reader: Account, thread_id: str) -> ForumThread:
    thread = open_thread(reader, thread_id)
    for shown in _unblocked(reader, blocks.blocked_by(reader.id), [thread]):
        return shown
    raise Problem(Code.NOT_FOUND, "You have blocked the player who started this thread.")


def _unblocked(reader: Account, blocked: set[str], found: Sequence[Thread]) -> list[ForumThread]:
    found = [thread for thread in found if thread.name not in blocked]
    marks = threads.read_marks(reader.id, [thread.id for thread in found])

    def is_unread(thread: Thread, mark: str) -> bool:
        if thread.last <= mark or thread.last_at < reader.created_at:
            return False
        if thread.last_name not in blocked:
            return True
        since, has_more = forum_posts.in_thread(thread.id, mark, _POSTS_LOOKED_AT)
        return bool(has_more) or any(post.name not in blocked for post in since)

    return [
        {
            "id": thread.id,
            "board": thread.board,
            "title": thread.title,
            "name": thread.name,
            "replies": thread.replies,
            "last_at": rfc3339(thread.last_at),
            "pinned": bool(thread.pin),
            "locked": thread.locked,
            "unread": is_unread(thread, mark),
        }
        for thread, mark in zip(found, marks, strict=True)
    ]


def _boards_for(reader: Account) -> dict[str, Board]:
    every = boards.every_board()
    return {board.id: board for board in every.values() if reader.operator or not board.hidden}
