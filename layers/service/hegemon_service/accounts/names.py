"""Which names are allowed, and which look alike, by Unicode's UAX 31 and UTS 39.

`disarm` holds the data of UTS 39. It is loaded late, since only signing up needs it.
"""

import re
import unicodedata
from itertools import pairwise

from hegemon_service.common.text import is_invisible
from hegemon_service.stores.spelling import appearance, plain_spelling

LONGEST_NAME = 20

_SEPARATORS = "_-."
_TATWEEL = "\u0640"  # stretches an Arabic word and spells nothing
_TITLES = ("admin", "administrator", "moderator", "sysadmin", "sysop", "webmaster")
_OFFICES = (
    "hegemon",
    "mod",
    "official",
    "operator",
    "root",
    "server",
    "staff",
    "support",
    "system",
)
_FILLERS = ("bot", "game", "help", "real", "site", "team", "the")


def valid_name(typed: str) -> str:
    """The name as it will be shown. Raises ValueError, saying why, if it is not allowed."""
    name = unicodedata.normalize("NFKC", typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"A name has 1 to {LONGEST_NAME} characters")
    if unfit := next((each for each in name if not _may_be_in_a_name(each)), None):
        which = f"{unicodedata.name(unfit, 'such character').lower()} (U+{ord(unfit):04X})"
        raise ValueError(f"A name has letters, digits, '_', '-' and '.', but no {which}")
    if _mixes_scripts(name):
        raise ValueError("A name takes its letters from one script")
    if not name[0].isalnum():
        raise ValueError("A name starts with a letter or a digit")
    if any(_is_mark(one) and one == other for one, other in pairwise(name)):
        raise ValueError("A name cannot have the same mark twice on one letter")
    return name


def looks(name: str) -> set[str]:
    """Two names that share one of these pass for each other: as shown, or in another case."""
    shown = name.replace("\u0130", "i")
    # `disarm` knows only twins of Latin letters, and `appearance` some between other scripts.
    return {_skeleton(each) for each in (shown, appearance(shown), plain_spelling(name))}


def passes_for_staff(name: str) -> bool:
    """Whether a word of it is a title, as in `Admin_Bo`, or all of it names the site's offices."""
    titles, offices, fillers = (
        "|".join(map(_outline, words)) for words in (_TITLES, _TITLES + _OFFICES, _FILLERS)
    )
    title = re.compile(f"(?:{titles})s?")
    office = re.compile(f"(?:{fillers})*(?:{offices})s?(?:(?:{offices}|{fillers})s?)*")
    # A digit may stand for a letter, as in `adm1n`, or for a number, as in `admin1`.
    for reading in (name, re.sub(r"^\d+|\d+$", "", name)):
        words = [_outline(word) for word in re.split(f"[{re.escape(_SEPARATORS)}]", reading)]
        if any(map(title.fullmatch, words)) or office.fullmatch("".join(words)):
            return True
    return False


def _may_be_in_a_name(character: str) -> bool:
    spells = character.isalpha() or character.isdecimal() or _is_mark(character)
    continues = f"a{character}".isidentifier()  # XID_Continue
    return character in _SEPARATORS or (spells and continues and not is_invisible(character))


def _mixes_scripts(name: str) -> bool:
    """Japanese and Korean count as one script each, as do all that `disarm` has no name for."""
    import disarm

    letters = (each for each in name if each.isalpha() and unicodedata.category(each) != "Lm")
    named = {bool(disarm.detect_scripts(letter)) for letter in letters}
    return len(named) > 1 or disarm.is_mixed_script(name)


def _skeleton(name: str) -> str:
    import disarm

    plain = "".join(str(unicodedata.decimal(each, each)) for each in name if each != _TATWEEL)
    return disarm.skeleton_key(plain, digit_policy="tr39").replace("rn", "m")


def _outline(word: str) -> str:
    """A skeleton that also overlooks accents, and whether a stroke is an `i` or an `l`."""
    letters = unicodedata.normalize("NFD", _skeleton(word))
    return "".join(each for each in letters if not _is_mark(each)).replace("i", "l")


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc")
