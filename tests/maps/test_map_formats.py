"""Each format, as people really save it, reads as the same board."""

import codecs
import json
import math
import re
import unicodedata
from itertools import combinations
from pathlib import Path

import pytest

from hegemon.maps import BUILTIN_MAPS, Board, Continent, Territory, board_document, builtin_board
from hegemon.maps.reading import read_map

SAMPLES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "samples").iterdir())
}
DOMINATION, CONQUEST, JSON = SAMPLES["domination"], SAMPLES["conquest"], SAMPLES["hegemon"]
COMMUNITY = Path(__file__).parents[3] / "shared/data/maps"

SOUND = Board(
    "m",
    "The Sound",
    (
        Territory("helsingør", "Helsingør", 0, (2, 4), False, 100, 40),
        Territory("køge-bay", "Køge Bay", 0, (2,), False, 80, 160),
        Territory("amager", "Amager", 0, (0, 1, 3), False, 130, 120),
        Territory("malmö", "Malmö", 1, (2, 4), False, 220, 140),
        Territory("lund", "Lund", 1, (3, 0), False, 250, 100),
    ),
    (
        Continent("west-shore", "West Shore", 2, (0, 1, 2)),
        Continent("east-shore", "East Shore", 3, (3, 4)),
    ),
)

SAVED_AS = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "pasted from a chat": lambda text: f"```json\n{text}\n```\n".encode(),
    "dos end mark": lambda text: text.encode() + b"\x1a",
    "zero padding": lambda text: text.encode() + bytes(3001),
    "utf-8 with mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 without mark": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian without mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "two encodings": lambda text: text.encode().replace("ö".encode(), b"\xf6", 1),
    "accent apart": lambda text: text.replace("ö", unicodedata.normalize("NFD", "ö"), 1).encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n \t\n").encode(),
    "stray space": lambda text: text.replace("\n", " \t\n\t ").replace(",", " , ").encode(),
    "slash comments": lambda text: ("// a map\n" + text.replace("\n", " // note, [x]\n")).encode(),
}
TYPED_AS = {
    "shouted headings": lambda text: re.sub(r"\[(\w+)\]", lambda m: f"[ {m[1].upper()} ]", text),
    "trailing commas": lambda text: text.replace("\n", ",,\n"),
    "comment lines": lambda text: text.replace("\n", "\n;[borders]\n  # 9 Old,1,2\n"),
    "comments after values": lambda text: text.replace("\n", " ; as drawn\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "a title": lambda text: "My best map so far\n" + text,
    "an unknown section": lambda text: text + "[notes]\n1 2 3,4=5\n",
    "sections in reverse": lambda text: re.sub(
        r"(?s)(\[[Cc]ontinents\].*?)(\[.*)", r"\2\n\1", text
    ),
}


def read(text, **options):
    return read_map(text.encode(), id="m", **options)


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)


def neighbours(board):
    return {t.id: [board.territories[at].id for at in t.borders] for t in board.territories}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_reads_the_same_however_it_was_saved(sample, way):
    reading = read_map(SAVED_AS[way](SAMPLES[sample]), id="m")
    assert (reading.board, reading.warnings) == (SOUND, [])


@pytest.mark.parametrize("way", TYPED_AS)
@pytest.mark.parametrize("sample", ["domination", "conquest"])
def test_a_file_reads_the_same_however_it_was_typed(sample, way):
    reading = read(TYPED_AS[way](SAMPLES[sample]))
    assert (reading.board, reading.warnings) == (SOUND, [])


@pytest.mark.parametrize(
    ("sample", "old", "new"),
    [
        ("domination", "3 1 2 4", "3 1 1 3 2\n3 4 2"),
        ("domination", "3 1 2 4", "3, 1, 2, 4;all"),
        ("domination", "West_Shore 2 green", "West Shore 2"),
        ("domination", "West_Shore 2 green", "West Shore 2 light green"),
        ("domination", "West_Shore 2 green", "West_Shore 2 0"),
        ("domination", "2 Køge_Bay", "02 Køge Bay"),
        ("domination", "5 Lund 2 250 100", "5 Lund 2 250 100\n5  Lund 2 250.0 100"),
        ("conquest", "East Shore,Amager,Lund", "EAST SHORE,amager,,LUND,Amager,Malmö"),
        ("conquest", "East Shore,Amager,Lund", '"East Shore", "Amager","Lund"'),
        ("conquest", "East Shore,Amager,Lund", "East Shore,\uff21mager,Lund"),
        ("conquest", "Amager,Lund\nLund", "Amager\nmalmö,220,140,East Shore,Lund\nLund"),
        ("conquest", "East Shore=3", "East Shore = +3\neast shore=3"),
        ("hegemon", '"Helsingør"]}\n', '"HELSINGØR", "malmö",],},\n'),
        ("hegemon", '"bonus": 3', '"bonus": 3.0, "id": null'),
    ],
)
def test_repeats_and_other_spellings_change_nothing(sample, old, new):
    reading = read(edited(SAMPLES[sample], old, new))
    assert (reading.board, reading.warnings) == (SOUND, [])


def test_domination_numbers_need_not_be_in_order():
    text = edited(DOMINATION, "5 Lund", "70 Lund")
    assert read(re.sub(r"\b5\b", "70", text)).board == SOUND


def test_windows_1252_that_is_partly_valid_utf8_is_still_windows_1252():
    text = CONQUEST.replace("Lund", "CAFÉ\u2019S")
    assert read_map(text.encode("cp1252"), id="m").board.territories[4].name == "CAFÉ\u2019S"


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("St. John's & Co", "st-john-s-co"),
        ("#1", "1"),
        ("Room # 1", "room-1"),
        ("Нижний Новгород", "нижний-новгород"),
        ("北京", "北京"),
        ("दिल्ली", "दिल्ली"),
        ("???", "territory"),
        ("<b>Bold</b>", "b-bold-b"),
    ],
)
def test_any_name_is_kept_and_gets_an_id(name, id):
    land = read(CONQUEST.replace("Lund", name)).board.territories[4]
    assert (land.name, land.id) == (name, id)


def test_a_repeated_name_never_takes_the_id_of_another():
    text = DOMINATION.replace("Helsingør", "Isle").replace("Køge_Bay", "ISLE")
    board = read(text.replace("Lund", "Isle_2")).board
    assert list(board.index) == ["isle", "isle-3", "amager", "malmö", "isle-2"]


def test_namesakes_are_told_apart_by_who_names_whom():
    reading = read(CONQUEST.replace("Køge Bay", "Lund"))
    assert reading.warnings == []
    assert neighbours(reading.board) == {
        "helsingør": ["amager", "lund-2"],
        "lund": ["amager"],
        "amager": ["helsingør", "lund", "malmö"],
        "malmö": ["amager", "lund-2"],
        "lund-2": ["malmö", "helsingør"],
    }


def test_a_namesake_that_cannot_be_told_apart_is_the_nearest_with_a_warning():
    text = edited(CONQUEST, "East Shore,Malmö,Helsingør", "East Shore,Helsingør")
    reading = read(text.replace("Køge Bay", "Lund"))
    assert neighbours(reading.board)["malmö"] == ["amager", "lund-2"]
    assert "the nearest, on line 16, is taken" in reading.warnings[1]


def test_names_hold_nothing_but_text():
    board = read(JSON.replace("Lund", r"Lu\ud800\u0007\u202end\nby"), name="a\udc80\x1b\nb").board
    assert (board.name, board.territories[4].name) == ("a b", "Lund by")


def test_a_long_name_is_cut_with_a_warning_and_still_told_from_its_like():
    long = "x" * 100
    reading = read(CONQUEST.replace("Lund", long + "1").replace("Malmö", long + "2"))
    first, second = reading.board.territories[3:]
    assert (first.name, first.id, second.id) == ("x" * 80, "x" * 40, "x" * 38 + "-2")
    assert (first.borders, second.borders) == ((2, 4), (3, 0))
    assert "is cut to 80 characters" in reading.warnings[0]


def test_a_one_way_border_is_kept_with_a_warning():
    reading = read(edited(DOMINATION, "2 3\n", "2 3 5\n"))
    assert neighbours(reading.board)["køge-bay"] == ["amager", "lund"]
    assert neighbours(reading.board)["lund"] == ["malmö", "helsingør"]
    assert reading.warnings == ['line 21: one-way border from "Køge Bay" to "Lund"']


def test_an_empty_continent_is_left_out_and_a_negative_bonus_is_zero():
    reading = read(edited(CONQUEST, "West Shore=2", "Atlantis=9\nWest Shore=-2"))
    assert reading.board.territories == SOUND.territories
    assert [group.bonus for group in reading.board.continents] == [0, 3]
    assert reading.warnings == [
        'line 7: "Atlantis" has no territories, and is left out',
        'line 8: the bonus of "West Shore" is negative, and counts as 0',
    ]


def test_an_unknown_json_field_is_named_in_a_warning():
    reading = read(edited(JSON, '"x": 80', '"capitol": true, "x": 80'))
    assert reading.warnings == ['line 9: the unknown field "capitol" is ignored']


def test_the_callers_name_and_capitals_replace_the_files():
    text = edited(JSON, '"x": 80', '"capital": true, "x": 80')
    assert read(text).board.capitals == read(text, capitals=[""]).board.capitals == (1,)
    board = read(text, name=" Øresund ", capitals=["lund", " Helsingør"]).board
    assert (board.name, board.capitals) == ("Øresund", (0, 4))


@pytest.mark.parametrize(
    ("sample", "points", "instead"),
    [
        ("domination", r" \d{2,} \d{2,}\n", "\n"),
        ("conquest", r",\d+,\d+", ""),
        ("conquest", r",\d+,\d+", ",,"),
        ("conquest", r",\d+,\d+", ",0,0"),
        ("hegemon", r'"x": \d+, "y": \d+,', ""),
    ],
)
def test_a_map_without_points_gets_its_own(sample, points, instead):
    reading = read(re.sub(points, instead, SAMPLES[sample]))
    assert neighbours(reading.board) == neighbours(SOUND)
    assert len({(land.x, land.y) for land in reading.board.territories}) == 5
    assert "5 of 5 territories have no position" in reading.warnings[0]


def test_one_missing_point_moves_no_other():
    *others, lund = read(edited(CONQUEST, "250,100", "250,")).board.territories
    assert tuple(others) == SOUND.territories[:4]
    assert math.dist((lund.x, lund.y), (160, 90)) < 30


@pytest.mark.parametrize("id", BUILTIN_MAPS)
def test_made_up_points_keep_neighbours_near_each_other(id):
    document = board_document(builtin_board(id))
    for land in document["territories"]:
        del land["x"], land["y"]
    board = read(json.dumps(document)).board
    points = [(land.x, land.y) for land in board.territories]
    apart = [math.dist(a, b) for a, b in combinations(points, 2)]
    borders = [
        math.dist(points[a], points[b]) for a, near in enumerate(board.touching) for b in near
    ]
    assert min(apart) >= 50
    assert sum(borders) / len(borders) < 0.55 * sum(apart) / len(apart)


@pytest.mark.parametrize("id", BUILTIN_MAPS)
def test_a_served_map_can_be_uploaded_again(id):
    reading = read_map(json.dumps(board_document(builtin_board(id))).encode(), id=id)
    assert (reading.board, reading.warnings) == (builtin_board(id), [])


def test_the_examples_in_the_manual_are_one_playable_map():
    manual = (Path(__file__).parents[2] / "docs/maps.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```(?:ini|json)\n(.*?)```", manual)
    first, *others = (neighbours(read(example).board) for example in examples)
    assert others == [first, first]


@pytest.mark.skipif(not COMMUNITY.exists(), reason="the community's map files are not here")
def test_real_files_have_their_known_counts():
    for file, expected in json.loads((COMMUNITY / "expected.json").read_bytes()).items():
        reading = read_map((COMMUNITY / file).read_bytes(), id="m")
        board = reading.board
        counts = {
            "territories": len(board.index),
            "continents": len(board.continents),
            "borders": sum(len(land.borders) for land in board.territories),
            "one_way": len(reading.warnings),
            "bonus_sum": sum(group.bonus for group in board.continents),
        }
        assert counts == {what: expected[what] for what in counts}, file


def test_a_terminals_colours_are_no_part_of_a_name():
    assert read_map(JSON.encode(), id="m", name="\x1b[1;32mSound\x1b[0m").board.name == "Sound"
