"""The shapes of an error on the wire. Only the API's document loads them."""

from enum import StrEnum
from typing import NotRequired

from typing_extensions import TypedDict

from hegemon import RefusalCode
from hegemon_service.common.problems import Code
from hegemon_service.http.field_faults import FieldFault

ErrorCode = StrEnum(  # type: ignore[misc]
    "ErrorCode", sorted({code.text for code in Code} | {code.value for code in RefusalCode})
)
ErrorCode.__doc__ = "This release's codes. Go by the status of an error whose code is not here."


class ProblemDetails(TypedDict):
    """An error, as RFC 9457 has it."""

    title: str
    status: int
    code: ErrorCode | str
    detail: str
    seat: NotRequired[int]
    seconds_left: NotRequired[int]
    line: NotRequired[int | None]
    fields: NotRequired[list[FieldFault]]


class GatewayRefusal(TypedDict):
    """What the gateway refuses by itself: a missing or expired token, a huge body, a flood."""

    message: str
