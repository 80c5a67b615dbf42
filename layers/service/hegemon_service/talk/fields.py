"""The texts that players write. They are kept as they came, and their lengths count characters."""

from typing import Annotated

from pydantic import AfterValidator, Field


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("The text is empty")
    return text


PostText = Annotated[str, Field(min_length=1, max_length=500), AfterValidator(_not_blank)]
MessageText = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(_not_blank)]
