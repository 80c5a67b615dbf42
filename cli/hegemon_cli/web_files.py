"""The browser client's files as they are sent, by the local server and from the cloud alike."""

import re
from pathlib import Path

# Only comments that have their lines to themselves, which no string of the client's looks like.
_TYPE_COMMENT = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/(?=\r?$)", re.MULTILINE | re.DOTALL)


def as_sent(file: Path) -> bytes:
    """A module goes without its JSDoc, a fifth of its weight. Each line keeps its number."""
    content = file.read_bytes()
    if file.suffix != ".js" or file.parent.name == "vendor":
        return content
    return _TYPE_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
