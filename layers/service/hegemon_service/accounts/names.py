"""Which names are allowed. A name keeps to one script."""

import re
import unicodedata
from itertools import pairwise

LONGEST_NAME = 20

_SHARED = frozenset("0123456789_-.")
# Unicode's names for letters start with their script. Scripts that mostly imitate Latin capitals,
# such as Cherokee and Lisu, are left out.
_SCRIPT = re.compile(
    "ARABIC LETTER|ARMENIAN|BENGALI|DEVANAGARI|ETHIOPIC|GEORGIAN|GUJARATI|GURMUKHI|HANGUL SYLLABLE"
    "|HEBREW LETTER|KANNADA|KHMER(?! VOWEL INHERENT)|LAO|MALAYALAM|MYANMAR|ORIYA|SINHALA|TAMIL"
    "|TELUGU|THAI|TIBETAN"
)
_HAN_OR_KANA = re.compile("CJK UNIFIED|HIRAGANA|KATAKANA|IDEOGRAPHIC ITERATION")
# The letters of living languages. Beyond them lie phonetic and historic twins of a to z.
_ALPHABETS = {
    "LATIN": re.compile("[A-Za-z\xc0-\u017e\u018f\u0259ƠơƯư\u01cd-\u021b\u1e00-\u1ef9]"),
    "GREEK": re.compile("[\u0386-\u03ce]"),
    "CYRILLIC": re.compile("[\u0400-\u045f\u0490-\u04f9]"),
}


def valid_name(typed: str) -> str:
    """The name as it will be shown. Raises ValueError, saying why, if it is not allowed."""
    name = unicodedata.normalize("NFKC", typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"A name has 1 to {LONGEST_NAME} characters")
    if len({_script(character) for character in name if character not in _SHARED}) > 1:
        raise ValueError("A name takes its letters from one script")
    if not name[0].isalnum():
        raise ValueError("A name starts with a letter or a digit")
    if any(_is_mark(one) and one == other for one, other in pairwise(name)):
        raise ValueError("A name cannot have the same mark twice on one letter")
    return name


def _script(character: str) -> str:
    if character.isalpha() or _is_mark(character):
        for script, letters in _ALPHABETS.items():
            if letters.match(character):
                return script
        called = unicodedata.name(character, "")
        if _HAN_OR_KANA.match(called):
            return "HAN"
        if known := _SCRIPT.match(called):
            return known[0]
    which = f"{unicodedata.name(character, 'such character').lower()} (U+{ord(character):04X})"
    raise ValueError(f"A name has letters, digits, '_', '-' and '.', but no {which}")


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc")
