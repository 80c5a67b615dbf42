"""Lists and their cursors.

A cursor holds only a position within a list, never which list: a forged one reaches nothing more.
"""

import base64
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any, Generic, Protocol, TypeVar

from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from hegemon_service.common.problems import Code, Problem

T = TypeVar("T")
Entry = TypeVar("Entry")

_LONGEST_CURSOR = 400
_LARGEST_PAGE = 1000


class Page(TypedDict, Generic[T]):
    items: list[T]
    next: str | None


class PageWanted(Protocol):
    @property
    def cursor(self) -> str | None: ...

    @property
    def limit(self) -> int: ...


def page_of(
    wanted: PageWanted,
    fetch: Callable[[str | None, int], tuple[list[Entry], str | None]],
    show: Callable[[list[Entry]], list[T]],
) -> Page[T]:
    """One page of a list in which the position is the id of an entry."""
    before = read_cursor(wanted.cursor, str)[0] if wanted.cursor else None
    entries, last = fetch(before, wanted.limit)
    return {"items": show(entries), "next": write_cursor(last) if last else None}


def every_item(fetch: Callable[[PageWanted], Page[T]]) -> list[T]:
    items: list[T] = []
    wanted = SimpleNamespace(cursor=None, limit=_LARGEST_PAGE)
    while True:
        page = fetch(wanted)
        items += page["items"]
        wanted.cursor = page["next"]
        if wanted.cursor is None:
            return items


def sorted_page(wanted: PageWanted, texts: Iterable[str], show: Callable[[str], T]) -> Page[T]:
    """One page of a list that is read whole, in the order of its texts."""
    after = read_cursor(wanted.cursor, str)[0] if wanted.cursor else ""
    rest = sorted(text for text in texts if text > after)
    page = rest[: wanted.limit]
    last = write_cursor(page[-1]) if len(rest) > len(page) else None
    return {"items": [show(text) for text in page], "next": last}


def write_cursor(*position: str | int) -> str:
    return base64.urlsafe_b64encode(to_json(position)).decode().rstrip("=")


def read_cursor(cursor: str, *types: type[str] | type[int]) -> list[Any]:
    """The position that `write_cursor` was given, which has to be of these types."""
    position = _decoded(cursor) if len(cursor) <= _LONGEST_CURSOR else None
    if (
        not isinstance(position, list)
        or [type(part) for part in position] != list(types)
        or not all(abs(part) < 2**53 if isinstance(part, int) else part for part in position)
    ):
        raise Problem(Code.INVALID_CURSOR, "The cursor is not one that this list gave out.")
    return position


def _decoded(cursor: str) -> Any:
    try:
        return from_json(base64.urlsafe_b64decode(cursor + "=="))
    except ValueError:
        return None
