"""Telling text from what only takes the place of it."""

import re
import unicodedata

# Unicode's Default_Ignorable_Code_Point outside category Cf, and two symbols that are drawn blank.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff\u2800\U0001d159]"
)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def is_invisible(character: str) -> bool:
    is_layout = unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp")
    return is_layout or bool(_BLANKS.match(character))


def is_blank(text: str) -> bool:
    return all(map(is_invisible, text))


def on_one_line(text: str) -> str:
    """With single spaces, and with nothing that could break a line or turn the text round."""
    return " ".join(_CONTROLS.sub(" ", text).split())
