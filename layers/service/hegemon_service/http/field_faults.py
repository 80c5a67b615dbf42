"""What a validation error says of each field."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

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
