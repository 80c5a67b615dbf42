"""Validating what a client sends, with errors that name the field and never repeat its value."""

import codecs
from typing import Literal, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from hegemon_service.common.problems import Code, Problem
from hegemon_service.http.field_faults import FaultKind, FieldFault, Limits
from hegemon_service.http.request import Request

MOST_JSON_BYTES = 64 * 1024
_MOST_FAULTS_NAMED = 5
_MOST_FAULTS_LISTED = 50
_LONGEST_NAME_SHOWN = 60

# Pydantic's names are its own to change, so clients get these.
_KINDS: dict[FaultKind, tuple[str, ...]] = {
    "missing": ("missing", "missing_argument"),
    "unknown": ("extra_forbidden", "unexpected_keyword_argument"),
    "type": ("_type", "_parsing", "int_from_float"),
    "range": ("_than", "_than_equal"),
    "length": ("too_short", "too_long"),
    "choice": ("literal_error", "enum"),
}
_LIMITS = {"ge": "minimum", "le": "maximum", "min_length": "min_length", "max_length": "max_length"}

Model = TypeVar("Model", bound=BaseModel)


class Body(BaseModel):
    """A JSON body. Its validator is built on first use, so a function pays only for its own."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


class Query(BaseModel):
    """A query string, whose values all arrive as text."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class PageQuery(Query):
    cursor: str | None = Field(None, description="The `next` of the page before.")
    limit: int = Field(50, ge=1, le=1000, description="At most this many; a page may hold fewer.")


def json_content(request: Request) -> bytes:
    """The body as JSON text. No body at all reads as an empty object."""
    content = request.content
    if len(content) > MOST_JSON_BYTES:
        raise Problem(Code.TOO_LARGE, f"The body has {len(content):,} bytes; the limit is 64 KB.")
    return content.removeprefix(codecs.BOM_UTF8).strip() or b"{}"


def read_body(model: type[Model], request: Request) -> Model:
    try:
        return model.model_validate_json(json_content(request))
    except ValidationError as error:
        raise _problem(error, "body") from None


def read_query(model: type[Model], request: Request) -> Model:
    try:
        return model.model_validate(request.query)
    except ValidationError as error:
        raise _problem(error, "query") from None


def _problem(error: ValidationError, source: Literal["body", "query"]) -> Problem:
    faults = error.errors(include_url=False, include_input=False)
    if faults[0]["type"] == "json_invalid":
        return Problem(
            Code.INVALID_JSON, f"The body is not valid JSON: {faults[0]['ctx']['error']}."
        )
    fields = [_describe(fault, source) for fault in faults[:_MOST_FAULTS_LISTED]]
    detail = " ".join(field["detail"] for field in fields[:_MOST_FAULTS_NAMED])
    return Problem(Code.INVALID_REQUEST, detail, fields=fields)


def _describe(fault: ErrorDetails, source: Literal["body", "query"]) -> FieldFault:
    field = ".".join(str(part)[:_LONGEST_NAME_SHOWN] for part in fault["loc"])
    kind = next((kind for kind, ends in _KINDS.items() if fault["type"].endswith(ends)), None)
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    detail = f"{field or f'The {source}'}: {message}."
    if fault["type"] == "extra_forbidden":
        detail = f"Unknown field '{field}' in the {source}."
    described = FieldFault(field=field, source=source, kind=kind or "invalid", detail=detail)
    context = fault.get("ctx", {})
    if limits := {name: context[key] for key, name in _LIMITS.items() if key in context}:
        described["limits"] = cast(Limits, limits)
    return described
