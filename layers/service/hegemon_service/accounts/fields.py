"""The fields that requests about accounts share."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from hegemon_service.accounts.names import LONGEST_NAME, valid_name
from hegemon_service.common.fields import Name

# What SES can send to, less quoted local parts. Nothing that could end a header gets through.
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})+")


def _valid_address(address: str) -> str:
    if not _ADDRESS.fullmatch(address) or "=?" in address:
        raise ValueError("This is not a plain mail address, such as ada@example.org")
    return address


NewName = Annotated[
    Name,
    AfterValidator(valid_name),
    Field(description=f"Up to {LONGEST_NAME} letters of one script, digits, `_`, `-` and `.`."),
]
Password = Annotated[str, Field(max_length=256)]
NewPassword = Annotated[Password, Field(min_length=8)]
Email = Annotated[str, Field(max_length=254), AfterValidator(_valid_address)]
TypedCode = Annotated[str, Field(min_length=1, max_length=100)]
