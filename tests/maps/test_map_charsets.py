"""A map's names come out right in whatever encoding the file was saved."""

import json
import subprocess
import sys

import pytest

from hegemon.maps.reading import MapError, read_map
from hegemon_cli.main import main

RUSSIAN = "Москва Казань Самара Тверь"
NAMES = [
    ("windows-1251", RUSSIAN),
    ("koi8-r", RUSSIAN),
    ("cp866", RUSSIAN),
    ("gbk", "北京 上海 天津 广东"),
    ("gbk", "北京 Lund Amager Skagen"),
    ("big5", "臺北 高雄 花蓮 新竹"),
    ("shift_jis", "東京 大阪 北海道 さいたま"),
    ("euc-kr", "서울 부산 대구 인천"),
    ("windows-1253", "Αθήνα Σπάρτη Κρήτη Θήβα"),
    ("windows-1250", "Łódź Kraków Gdańsk Białystok Śląsk"),
    ("windows-1255", "ירושלים חיפה אילת נגב"),
    ("windows-1256", "القاهرة دمشق بغداد عمان"),
    ("windows-874", "กรุงเทพ เชียงใหม่ ภูเก็ต ลำปาง"),
]


def saved(names, encoding):
    ring = names.split()
    lines = [
        f"{name},{at},{at},All,{ring[at - 1]},{ring[(at + 1) % len(ring)]}"
        for at, name in enumerate(ring)
    ]
    text = "\n".join(["[Continents]", "All=2", "[Territories]", *lines])
    return text.encode(encoding.replace("windows-", "cp"))


def read(data, charset=None):
    reading = read_map(data, id="m", charset=charset)
    return " ".join(land.name for land in reading.board.territories), reading.warnings


@pytest.mark.parametrize(("encoding", "names"), NAMES)
def test_a_charset_is_obeyed_or_detected(encoding, names):
    assert read(saved(names, encoding), encoding) == (names, [])
    assert read(saved(names, encoding))[0] == names


@pytest.mark.parametrize(
    "names",
    [
        "Durrës Vlorë Korçë Shkodër",
        "Città Forlì Cantù Roma",
        "España Logroño Cádiz León",
        "Ísafjörður Þingvellir Húsavík Vík",
        "São Malmö Québec Zürich",
    ],
)
def test_western_names_stay_western(names):
    ruled = b"; " + b"\x97" * 60 + b"\n"
    assert read(ruled + saved(names, "cp1252")) == (names, [])


def test_only_a_doubtful_guess_is_named():
    assert read(saved(RUSSIAN, "cp1251"))[1] == []
    [warning] = read(saved("Тверь Lund Amager Skagen", "koi8-r"))[1]
    assert 'guessed to be koi8-r, which gives "Тверь"' in warning


@pytest.mark.parametrize("charset", ["utf-8", "binary", "punycode", "zlib", "a\0b"])
def test_a_charset_that_cannot_be_right_is_ignored_with_a_warning(charset):
    names, [warning] = read(saved(RUSSIAN, "cp1251"), charset)
    assert names == RUSSIAN
    assert "is ignored" in warning


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_what_the_file_shows_outranks_a_stated_charset(encoding):
    assert read(saved(RUSSIAN, encoding), "iso-8859-1") == (RUSSIAN, [])


def test_the_command_takes_an_encoding(tmp_path, capsys):
    file = tmp_path / "map"
    file.write_bytes(saved("Muğla Lund Amager Skagen", "cp1254") + b",Mu\xf0lo")
    assert main(["map", "check", str(file), "--encoding", "windows-1254"]) == 1
    assert "Muğlo" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["map", "check", str(file), "--encoding", "klingon"])
    assert "not a known charset" in capsys.readouterr().err


def test_the_detector_is_loaded_only_when_needed():
    data = saved("Malmö Køge Lund Amager", "cp1252")
    program = (
        "import sys; from hegemon.maps.reading import read_map; "
        f"read_map({data!r}, id='m'); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def json_map(bonus):
    lands = [
        {"id": 1, "continent": 7, "borders": [2, 4], "x": "1.5", "y": " 2 ", "capital": "TRUE"},
        {"ID": "2", "Continent": "7", "borders": "1, 3", "x": 2, "y": 2, "capital": 0},
        {"id": 3, "continent": 7, "borders": "2;4", "x": 3, "y": 2, "capital": ""},
        {"id": 4, "continent": 7, "borders": ["3", 1], "x": 4, "y": 2, "capital": 1},
    ]
    return json.dumps({"continents": [{"id": 7, "bonus": bonus}], "territories": lands}).encode()


@pytest.mark.parametrize("bonus", ["2", " +2 ", "2.0", 2.0])
def test_json_values_as_forms_and_spreadsheets_write_them(bonus):
    board = read_map(json_map(bonus), id="m").board
    assert board.continents[0].bonus == 2
    assert [(land.borders, land.capital, land.x) for land in board.territories] == [
        ((1, 3), True, 1.5),
        ((0, 2), False, 2),
        ((1, 3), False, 3),
        ((2, 0), True, 4),
    ]


@pytest.mark.parametrize("bonus", ["two", "2.5", "1,000", "", "nan", True])
def test_a_bonus_that_is_no_whole_number_is_refused(bonus):
    with pytest.raises(MapError, match="bonus"):
        read_map(json_map(bonus), id="m")
