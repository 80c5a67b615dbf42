"""A map that cannot be played, or would not fit, is refused with its line and cause."""

import json
import random
import zlib
from pathlib import Path

import pytest

from hegemon.maps import board_document
from hegemon.maps.reading import MAX_BYTES, MapError, MapTooLarge, read_map

SAMPLES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in (Path(__file__).parent / "samples").iterdir()
}


def refusal(data, **options):
    with pytest.raises(MapError) as caught:
        read_map(data if isinstance(data, bytes) else data.encode(), id="m", **options)
    return caught.value


def ring(size, reach=1, name="Land_{}".format):
    """A Domination map on which each territory borders the next `reach` on either side."""
    steps = [step for step in range(-reach, reach + 1) if step]
    countries = (f"{at} {name(at)} 1 {at} {at % 7}" for at in range(size))
    borders = (" ".join(str((at + step) % size) for step in [0, *steps]) for at in range(size))
    return "\n".join(["[continents]", "All 1", "[countries]", *countries, "[borders]", *borders])


@pytest.mark.parametrize(
    ("sample", "old", "new", "line", "cause"),
    [
        ("domination", "4 3 5", "4 3 6", 23, '"Malmö" has the unknown neighbour "6"'),
        ("domination", "4 3 5", "4 3 0", 23, 'unknown neighbour "0"'),
        ("domination", "4 3 5", "4 3 " + "9" * 5000, 23, "unknown neighbour"),
        ("domination", "4 3 5", "9 3 5", 23, 'the unknown country "9"'),
        ("domination", "Lund 2", "Lund 3", 17, "continent 3, but [continents] lists 2"),
        ("domination", "Lund 2", "Lund 0", 17, "continent 0"),
        ("domination", "Lund 2 250 100", "Lund 2 1", 17, '"number Name continent x y"'),
        ("domination", "5 Lund 2 250 100", "5", 17, '"number Name continent x y"'),
        ("domination", "5 Lund", "4 Lund", 17, 'which line 16 gave to "Malmö"'),
        ("domination", "250 100", "1e999 100", 17, "from -1,000,000 to 1,000,000"),
        ("domination", "Shore 2 green", "Shore green", 9, "no whole number for its bonus"),
        ("domination", "Shore 2", "Shore 100000", 9, "more than 99,999"),
        ("domination", "3 1 2 4", "3 1 4", 14, '"Køge Bay" cannot be reached from "Helsingør"'),
        ("domination", "2 3\n", "2\n", 14, '"Køge Bay" is a dead end'),
        ("domination", "1 3 5\n2 3\n3 1 2 4\n4 3 5\n5 4 1", "1 2\n2 1\n3 4\n4 5\n5 3", 13, "(2 "),
        ("domination", "[borders]", "[bordres]", None, "no [borders] section"),
        ("conquest", "Shore,Amager\n", "Shore,Amagre\n", 12, 'unknown neighbour "Amagre"'),
        ("conquest", "160,West Shore", "160,North Shore", 12, 'unknown continent "North Shore"'),
        ("conquest", "80,160", "80,south", 12, '"Name,x,y,Continent,Neighbour,..."'),
        ("conquest", "80,160", "nan,inf", 12, '"Name,x,y,Continent,Neighbour,..."'),
        ("conquest", "80,160", "80," + "1" * 200_000, 12, "the line cannot be read"),
        ("conquest", "Shore=3", "Shore=2.5", 8, '"Name=bonus"'),
        ("conquest", "Shore=3", "Shore=3\nEast Shore=4", 9, "line 8 gave it 3"),
        ("conquest", "[Continents]", "", None, "no [continents] section"),
        ("hegemon", '["Amager"]', '["Amagre"]', 9, 'unknown neighbour "Amagre"'),
        ("hegemon", '["Amager"]', "[true]", 9, '"borders" must be a list of ids or names'),
        ("hegemon", '"x": 80', '"x": NaN', 9, "must be numbers from"),
        ("hegemon", '"x": 80', '"x": ' + "9" * 5000, 9, "must be numbers from"),
        ("hegemon", '"x": 80', '"x": true', 9, '"x" must be a number'),
        ("hegemon", '"x": 80,', '"x": 80', 9, "not valid JSON"),
        ("hegemon", '"y": 1', '"id": "one", "y": 1', 10, 'two territories have the id "one"'),
        ("hegemon", '"bonus": 3', '"bonus": Infinity', 5, "must be a whole number"),
        ("hegemon", ', "bonus": 3', "", 5, '"bonus" is missing'),
        ("hegemon", '"East Shore", "b', '"West Shore", "b', 5, "two continents are called"),
        ("hegemon", '"continents"', '"regions"', 1, '"continents" is missing'),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_a_refusal_gives_line_and_cause(sample, old, new, line, cause, line_end):
    assert old in SAMPLES[sample]
    error = refusal(SAMPLES[sample].replace(old, new).replace("\n", line_end))
    assert (type(error), error.line) == (MapError, line)
    assert cause in str(error)
    assert str(error).startswith(f"line {line}: ") == (line is not None)
    assert len(str(error)) < 250


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"\xef\xbb\xbf \r\n", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a map file"),
        (b"\xff\xfe\x00\xd8a", "not a map file"),
        (b"[1, 2]", "not a map file"),
        (b'{"a":' + b"[" * 200_000, "nested too deeply"),
        (b"[Continents]\n[Territories]", "at least 4 territories, and the map has 0"),
        (ring(3).encode(), "at least 4 territories, and the map has 3"),
    ],
    ids=range(8),
)
def test_what_is_no_map_is_refused(data, cause):
    assert cause in str(refusal(data))


def test_a_message_holds_none_of_the_files_control_characters():
    error = refusal(SAMPLES["hegemon"].replace('["Amager"]', r'["\u001b[2J\ud800"]'))
    assert str(error).endswith('unknown neighbour " [2J "')


def test_an_unknown_capital_is_refused():
    assert 'the capital "oslo"' in str(refusal(SAMPLES["conquest"], capitals=["lund", "oslo"]))


def test_the_limit_of_bytes_is_exact():
    data = (SAMPLES["conquest"] + ";").encode().ljust(MAX_BYTES, b"x")
    assert len(read_map(data, id="m").board.territories) == 5
    assert isinstance(refusal(data + b"x"), MapTooLarge)


def conquest(size, neighbours):
    names = [str(at) for at in range(size)]
    rows = (f"{name},1,1,All,{','.join(names[:neighbours])}" for name in names)
    return "\n".join(["[Continents]", "All=1", "[Territories]", *rows])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ring(501), "line 504: a map has at most 500 territories"),
        (conquest(501, 1), "line 504: a map has at most 500 territories"),
        ('{"territories": [' + "{}," * 300_000 + "]}", "at most 500 territories"),
        ("[countries]\n[continents]\n" + "A 1\n" * 501, "line 503: a map has at most 500 cont"),
        (ring(200, reach=63), "at most 25,000 borders"),
        (conquest(500, 500), "line 55: a map has at most 25,000 borders"),
    ],
    ids=range(6),
)
def test_a_map_past_a_limit_is_too_large(text, cause):
    error = refusal(text)
    assert isinstance(error, MapTooLarge)
    assert cause in str(error)


def wide_name(at):
    """The longest name, of the letters that take most room in JSON, and that compress least."""
    chance = random.Random(at)
    return "".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(80))


def test_a_map_at_every_limit_fits_an_item_and_an_answer():
    board = read_map(ring(500, reach=25, name=wide_name).encode(), id="m").board
    assert sum(len(land.borders) for land in board.territories) == 25_000
    body = json.dumps(board_document(board))
    assert len(zlib.compress(body.encode())) <= 350_000
    # Lambda's limit counts the body after it is quoted again inside the function's result.
    assert len(json.dumps({"body": body})) < 5_000_000


def test_a_map_that_compresses_badly_is_too_large():
    chance = random.Random(1)
    scattered = (" ".join(map(str, [at, *chance.sample(range(500), 48)])) for at in range(500))
    error = refusal("\n".join([ring(500, name=wide_name), *scattered]))
    assert isinstance(error, MapTooLarge)
    assert "too large to store" in str(error)


def test_warnings_are_bounded():
    one_way = "".join(f"\n{at} {(at + 2) % 60}" for at in range(60))
    warnings = read_map((ring(60) + one_way).encode(), id="m").warnings
    assert (len(warnings), warnings[-1]) == (51, "and 10 more")
