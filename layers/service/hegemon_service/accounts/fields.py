"""The fields that requests about accounts share."""

from typing import Annotated

from pydantic import AfterValidator, Field

from hegemon_service.accounts.mail_addresses import LONGEST_ADDRESS, deliverable
from hegemon_service.accounts.names import LONGEST_NAME, valid_name
from hegemon_service.common.fields import BLANK_AS_EMPTY, Name

NewName = Annotated[
    Name,
    AfterValidator(valid_name),
    Field(description=f"Up to {LONGEST_NAME} letters of one script, digits, `_`, `-` and `.`."),
]
Password = Annotated[str, Field(max_length=256)]
NewPassword = Annotated[Password, Field(min_length=8)]
Email = Annotated[str, Field(max_length=LONGEST_ADDRESS), AfterValidator(deliverable)]
TypedCode = Annotated[str, Field(min_length=1, max_length=100)]
Invitation = Annotated[
    TypedCode | None, Field(description="Needed where `GET /site` says that `signup` is `invite`.")
]
About = Annotated[str, Field(max_length=500), BLANK_AS_EMPTY]
Location = Annotated[str, Field(max_length=60), BLANK_AS_EMPTY]
