"""A club's list reads the same, however a spreadsheet saved it."""

import pytest

from hegemon_service.accounts import roster_file
from hegemon_service.common.problems import Problem

PLAIN = "Name,Rating\nAnna Müller,1520\nJosé,980\n"
SAVED = {
    "Excel's UTF-8": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel in Germany": "Name;Rating\r\nAnna Müller;1.520\r\nJosé;979,6\r\n;\r\n".encode("cp1252"),
    "Excel's Unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": PLAIN.replace("\n", "\r").encode(),
    "a stated separator": ("sep=|\n" + PLAIN.replace(",", "|")).encode(),
    "formatted numbers": 'Player,Elo (2026)\n"Anna Müller","1,520.0"\n José , 980\n'.encode(),
    "a French number": "Name;Rating\nAnna\u00a0Müller;1\u202f520\nJosé;980\n".encode(),
    "a title, more columns": "Club\n,,\nNo,Rating,Name\n1,1520,Anna Müller\n2,980,José".encode(),
    "two columns of names": "Surname,First name,Points\nMüller,Anna,1520\n,José,980\n".encode(),
    "a member's number": "Member #,First,Last,Elo\n1,Anna,Müller,1520\n2,José,,980".encode(),
    "name and surname": "Name,Surname,Rating\nAnna,Müller,1520\nJosé,,980".encode(),
    "points too": "Name,Points,Current Elo\nAnna Müller,145,1520\nJosé,120,980".encode(),
    "a sum below": (PLAIN + "\nAverage,1250").encode(),
    "no headings": "1520,Anna Müller\n980,José\n".encode(),
    "split accents": "Name,Rating\nAnna Mu\u0308ller,1520\nJose\u0301\u200b,980\n".encode(),
}


def members(data):
    entries = roster_file.read(data, None).entries
    return [(entry.name, roster_file.number_in(entry.rating)) for entry in entries]


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_a_plain_one(way):
    assert members(SAVED[way]) == members(PLAIN.encode()) == [("Anna Müller", 1520), ("José", 980)]


def test_a_member_called_like_a_heading_is_a_member():
    assert members(b"Nick,1500\nBo,1400") == [("Nick", 1500), ("Bo", 1400)]
    assert members(b"Ada,1500\nNick,\nBo,900") == [("Ada", 1500), ("Nick", None), ("Bo", 900)]
    assert members(b"Ada\nNick\nBo") == [("Ada", None), ("Nick", None), ("Bo", None)]


def test_a_comma_in_a_name_does_not_outvote_the_semicolons():
    assert members(b"Name;Rating\nSmith, Jo;1500,4\n") == [("Smith, Jo", 1500)]
    assert members(b"Name\nSmith, Jo\nBo") == [("Smith Jo", None), ("Bo", None)]


def test_a_guess_comes_with_a_warning():
    assert "headed Rating" in roster_file.read(b"Name,Strength\nada,1500", None).warnings[0]
    assert "headed Name" in roster_file.read(b"ada,1500", None).warnings[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "lists nobody"),
        (b"Name,Rating\n", "lists nobody"),
        (b"PK\x03\x04...", "Save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"Rating,Joined\n1500,2026-01-01", "Head the column"),
        (b"ada,1500,Oslo", "Head the column"),
        (b'Name,Rating\n"ada,1500\nbo,1400\n', "quotation mark"),
        (b"Name,Rating 2025,Rating 2026\nada,900,950", "could each be the rating"),
        (b"ada\n" * 251, "250 at a time"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        roster_file.read(data, None)
