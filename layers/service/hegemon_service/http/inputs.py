"""Validating what a client sends, with errors that name the field and never repeat its value."""

import codecs
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from hegemon_service.common.problems import Code, Problem
from hegemon_service.http.request import Request

MOST_JSON_BYTES = 64 * 1024
_MOST_FAULTS_NAMED = 5
_LONGEST_NAME_SHOWN = 60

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
        raise _problem(error, "the body") from None


def read_query(model: type[Model], request: Request) -> Model:
    try:
        return model.model_validate(request.query)
    except ValidationError as error:
        raise _problem(error, "the query") from None


def _problem(error: ValidationError, whole: str) -> Problem:
    faults = error.errors(include_url=False, include_input=False)
    if faults[0]["type"] == "json_invalid":
        return Problem(
            Code.INVALID_JSON, f"The body is not valid JSON: {faults[0]['ctx']['error']}."
        )
    named = (_describe(fault, whole) for fault in faults[:_MOST_FAULTS_NAMED])
    return Problem(Code.INVALID_REQUEST, " ".join(named))


def _describe(fault: ErrorDetails, whole: str) -> str:
    field = ".".join(str(part)[:_LONGEST_NAME_SHOWN] for part in fault["loc"])
    if fault["type"] == "extra_forbidden":
        return f"Unknown field '{field}' in {whole}."
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{field or whole.capitalize()}: {message}."
