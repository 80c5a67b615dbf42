"""The fields by which requests name a player or a thing."""

from typing import Annotated

from pydantic import Field

Name = Annotated[str, Field(min_length=1, max_length=100)]
"""As typed to find an account, in any letter case."""
Id = Annotated[str, Field(min_length=1, max_length=100)]
"""Of a post, a message, a report or a game."""
