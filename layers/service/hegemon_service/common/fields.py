"""The fields by which requests name a player or a thing, and the rules of free text."""

from typing import Annotated

from pydantic import AfterValidator, Field

from hegemon_service.common.text import is_blank, on_one_line


def _not_blank(text: str) -> str:
    if is_blank(text):
        raise ValueError("The text is empty")
    return text


def _trimmed(name: str) -> str:
    return name.strip(" \u00a0") or name


NOT_BLANK = AfterValidator(_not_blank)
"""For text that must show something."""
BLANK_AS_EMPTY = AfterValidator(lambda text: "" if is_blank(text) else text)
"""For text that may be left empty."""

Name = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_trimmed)]
"""As typed to find an account: in any letter case, and with the space that a phone adds."""
GameName = Annotated[str, Field(max_length=40), BLANK_AS_EMPTY, AfterValidator(on_one_line)]
Id = Annotated[str, Field(min_length=1, max_length=100)]
"""Of a post, a message, a report or a game."""
