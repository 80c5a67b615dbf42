"""From the bytes of a file to its characters, by a stated charset or else by the likeliest."""

import codecs
import re
from typing import NamedTuple

from hegemon.maps.reading.errors import quoted

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = "windows-1252"
# What "surrogateescape" makes of a byte that is not UTF-8, and what Windows-1252 means by it.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode(_WESTERN, "replace") for byte in range(128, 256)
}
_STRAY_BYTE = re.compile("[\udc80-\udcff]")

# Programs give a standard's name to Windows' wider version of it.
_SUPERSETS = {
    "iso8859-1": _WESTERN,
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
# Python decodes these too, but no file is saved in them, and some take quadratic time.
_NOT_CHARSETS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined"}

# Text that keeps to one of these is Western, also in a language that the detector does not know.
_WESTERN_ALPHABETS = (
    "àâæçéèêëîïôœùûüÿ",  # French, Albanian
    "áàâãçéêíóôõúü",  # Portuguese
    "áéíñóúü",  # Spanish
    "àçéèíìïóòúùü",  # Catalan, Italian
    "åäæéöøüß",  # German, Danish, Finnish, Norwegian, Swedish
    "áæðéíóöúýþ",  # Icelandic
)
_PUNCTUATION = "\xa0\xb4\u2013\u2014\u2018\u2019“”«»…°ºª·©®™"
_LATIN = (_WESTERN, "windows-1250", "iso-8859-2", "windows-1254", "windows-1257")
_OTHER_SCRIPTS = (
    *("windows-1251", "koi8-r", "koi8-u", "cp866", "iso-8859-5", "windows-1253", "iso-8859-7"),
    *("windows-1255", "windows-1256", "cp874", "gb18030", "big5hkscs", "cp932", "euc-jp", "cp949"),
)
# No byte below "@" is half of a common two-byte character, so words can be cut there.
_WORD = re.compile(rb"[@-\xff]{2,}")
_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_RULED_LINE = re.compile(rb"([\x80-\xff])\1{3,}+")
_SAMPLE_BYTES = 8000
_CLEAR_LEAD = 2.0  # times the detector's score for another reading
_SOME_LEAD = 1.25
_LEAST_SCORE = 0.02


class Characters(NamedTuple):
    text: str
    warnings: tuple[str, ...] = ()


def codec_for(charset: str) -> str | None:
    """Python's codec for a charset's name, if there is one."""
    label = charset.strip().lower().removeprefix("x-")
    try:
        name = codecs.lookup(re.sub(r"^windows-(?=\d+$)", "cp", label)).name
        if name in _NOT_CHARSETS:
            return None
        "".encode(name)  # refuses what is not for text, such as zlib
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name)


def characters(data: bytes, charset: str | None) -> Characters:
    """A byte-order mark outranks `charset`, as in a browser: clients state one by habit."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return Characters(data.decode(encoding, "replace"))
    if not charset or data.startswith(codecs.BOM_UTF8):
        return _detected(data.removeprefix(codecs.BOM_UTF8))
    codec = codec_for(charset)
    if codec is None:
        return _detected(data, f"the charset {quoted(charset)} is unknown, and is ignored")
    try:
        return Characters(data.decode(_unmarked_utf_16(data) or codec))
    except UnicodeError:
        return _detected(data, f"the file is not in {quoted(charset)}, so that is ignored")


def _unmarked_utf_16(data: bytes) -> str | None:
    """It shows in the zero byte beside each ASCII letter, of which UTF-32 has three."""
    start = data[:2000].rstrip(b"\0")
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) <= len(start) // 10 or min(even, odd) > len(start) // 4:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _detected(data: bytes, *warnings: str) -> Characters:
    if encoding := _unmarked_utf_16(data):
        return Characters(data.decode(encoding, "replace"), warnings)
    text = data.decode("utf-8", "surrogateescape")
    strays = _STRAY_BYTE.subn("", text)[1]
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if 2 * strays <= beyond_ascii:
        # A file edited in two programs is UTF-8 with a few letters of Windows-1252.
        return Characters(text.translate(_STRAY_BYTES) if strays else text, warnings)
    sample = _telling_words(data)
    encoding, is_sure = _guess(sample)
    if not is_sure:
        example = quoted(sample.split()[0].decode(encoding, "replace"))
        warnings += (
            f"the file's encoding was guessed to be {encoding}, which gives {example}: "
            "if that is wrong, state its charset or save it as UTF-8",
        )
    return Characters(data.decode(encoding, "replace"), warnings)


def _telling_words(data: bytes) -> bytes:
    """Each word that is not ASCII, once. Numbers, repeats and ruled lines would drown them."""
    words = dict.fromkeys(_WORD.findall(_RULED_LINE.sub(b" ", data)))
    sample = b" ".join(word for word in words if not word.isascii())
    return sample if len(sample) <= _SAMPLE_BYTES else sample[:_SAMPLE_BYTES].rsplit(b" ", 1)[0]


def _guess(sample: bytes) -> tuple[str, bool]:
    """An encoding, and whether it is beyond doubt. Most maps are Western, so that wins a tie."""
    used = {letter for letter in sample.decode(_WESTERN, "replace").lower() if not letter.isascii()}
    if any(used <= set(alphabet + _PUNCTUATION) for alphabet in _WESTERN_ALPHABETS):
        return _WESTERN, True
    candidates = _candidates(sample)
    scores = _scores(sample, candidates)
    readings = {encoding: sample.decode(encoding, "replace") for encoding in (*scores, _WESTERN)}

    def best_against(encoding: str) -> float:
        rivals = (other for other in scores if readings[other] != readings[encoding])
        return max(map(scores.__getitem__, rivals), default=0)

    western, rival = scores.get(_WESTERN, 0), best_against(_WESTERN)
    if _WESTERN in candidates and rival <= max(_CLEAR_LEAD * western, _LEAST_SCORE):
        return _WESTERN, rival < _SOME_LEAD * western
    best = max(scores, key=scores.__getitem__, default=_WESTERN)
    return best, scores.get(best, 0) >= _CLEAR_LEAD * max(best_against(best), 2 * _LEAST_SCORE)


def _candidates(sample: bytes) -> tuple[str, ...]:
    """Accented letters stand in ones and twos among plain ones, and other scripts in runs."""
    runs = [len(run) for run in _NOT_ASCII.findall(sample)]
    if 2 * sum(run for run in runs if run > 3) > sum(runs):
        return _OTHER_SCRIPTS
    is_sparse = 2 * sum(runs) < len(sample.replace(b" ", b""))
    return _LATIN if is_sparse and max(runs) <= 3 else _LATIN + _OTHER_SCRIPTS


def _scores(sample: bytes, candidates: tuple[str, ...]) -> dict[str, float]:
    import chardet  # slow to load, and few files need it

    found = chardet.detect_all(sample, ignore_threshold=True, include_encodings=candidates)
    return {each["encoding"].lower(): each["confidence"] for each in found if each["encoding"]}
