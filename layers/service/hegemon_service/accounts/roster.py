"""Importing a club's members. Each gets an account at once, and claims it with a code.

Each row stands alone, and the same file can be sent again: that makes only what is missing.
"""

import re
from collections import Counter
from typing import Literal

from typing_extensions import TypedDict

from hegemon.table.scoring import LEAST_RATING
from hegemon.table.seating import FIRST_RATING
from hegemon_service.accounts import given_codes, roster_file
from hegemon_service.accounts.names import looks, valid_name
from hegemon_service.accounts.registration import claims_on, new_member
from hegemon_service.accounts.roster_file import Entry
from hegemon_service.common.problems import Problem
from hegemon_service.platform import ids
from hegemon_service.stores import audit, names, ratings, run, transact

HIGHEST_RATING = 10_000
_NO_RATING = ("", "-", "\u2013", "\u2014", "n/a", "none", "unrated")


class ImportedRow(TypedDict):
    row: int
    given: str
    """The name as the file has it."""
    status: Literal["new", "unclaimed", "refused"]
    """`unclaimed` is an account that an earlier import made. It keeps its rating and its code."""
    name: str | None
    rating: int | None
    code: str | None
    """For `POST /password-resets`. A check gives none."""
    detail: str | None
    """Why the row is refused."""


class Import(TypedDict):
    rows: list[ImportedRow]
    columns: list[str]
    """The headings of the columns that were read."""
    warnings: list[str]


def take_in(by: str, data: bytes, charset: str | None, *, only_check: bool) -> Import:
    entries, columns, warnings = roster_file.read(data, charset)
    seen: dict[str, int] = {}
    rows = []
    for entry in entries:
        try:
            rows.append(_take_in(by, entry, seen, only_check))
        except (ValueError, Problem) as why:
            rows.append(_row(entry, "refused", detail=f"{str(why).rstrip('.')}."))
    if not only_check:
        run(audit.record(by, "import-members", **Counter(str(row["status"]) for row in rows)))
    return {"rows": rows, "columns": columns, "warnings": warnings}


def _take_in(by: str, entry: Entry, seen: dict[str, int], only_check: bool) -> ImportedRow:
    name, rating = _name_for(entry.name), _rating_in(entry.rating)
    if twins := [seen[look] for look in looks(name) if look in seen]:
        raise ValueError(f"Row {twins[0]} has this name, or one that looks like it")
    seen |= dict.fromkeys(looks(name), entry.row)
    known = names.find(name)
    if known and known.unclaimed and known.given_code and not known.operator:
        code = None if only_check else given_codes.code_from(known.given_code)
        return _row(
            entry, "unclaimed", known.name, ratings.current_ratings([known.id])[known.id], code
        )
    account_id, source = ids.new_id(), given_codes.new_source()
    claims = claims_on(name, account_id)
    if only_check:
        return _row(entry, "new", name, rating)
    _, writes = new_member(account_id, name, rating, unclaimed=True, given_code=source)
    transact([*claims, *writes, audit.record(by, "import-member", name=name, rating=rating)])
    return _row(entry, "new", name, rating, given_codes.code_from(source))


def _name_for(given: str) -> str:
    """People's names have spaces, commas and apostrophes, and the site's have none."""
    return valid_name(re.sub(r"[ ,]+", "_", re.sub("['\u2019]", "", given)))


def _rating_in(cell: str) -> int:
    if cell.lower() in _NO_RATING:
        return FIRST_RATING
    rating = roster_file.number_in(cell)
    if rating is None or not LEAST_RATING <= rating <= HIGHEST_RATING:
        span = f"{LEAST_RATING} to {HIGHEST_RATING:,}"
        raise ValueError(f"The rating \u201c{cell[:20]}\u201d is not a number from {span}")
    return rating


def _row(
    entry: Entry,
    status: Literal["new", "unclaimed", "refused"],
    name: str | None = None,
    rating: int | None = None,
    code: str | None = None,
    detail: str | None = None,
) -> ImportedRow:
    return {
        "row": entry.row,
        "given": entry.name[:100],
        "status": status,
        "name": name,
        "rating": rating,
        "code": code,
        "detail": detail,
    }
