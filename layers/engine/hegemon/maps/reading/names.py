"""Names as plain text, and the ids that are made from them."""

import re
import unicodedata
from collections.abc import Sequence

from hegemon.maps.reading.limits import MAX_ID_BYTES, MAX_NAME_LENGTH

# Controls, halves of surrogate pairs, and formatting such as a change of writing direction.
_NOT_TEXT = {"Cc", "Cs", "Cf"}
# Persian and the Indic scripts spell with these two formatting characters.
_JOINERS = "\u200c\u200d"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*+m")


def plain_name(name: str) -> str:
    """The name on one line, with nothing that is not text, and cut to the longest allowed."""
    letters = (
        letter
        for letter in " ".join(_TERMINAL_COLOUR.sub("", name).split())[: 4 * MAX_NAME_LENGTH]
        if unicodedata.category(letter) not in _NOT_TEXT or letter in _JOINERS
    )
    words = unicodedata.normalize("NFC", "".join(letters)).split()
    return " ".join(words)[:MAX_NAME_LENGTH].rstrip()


def name_key(name: str) -> str:
    """What the spellings of a name share, whatever their letter case or encoding of accents."""
    # Normalising takes quadratic time on a long run of accents, which no real name has.
    if len(name) <= 4 * MAX_NAME_LENGTH:
        name = unicodedata.normalize("NFKD", name)
    return " ".join(name.casefold().split())


def slug(name: str) -> str:
    """The name's letters and digits in lower case, in any script, with hyphens between words."""
    kept = (
        letter if unicodedata.category(letter)[0] in "LMN" else " "
        for letter in plain_name(name).lower()
    )
    return _shortened("-".join("".join(kept).split()), MAX_ID_BYTES)


def unique_ids(names: Sequence[str], fallback: str) -> list[str]:
    """An id for each name. A repeat gets `-2`, `-3`..., but never the id of another name."""
    wanted = [slug(name) or fallback for name in names]
    taken = set(wanted)
    repeats: dict[str, int] = {}
    ids = []
    for base in wanted:
        id = base
        if base in repeats:
            while id in taken:
                repeats[base] += 1
                suffix = f"-{repeats[base]}"
                id = _shortened(base, MAX_ID_BYTES - len(suffix)) + suffix
            taken.add(id)
        repeats.setdefault(base, 1)
        ids.append(id)
    return ids


def _shortened(id: str, size: int) -> str:
    return id.encode()[:size].decode(errors="ignore").rstrip("-")
