"""The OpenAPI 3.1 document, made from the signatures and docstrings of the routes."""

import inspect
import re
from collections.abc import Iterable, Sequence
from functools import cache
from http import HTTPStatus
from typing import Any, get_args, get_origin

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from hegemon_service.common.problems import ProblemDetails
from hegemon_service.http.api import PREFIX, Answer, Route
from hegemon_service.http.errors import PROBLEM_JSON

Json = dict[str, Any]

_ABOUT = """\
An asynchronous conquest game for 2 to 6 players.

Sign up with `POST /accounts`, get a token from `POST /tokens`, and send it as \
`Authorization: Bearer <access_token>`. An error is `application/problem+json` with a stable \
`code`, and changes nothing. A JSON body has at most 64 KB. Times are RFC 3339, in UTC."""

_HEADERS = {
    "Idempotency-Key": "Up to 255 characters of your choice. For 24 hours a repeat with the same "
    "key has no second effect, and gets the first one's result.",
    "If-Match": 'A view\'s ETag, or `"<version>"`. The answer is 412 if the game has moved on.',
    "If-None-Match": "An ETag. The answer is 304 if nothing has changed.",
}
_REFERENCE = "#/components/schemas/{model}"


def document(routes: Sequence[Route]) -> Json:
    schemas, definitions = TypeAdapter.json_schemas(list(_types(routes)), ref_template=_REFERENCE)
    by_role = {role: schema for (role, _), schema in schemas.items()}
    paths: Json = {}
    for place, route in enumerate(routes):
        operation = _operation(route, by_role.get(f"{place} body"), by_role.get(f"{place} answer"))
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Hegemon", "version": "1", "description": _ABOUT},
        "servers": [{"url": PREFIX}],
        "security": [{"token": []}],
        "paths": dict(sorted(paths.items())),
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {"Refused": _refused(by_role["problem"])},
            "schemas": definitions["$defs"],
        },
    }


def _types(routes: Sequence[Route]) -> Iterable[tuple[str, JsonSchemaMode, TypeAdapter[Any]]]:
    adapter = cache(TypeAdapter)  # a view's takes long to build, and every action answers one
    yield "problem", "validation", adapter(ProblemDetails)
    for place, route in enumerate(routes):
        signature = route.endpoint.__annotations__
        if "body" in signature:
            yield f"{place} body", "validation", adapter(signature["body"])
        returned = signature["return"]
        origin: object = get_origin(returned)
        if origin is Answer:
            [returned] = get_args(returned)
        if returned not in (None, type(None)):
            yield f"{place} answer", "validation", adapter(returned)


def _operation(route: Route, body: Json | None, answer: Json | None) -> Json:
    summary, _, description = (inspect.getdoc(route.endpoint) or "").partition("\n\n")
    success: Json = {"description": HTTPStatus(route.status).phrase}
    if answer is not None:
        success["content"] = {"application/json": {"schema": answer}}
    operation: Json = {
        "operationId": route.endpoint.__name__,
        "tags": [route.endpoint.__module__.removeprefix("api.").partition(".")[0]],
        "summary": summary,
        "parameters": list(_parameters(route)),
        "responses": {
            str(route.status): success,
            **{str(status): {"description": why} for status, why in route.other_answers.items()},
            "default": {"$ref": "#/components/responses/Refused"},
        },
    }
    if description:
        operation["description"] = description
    if route.public:
        operation["security"] = []
    if route.takes_file:
        content: Json = {
            "application/octet-stream": {"schema": {"type": "string", "format": "binary"}}
        }
        operation["requestBody"] = {"required": True, "content": content}
    elif body is not None:
        fields = route.endpoint.__annotations__["body"].model_fields.values()
        operation["requestBody"] = {
            "required": any(field.is_required() for field in fields),
            "content": {"application/json": {"schema": body}},
        }
    return operation


def _parameters(route: Route) -> Iterable[Json]:
    text = {"type": "string"}
    for name in re.findall(r"\{(\w+)\}", route.path):
        yield {"name": name, "in": "path", "required": True, "schema": text}
    if model := route.endpoint.__annotations__.get("query"):
        query = model.model_json_schema()
        for name, schema in query["properties"].items():
            required = name in query.get("required", ())
            inlined = _inlined(schema, query.get("$defs", {}))
            yield {"name": name, "in": "query", "required": required, "schema": inlined}
    for name in route.headers:
        yield {"name": name, "in": "header", "description": _HEADERS[name], "schema": text}


def _inlined(schema: Json, definitions: Json) -> Json:
    """A query's schema without references, and without null, which a query string cannot say."""
    own = {key: value for key, value in schema.items() if value is not None}
    choices = [choice for choice in own.get("anyOf", ()) if choice != {"type": "null"}]
    if len(choices) == 1:
        del own["anyOf"]
        own = choices[0] | own
    if "$ref" in own:
        own = definitions[own.pop("$ref").rpartition("/")[2]] | own
    return own


def _refused(problem: Json) -> Json:
    gateway = {"type": "object", "properties": {"message": {"type": "string"}}}
    return {
        "description": "Refused. What the gateway refuses by itself has only a `message`.",
        "headers": {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}},
        "content": {PROBLEM_JSON: {"schema": problem}, "application/json": {"schema": gateway}},
    }
