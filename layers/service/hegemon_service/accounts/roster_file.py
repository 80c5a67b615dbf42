"""Reading a club's names and ratings from a CSV file, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from hegemon.maps.reading.charsets import characters
from hegemon_service.common.problems import Code, Problem
from hegemon_service.common.text import is_invisible, on_one_line

MOST_MEMBERS = 250
MOST_BYTES = 1_000_000

# Headings without their spaces and marks, each kind from the surest.
_NICKNAME = ("username", "nickname", "nick", "handle")
_WHOLE_NAME = ("name", "fullname", "playername", "membername", "player", "member")
_FIRST_NAME = ("firstname", "givenname", "forename", "first")
_LAST_NAME = ("lastname", "familyname", "surname", "last")
_RATING = (r"rating|(^|[^a-z])elo($|[^a-z])", r"^(points|score)$")
_SUMS = ("total", "totals", "sum", "average", "mean", "median")
_ROWS_ABOVE_THE_HEADINGS = 10
_NOT_CSV = {
    b"PK\x03\x04": "an Excel or OpenDocument workbook",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
}
_NUMBER = re.compile(r"(\d{1,2}[.,'\u2019 ]\d{3}|\d{1,5})(?:[.,](\d+))?")


class Entry(NamedTuple):
    row: int
    name: str
    rating: str
    """Both as the file has them."""


class Roster(NamedTuple):
    entries: list[Entry]
    columns: list[str]
    warnings: list[str]


class _Columns(NamedTuple):
    name: Sequence[int]
    rating: int | None
    headings: Sequence[str] = ()


_Row = tuple[int, list[str]]


def read(data: bytes, charset: str | None) -> Roster:
    if len(data) > MOST_BYTES:
        raise Problem(Code.TOO_LARGE, f"The file has {len(data):,} bytes; the limit is 1 MB.")
    if kind := _NOT_CSV.get(data[:4]):
        raise _unreadable(f"This is {kind}. Save it as CSV, and send that.")
    text, warnings = characters(data, charset)
    columns, rows, notes = _layout(_rows(text))
    entries = [
        Entry(
            number,
            " ".join(_cell(row, at) for at in columns.name).strip(),
            _cell(row, columns.rating),
        )
        for number, row in rows
    ]
    while entries and entries[-1].name.casefold().rstrip(":") in _SUMS:
        notes.append(f"row {entries.pop().row} is taken for a sum, and left out")
    if not entries:
        raise _unreadable("The file lists nobody.")
    if len(entries) > MOST_MEMBERS:
        raise _unreadable(
            f"The file has {len(entries):,} rows. Send up to {MOST_MEMBERS} at a time."
        )
    if columns.rating is None:
        notes.append("no column is headed Rating, so everyone starts at the usual rating")
    return Roster(entries, list(columns.headings), [*warnings, *notes])


def number_in(cell: str) -> int | None:
    """No rating has three decimals, so 1.520 and 1,520 are both 1520, in whichever country."""
    found = _NUMBER.fullmatch(cell)
    if not found:
        return None
    return int(re.sub(r"\D", "", found[1])) + (int((found[2] or "0")[0]) >= 5)


def _rows(text: str) -> list[_Row]:
    """Split by whichever separator gives the most rows with several cells. Blank rows go."""
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if "\0" in text:
        raise _unreadable("This is not a text file. Save the sheet as CSV, and send that.")
    if text.count('"') % 2 and re.search(r'(^|[,;\t\r\n]) *"[^"]*$', text):
        raise _unreadable("A quotation mark opens a cell, and none closes it.")
    if stated := re.match(r'"?sep=(.)"?[\r\n]+', text):
        return _split(text[stated.end() :], stated[1])
    readings = [_split(text, separator) for separator in "\t;,"]
    return max(readings, key=lambda rows: sum(len(row) > 1 for _, row in rows))


def _split(text: str, separator: str) -> list[_Row]:
    try:
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        rows = [[_tidied(cell) for cell in row] for row in reader]
    except (csv.Error, ValueError) as error:
        raise _unreadable(f"The file is not CSV: {error}.") from None
    return [(number, row) for number, row in enumerate(rows, 1) if any(row)]


def _tidied(cell: str) -> str:
    shown = (each for each in on_one_line(cell) if each == " " or not is_invisible(each))
    return unicodedata.normalize("NFC", "".join(shown)).strip()


def _layout(rows: list[_Row]) -> tuple[_Columns, list[_Row], list[str]]:
    """The columns, the rows of members, and a warning if the columns are a guess."""
    widest = max((len(row) for _, row in rows), default=0)
    for place, (_, row) in enumerate(rows[:_ROWS_ABOVE_THE_HEADINGS]):
        below = [each for each in rows[place + 1 :] if each[1] != row]
        could_be_a_member = place and sum(map(bool, row)) == 1 and row[0].casefold() != "name"
        if not could_be_a_member and (columns := _headed(row, [cells for _, cells in below])):
            return columns, below, []
    used = [at for at in range(widest) if any(_cell(row, at) for _, row in rows)]
    if len(used) > 2 or any("rating" in map(str.casefold, row) for _, row in rows[:1]):
        raise _unreadable("Head the column of names Name, and the column of ratings Rating.")
    used.sort(key=lambda at: sum(number_in(_cell(row, at)) is not None for _, row in rows))
    columns = _Columns(used[:1], used[1] if len(used) == 2 else None)
    return columns, rows, ["no column is headed Name, so every row is taken for a member"]


def _headed(row: list[str], below: list[list[str]]) -> _Columns | None:
    if any(number_in(cell) is not None and len(cell) > 2 for cell in row[:2]):
        return None  # a member who is called Nick
    texts = [at for at in range(max(map(len, [row, *below]))) if not _is_of_numbers(below, at)]
    words = {re.sub(r"\(.*\)|[\W\d_]", "", _cell(row, at).casefold()): at for at in texts[::-1]}
    nick, whole, first, last = (
        [words[word] for word in known if word in words][:1]
        for known in (_NICKNAME, _WHOLE_NAME, _FIRST_NAME, _LAST_NAME)
    )
    if whole and len(row) == 1:  # a single column has no separator, so its commas are the names'
        return _Columns(texts, None, row)
    names = nick or (first + last if first and last else first + whole + last)
    if not names:
        return None
    rating = _rating_column(row)
    return _Columns(names, rating, [row[at] for at in (*names, rating) if at is not None])


def _is_of_numbers(rows: list[list[str]], at: int) -> bool:
    cells = [cell for row in rows if (cell := _cell(row, at))]
    return bool(cells) and all(number_in(cell) is not None for cell in cells)


def _rating_column(headings: list[str]) -> int | None:
    for pattern in _RATING:
        found = [at for at, cell in enumerate(headings) if re.search(pattern, cell.casefold())]
        found = [at for at in found if headings[at].casefold() == "rating"] or found
        if len(found) > 1:
            both = " and ".join(headings[at][:40] for at in found[:2])
            raise _unreadable(f"{both} could each be the rating. Head the right one Rating.")
        if found:
            return found[0]
    return None


def _cell(row: list[str], at: int | None) -> str:
    return row[at] if at is not None and at < len(row) else ""


def _unreadable(detail: str) -> Problem:
    return Problem(Code.INVALID_ROSTER, detail)
