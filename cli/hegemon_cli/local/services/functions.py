"""Lambda: runs the template's handlers in the calling thread."""

import importlib
import json
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hegemon_cli.local import invocation, output, powertools
from hegemon_cli.local.errors import AwsError, LocalError
from hegemon_cli.local.invocation import Invocation
from hegemon_cli.local.template import Json, Template, as_text

PAYLOAD_LIMIT = 6 * 1024 * 1024

IMPORT_LOCK = threading.RLock()
"""Held for lazy imports: two threads inside one import cycle can see half-made modules."""


class FunctionError(Exception):
    """A function raised, which is this error's cause, or gave an answer that Lambda refuses."""

    def __init__(self, run: Invocation, cause: Exception) -> None:
        super().__init__(f"{run.function} failed: {cause!r}")
        self.payload = {"errorType": type(cause).__name__, "errorMessage": str(cause)}


@dataclass(frozen=True)
class Function:
    name: str
    arn: str
    handler: str
    timeout: int
    memory: int
    events: dict[str, Json]


class LambdaContext:
    function_version = "$LATEST"
    log_stream_name = "local"
    identity = client_context = tenant_id = None

    def __init__(self, function: Function, request_id: str) -> None:
        self.function_name = function.name
        self.invoked_function_arn = function.arn
        self.memory_limit_in_mb = function.memory
        self.log_group_name = f"/aws/lambda/{function.name}"
        self.aws_request_id = request_id
        self._deadline = time.monotonic() + function.timeout

    def get_remaining_time_in_millis(self) -> int:
        return max(0, int((self._deadline - time.monotonic()) * 1000))


class Functions:
    def __init__(self, template: Template, log: Callable[[str, str], None]) -> None:
        """`log` takes a function's logical id and a line of its output."""
        self.by_id: dict[str, Function] = {}
        self.environment: dict[str, str] = {}
        self._log = log
        self._handlers: dict[str, Callable[[Any, LambdaContext], Any]] = {}
        shared = template.globals("Function")
        for logical_id, own in template.resources("AWS::Serverless::Function"):
            properties = {**shared, **own}
            self.by_id[logical_id] = Function(
                name=template.name(logical_id),
                arn=template.arn(logical_id),
                handler=properties["Handler"],
                timeout=int(properties.get("Timeout", 3)),
                memory=int(properties.get("MemorySize", 128)),
                events=properties.get("Events", {}),
            )
            self._add_variables({**_variables(shared), **_variables(own)})
            code = str(template.folder / properties["CodeUri"])
            if code not in sys.path:
                sys.path.insert(0, code)

    def events(self, *kinds: str) -> list[tuple[str, Json]]:
        """Each enabled event source of these types, with the function that it invokes."""
        return [
            (logical_id, event["Properties"])
            for logical_id, function in self.by_id.items()
            for event in function.events.values()
            if event["Type"] in kinds and as_text(event["Properties"].get("Enabled")) != "false"
        ]

    def find(self, reference: str) -> str:
        """The logical id behind a function's name, its ARN or an integration's URI."""
        name = reference.rpartition(":function:")[2].removesuffix("/invocations").split(":")[0]
        for logical_id, function in self.by_id.items():
            if function.name == name:
                return logical_id
        raise AwsError("ResourceNotFoundException", f"Function not found: {reference}", 404)

    def load(self, logical_id: str) -> Callable[[Any, LambdaContext], Any]:
        """The function's handler, imported on first use."""
        if logical_id not in self._handlers:
            module, _, name = self.by_id[logical_id].handler.rpartition(".")
            with IMPORT_LOCK, invocation.within(None):
                powertools.install()
                self._handlers[logical_id] = getattr(importlib.import_module(module), name)
        return self._handlers[logical_id]

    def run(self, logical_id: str, event: Any) -> Any:
        """Invoke a function. Event and answer pass through JSON, as they do on Lambda.

        Raises `FunctionError` if it fails, and `StorageFailure` if the disk is to blame.
        """
        run = Invocation(logical_id, lambda line: self._log(logical_id, line))
        context = LambdaContext(self.by_id[logical_id], run.request_id)
        output.capture()
        try:
            handler = self.load(logical_id)
            with invocation.within(run):
                result = handler(json.loads(json.dumps(event)), context)
            answer = json.dumps(result, ensure_ascii=False)
            if len(answer.encode(errors="surrogatepass")) > PAYLOAD_LIMIT:
                raise ValueError(f"the answer is over Lambda's limit of {PAYLOAD_LIMIT} bytes")
        except Exception as error:
            if run.storage_failure:
                raise type(run.storage_failure)(*run.storage_failure.args) from error
            failure = {"level": "ERROR", "message": f"unhandled {error!r}"}
            run.write(json.dumps({**failure, "exception": traceback.format_exc()}))
            raise FunctionError(run, error) from error
        if run.storage_failure and isinstance(result, dict) and result.get("statusCode", 0) >= 500:
            raise run.storage_failure
        return json.loads(answer)

    def invoke(self, params: Json) -> Json:
        logical_id = self.find(params["FunctionName"])
        answer: Json = {"StatusCode": 200, "ExecutedVersion": "$LATEST"}
        try:
            result = self.run(logical_id, json.loads(params.get("Payload") or "{}"))
        except FunctionError as error:
            result, answer["FunctionError"] = error.payload, "Unhandled"
        return {**answer, "Payload": json.dumps(result).encode()}

    def _add_variables(self, variables: dict[str, str]) -> None:
        for name, value in variables.items():
            if self.environment.setdefault(name, value) != value:
                raise LocalError(
                    f"the template gives {name} two values, and local functions share one "
                    "environment. Use two names."
                )


def _variables(properties: Json) -> dict[str, str]:
    variables = properties.get("Environment", {}).get("Variables", {})
    return {name: as_text(value) for name, value in variables.items()}
