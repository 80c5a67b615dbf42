"""The shapes of an error on the wire."""

from enum import StrEnum
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from hegemon import RefusalCode
from hegemon_service.common.problems import Code

ErrorCode = StrEnum(  # type: ignore[misc]
    "ErrorCode", sorted({code.text for code in Code} | {code.value for code in RefusalCode})
)
ErrorCode.__doc__ = "This release's codes. Go by the status of an error whose code is not here."

FaultKind = Literal["missing", "unknown", "type", "range", "length", "choice", "invalid"]


class Limits(TypedDict, total=False):
    """The limit that a field has passed. Both ends are allowed."""

    minimum: int
    maximum: int
    min_length: int
    max_length: int


class FieldFault(TypedDict):
    """What is wrong with one field. `field` is a path with dots, or empty for the whole input."""

    field: str
    source: Literal["body", "query"]
    kind: FaultKind
    detail: str
    limits: NotRequired[Limits]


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
