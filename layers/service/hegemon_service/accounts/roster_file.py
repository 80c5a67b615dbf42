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

# For each role the headings that it goes by, from the surest.
_HEADINGS = {
    "name": (
        *("username", "nickname", "nick", "handle"),
        *("name", "fullname", "playername", "membername", "player", "member"),
    ),
    "first": ("firstname", "givenname", "forename", "first"),
    "last": ("lastname", "familyname", "surname", "last"),
    "rating": ("rating", "elo", "clubrating", "currentrating", "elorating", "points", "score"),
}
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
    warnings: list[str]


class _Columns(NamedTuple):
    name: Sequence[int]
    rating: int | None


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
    if not entries:
        raise _unreadable("The file lists nobody.")
    if len(entries) > MOST_MEMBERS:
        raise _unreadable(
            f"The file has {len(entries):,} rows. Send up to {MOST_MEMBERS} at a time."
        )
    if columns.rating is None:
        notes.append("no column is headed Rating, so everyone starts at the usual rating")
    return Roster(entries, [*warnings, *notes])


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
        is_under_a_name = place and widest == 1  # in a bare list, Nick is a member
        if not is_under_a_name and (columns := _headed(row)):
            return columns, [each for each in rows[place + 1 :] if each[1] != row], []
    used = [at for at in range(widest) if any(_cell(row, at) for _, row in rows)]
    if len(used) > 2:
        raise _unreadable("Head the column of names Name, and the column of ratings Rating.")
    used.sort(key=lambda at: sum(number_in(_cell(row, at)) is not None for _, row in rows))
    columns = _Columns(used[:1], used[1] if len(used) == 2 else None)
    return columns, rows, ["no column is headed Name, so every row is taken for a member"]


def _headed(row: list[str]) -> _Columns | None:
    if any(number_in(cell) is not None and len(cell) > 2 for cell in row[:2]):
        return None  # a member who is called Nick
    words = [re.sub(r"\(.*\)|[\W\d_]", "", cell.casefold()) for cell in row]
    name, first, last, rating = (
        next((words.index(word) for word in known if word in words), None)
        for known in _HEADINGS.values()
    )
    if name is not None:
        return _Columns(
            [first, name] if first is not None and words[name] == "name" else [name], rating
        )
    parts = [at for at in (first, last) if at is not None]
    return _Columns(parts, rating) if parts else None


def _cell(row: list[str], at: int | None) -> str:
    return row[at] if at is not None and at < len(row) else ""


def _unreadable(detail: str) -> Problem:
    return Problem(Code.INVALID_ROSTER, detail)
