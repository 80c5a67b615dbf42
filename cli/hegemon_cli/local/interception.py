"""Answers botocore's calls in this process, so that none reaches a network.

Botocore still validates and serialises each call, emits its events and raises its own errors.
Only signing, sending and its retries are left out.
"""

import functools
import io
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import botocore.handlers
from botocore import xform_name
from botocore.awsrequest import AWSResponse, HeadersDict
from botocore.response import StreamingBody
from botocore.signers import generate_presigned_url
from botocore.validate import validate_parameters

from hegemon_cli.local import invocation
from hegemon_cli.local.errors import AwsError, StorageFailure
from hegemon_cli.local.services.items import decode
from hegemon_cli.local.template import Json


@dataclass(frozen=True)
class AwsCall:
    function: str | None
    """The logical id of the calling function; None outside any."""
    service: str
    """Botocore's name for it, such as `dynamodb` or `stepfunctions`."""
    operation: str
    params: Json
    presigned: bool = False
    """Whether this only makes a URL, with which someone else may make the call."""


Hook = Callable[[AwsCall, Callable[[], Json]], Json]
"""Wraps a call. It gets the call and a function that performs it, and returns the answer."""


class Cloud:
    """The services that stand in for AWS, and the hooks around every call to them."""

    def __init__(self, report: Callable[[StorageFailure], None]) -> None:
        self.services: dict[str, Any] = {}
        self.hooks: list[Hook] = []
        self._report = report

    def call(self, service: str, operation: str, params: Json, *, presigned: bool = False) -> Json:
        running = invocation.current()
        call = AwsCall(running.function if running else None, service, operation, params, presigned)
        perform = functools.partial(self._perform, call)
        for hook in reversed(self.hooks):
            perform = functools.partial(hook, call, perform)
        return perform()

    def _perform(self, call: AwsCall) -> Json:
        name = ("presign_" if call.presigned else "") + xform_name(call.operation)
        method = getattr(self.services.get(call.service), name, None)
        if method is None:
            raise NotImplementedError(f"the local stack has no {call.service} {name}")
        try:
            answer: Json = method(call.params)
        except StorageFailure as failure:
            self._report(failure)
            if running := invocation.current():
                running.storage_failure = failure
            raise AwsError("InternalServerError", "The local disk failed.", 500) from failure
        return answer


_cloud: Cloud | None = None


def route_to(cloud: Cloud | None) -> None:
    """Send every client's calls to `cloud`; with None, let them go their usual way."""
    global _cloud
    _cloud = cloud


@functools.cache
def install() -> None:
    """Hook every botocore session that is made from now on."""
    last = botocore.handlers.REGISTER_LAST
    botocore.handlers.BUILTIN_HANDLERS += [
        ("provide-client-params", _remember_params),
        ("before-call", _answer, last),
        ("creating-client-class", _presign_locally, last),
    ]


def _remember_params(params: Json, model: Any, context: Json, **_: Any) -> None:
    if model.service_model.service_name == "dynamodb":
        # The service leaves this check to DynamoDB, and moto forgives more than DynamoDB does.
        validate_parameters(params, model.input_shape)
    context["local_params"] = params


def _answer(model: Any, params: Json, context: Json, **_: Any) -> tuple[AWSResponse, Json] | None:
    if _cloud is None:
        return None
    service = model.service_model.service_name
    arguments = context["local_params"]
    if service == "dynamodb":  # as they would arrive: no tuples, and nothing of the caller's
        arguments = decode(params["body"])
    try:
        status, answer = 200, _cloud.call(service, model.name, arguments)
    except AwsError as error:
        status, answer = error.status, dict(error.response)
    if status == 200 and model.has_streaming_output:
        payload = model.output_shape.serialization["payload"]
        answer[payload] = StreamingBody(io.BytesIO(answer[payload]), len(answer[payload]))
    answer["ResponseMetadata"] = {
        "RequestId": str(uuid.uuid4()),
        "HTTPStatusCode": status,
        "HTTPHeaders": {},
        "RetryAttempts": 0,
    }
    return AWSResponse(params["url"], status, HeadersDict(), None), answer


def _presign_locally(class_attributes: Json, **_: Any) -> None:
    def presign(client: Any, ClientMethod: str, Params: Any = None, ExpiresIn: int = 3600) -> Any:  # noqa: N803
        url = generate_presigned_url(client, ClientMethod, Params, ExpiresIn)  # checks the input
        if _cloud is None:
            return url
        operation = client.meta.method_to_api_mapping[ClientMethod]
        params = {**Params, "ExpiresIn": ExpiresIn}
        service = client.meta.service_model.service_name
        return _cloud.call(service, operation, params, presigned=True)["Url"]

    class_attributes["generate_presigned_url"] = presign
