"""The routes that exist only locally: `/_admin`, `/_dev/clock` and download links."""

import hmac
import json
import math
from collections.abc import Callable, Mapping
from typing import TypeGuard

from hegemon.zones import rfc3339
from hegemon_cli.local.errors import AwsError, LocalError
from hegemon_cli.local.gateway.cors import cors_headers
from hegemon_cli.local.gateway.messages import Request, Response, problem, refusal
from hegemon_cli.local.services.functions import FunctionError
from hegemon_cli.local.stack import LocalStack
from hegemon_cli.local.template import Json

_ADMIN_FUNCTION = "AdminFunction"
_LATEST = 32_503_680_000  # the year 3000, well short of where dates overflow

OwnTasks = Mapping[str, Callable[[Json], Json]]
"""The operator's tasks that concern the server itself, by name. Each takes its arguments."""


def admin(stack: LocalStack, key: str, own_tasks: OwnTasks, request: Request) -> Response:
    """Invoke the admin function, as `aws lambda invoke` would on a deployed stack."""
    given = request.headers.get("authorization", "")
    if not hmac.compare_digest(given.encode(), f"Bearer {key}".encode()):
        return refusal(401, "Unauthorized")
    event = _json_object(request.body)
    if event is None:
        return problem(400, "malformed", "The body must be a JSON object.")
    if own_task := own_tasks.get(str(event.get("task"))):
        return _json(200, own_task(event.get("arguments", {})))
    try:
        return _json(200, stack.functions.run(_ADMIN_FUNCTION, event))
    except FunctionError as error:
        return _json(500, error.payload)
    except LocalError as error:
        return _json(500, {"errorType": type(error).__name__, "errorMessage": str(error)})


def move_clock(stack: LocalStack, request: Request) -> Response:
    if request.headers.get("origin", request.origin) != request.origin:
        return problem(403, "foreign_origin", "Pages of other sites may not move the clock.")
    body = _json_object(request.body) or {}
    seconds = body.get("advance_seconds")
    if len(body) != 1 or not _is_number(seconds) or not 0 <= seconds < _LATEST - stack.clock.now():
        detail = 'Send {"advance_seconds": N}: a number, 0 or more, short of the year 3000.'
        return problem(422, "malformed", detail)
    try:
        stack.advance(math.ceil(seconds))  # game time has whole seconds
    except LocalError as error:
        return problem(503, "unfinished", str(error))
    return _json(200, {"now": rfc3339(stack.clock.now())})


def download(stack: LocalStack, request: Request) -> Response:
    try:
        headers, body = stack.buckets.download(request.query_parameters().get("token", ""))
    except AwsError as error:
        return refusal(error.status, error.response["Error"]["Message"])
    # The link is the whole of the permission, whichever page follows it.
    shared = cors_headers({"AllowOrigins": ["*"]}, request)
    return Response(200, {**headers, **shared, "x-content-type-options": "nosniff"}, body)


def _is_number(value: object) -> TypeGuard[float]:
    return type(value) in (int, float)


def _json(status: int, value: object) -> Response:
    return Response(status, {"content-type": "application/json"}, json.dumps(value).encode())


def _json_object(body: bytes) -> Json | None:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
