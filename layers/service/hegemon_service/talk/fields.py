"""The texts that players write. They are kept as they came, and their lengths count characters."""

from typing import Annotated

from pydantic import Field

from hegemon_service.common.fields import NOT_BLANK

PostText = Annotated[str, Field(min_length=1, max_length=500), NOT_BLANK]
MessageText = Annotated[str, Field(min_length=1, max_length=1000), NOT_BLANK]
