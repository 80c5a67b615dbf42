"""Which names count as the same. Stored keys are made by these functions, so they never change."""

import unicodedata

DOTTED_I = "i\u0307"
"""How the Turkish capital of `i` is spelled."""

# Letters that two scripts draw alike. Names from 1.0.0 have claimed no look but the one by these.
_TWINS = {
    "a": "\u0430\u0410\u03b1\u0391",
    "b": "\u0412\u0392\u042c",
    "c": "\u0441\u0421",
    "e": "\u0435\u0415\u0395",
    "f": "\u0584",
    "g": "\u0581",
    "h": "\u04bb\u04ba\u041d\u0397\u0570",
    "i": "\u0456\u03b9\u0131",
    "j": "\u0458\u0408\u0575",
    "k": "\u043a\u041a\u03ba\u039a\u0138",
    "l": "I\u0406\u0399\u04c0\u04cf\u053c",
    "m": "\u041c\u039c",
    "n": "\u039d\u0578",
    "o": "\u043e\u041e\u03bf\u039f\u0585\u0555",
    "p": "\u0440\u0420\u03c1\u03a1",
    "q": "\u0566",
    "s": "\u0455\u0405\u054f",
    "t": "\u0422\u03a4",
    "u": "\u03c5\u057d\u054d",
    "v": "\u03bd",
    "w": "\u0561",
    "x": "\u0445\u0425\u03c7\u03a7",
    "y": "\u0443\u0423\u04af\u04ae\u03b3\u03a5",
    "z": "\u0396",
    "\u0433": "\u0393",
    "\u043f": "\u03a0\u03c0",
    "\u0444": "\u03a6\u03c6",
    "\u064a": "\u06cc\u0649",
    "\u0643": "\u06a9",
    "\u3078": "\u30d8",
    "\u4e00": "\u30fc",
    "\u4e8c": "\u30cb",
    "\u516b": "\u30cf",
    "\u529b": "\u30ab",
    "\u535c": "\u30c8",
    "\u53e3": "\u30ed",
    "\u5915": "\u30bf",
    "\u5de5": "\u30a8",
}
_AS_SEEN = {ord(twin): letter for letter, twins in _TWINS.items() for twin in twins}


def spelling(name: str) -> str:
    """The same for a name in any letter case and Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def plain_spelling(name: str) -> str:
    """`spelling` with one `i`, as Turkish gives the dotted and dotless one other capitals."""
    return spelling(name).replace(DOTTED_I, "i").replace("\u0131", "i")


def appearance(name: str) -> str:
    """The same for names that look alike. It is apart from `spelling`, as case changes a look."""
    letters = unicodedata.normalize("NFKD", name)
    return spelling(letters.translate(_AS_SEEN))
