"""The texts that players write. They are kept as they came, and their lengths count characters."""

from typing import Annotated

from pydantic import AfterValidator, Field

from hegemon_service.common.fields import NOT_BLANK
from hegemon_service.common.text import on_one_line

PostText = Annotated[str, Field(min_length=1, max_length=500), NOT_BLANK]
MessageText = Annotated[str, Field(min_length=1, max_length=1000), NOT_BLANK]
ForumText = Annotated[str, Field(min_length=1, max_length=5000), NOT_BLANK]
ThreadTitle = Annotated[
    str, Field(min_length=1, max_length=100), NOT_BLANK, AfterValidator(on_one_line)
]
