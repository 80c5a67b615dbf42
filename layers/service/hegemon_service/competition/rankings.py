"""The overall and the monthly rankings, read from the index of points."""

from typing_extensions import TypedDict

from hegemon_service.common.paging import Page, PageWanted, read_cursor, write_cursor
from hegemon_service.stores import accounts, ratings


class Ranked(TypedDict):
    """Equal points share a rank."""

    rank: int
    name: str
    points: int


def ranking(month: str | None, wanted: PageWanted) -> Page[Ranked]:
    after, points, listed, rank = None, None, 0, 0
    if wanted.cursor:
        account_id, points, listed, rank = read_cursor(wanted.cursor, str, int, int, int)
        after = ratings.Score(account_id, points)
    scores, has_more = ratings.best(month, after, wanted.limit)
    owners = accounts.by_id(score.account_id for score in scores)
    items: list[Ranked] = []
    for score in scores:
        if score.points != points:
            points, rank = score.points, listed + 1
        account = owners.get(score.account_id)  # the index may trail a deletion
        if account and not account.suspended:
            listed += 1
            items.append({"rank": rank, "name": account.name, "points": score.points})
    return {"items": items, "next": write_cursor(*scores[-1], listed, rank) if has_more else None}
