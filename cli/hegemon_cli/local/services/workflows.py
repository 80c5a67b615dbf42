"""Step Functions: executions that run only when they are stepped, and wait by game time.

An execution has a thread, because moto's interpreter blocks while it waits. The thread runs only
while `step` waits for it, so nothing happens behind a test's back.
"""

import functools
import json
import logging
import re
import threading
import uuid
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime

from hegemon_cli.local.clock import Clock
from hegemon_cli.local.errors import AwsError
from hegemon_cli.local.services.execution import Execution, Stopped
from hegemon_cli.local.services.functions import IMPORT_LOCK
from hegemon_cli.local.template import Json, Template

log = logging.getLogger(__name__)

_REMEMBERED = 1000  # ended executions, and spent tokens


class Workflows:
    name = "workflows"

    def __init__(self, template: Template, clock: Clock, wake: Callable[[str], None]) -> None:
        self.clock = clock
        self.running: dict[str, Execution] = {}
        self.ended: deque[Execution] = deque(maxlen=_REMEMBERED)
        self.spent_tokens: deque[str] = deque(maxlen=_REMEMBERED)
        self._wake = wake
        self._lock = threading.Lock()
        self._definitions = {
            template.arn(logical_id): _definition(template, properties)
            for logical_id, properties in template.resources("AWS::Serverless::StateMachine")
        }

    def executions(self) -> list[Execution]:
        with self._lock:
            return [*self.ended, *self.running.values()]

    def step(self, *, hurry: bool = False) -> bool:
        """Run each execution that can go on until it waits again. `hurry` skips retries' pauses."""
        with self._lock:
            now = self.clock.now()
            due = [
                execution
                for execution in self.running.values()
                if execution.status != "RUNNING"
                or min(execution.wake_at, _deadline(execution)) <= now
                or execution.answer is not None
                or (hurry and execution.is_retrying)
            ]
        for execution in due:
            if execution.status == "RUNNING" and _deadline(execution) <= now:
                execution.status = "TIMED_OUT"
            if execution.thread is None:
                execution.thread = threading.Thread(target=self._run, args=[execution], daemon=True)
                execution.thread.start()
            else:
                execution.may_run.release()
            execution.has_paused.acquire()
        return bool(due)

    def close(self) -> None:
        """Let every waiting thread end."""
        for execution in self.executions():
            if execution.status == "RUNNING":
                execution.status = "ABORTED"
                execution.may_run.release()

    def start_execution(self, params: Json) -> Json:
        machine_arn, name = params["stateMachineArn"], params.get("name") or str(uuid.uuid4())
        if machine_arn not in self._definitions:
            raise AwsError("StateMachineDoesNotExist", f"No state machine {machine_arn}")
        if not re.fullmatch(r"[\w.-]{1,80}", name):
            raise AwsError("InvalidName", f"Invalid Name: {name!r}")
        arn = f"{machine_arn.replace(':stateMachine:', ':execution:')}:{name}"
        definition, given = self._definitions[machine_arn], params.get("input", "{}")
        new = Execution(name, arn, machine_arn, definition, given, self.clock.now())
        with self._lock:
            ended = any(execution.arn == arn for execution in self.ended)
            if ended or self.running.setdefault(arn, new).input != given:
                raise AwsError("ExecutionAlreadyExists", f"Execution Already Exists: {arn!r}")
        self._wake(self.name)
        return {"executionArn": arn, "startDate": datetime.fromtimestamp(new.started_at, UTC)}

    def describe_execution(self, params: Json) -> Json:
        execution = self._find(params["executionArn"])
        return {
            "executionArn": execution.arn,
            "stateMachineArn": execution.machine_arn,
            "name": execution.name,
            "status": execution.status,
            "startDate": datetime.fromtimestamp(execution.started_at, UTC),
            "input": execution.input,
            **execution.outcome,
        }

    def stop_execution(self, params: Json) -> Json:
        execution = self._find(params["executionArn"])
        if execution.status == "RUNNING":
            execution.status = "ABORTED"
            self._wake(self.name)
        return {"stopDate": datetime.fromtimestamp(self.clock.now(), UTC)}

    def send_task_success(self, params: Json) -> Json:
        token = params["taskToken"]
        with self._lock:
            holder = next((e for e in self.running.values() if e.token == token), None)
            if holder is None and token not in self.spent_tokens:
                raise AwsError("TaskDoesNotExist", "The task does not exist.")
            if holder is None or holder.answer is not None or holder.status != "RUNNING":
                raise AwsError("TaskTimedOut", "The task has timed out or is closed.")
            holder.answer = params
        self._wake(self.name)
        return {}

    def _replace_token(self, execution: Execution, token: str | None) -> Json | None:
        """Close the execution's current token, and return its answer if it had one."""
        with self._lock:
            answer = execution.answer
            if execution.token:
                self.spent_tokens.append(execution.token)
            execution.token, execution.answer = token, None
        return answer

    def _find(self, arn: str) -> Execution:
        for execution in self.executions():
            if execution.arn == arn:
                return execution
        raise AwsError("ExecutionDoesNotExist", f"Execution Does Not Exist: {arn!r}")

    def _run(self, execution: Execution) -> None:
        try:
            with IMPORT_LOCK:  # a second or two, so only a game that needs it pays
                from hegemon_cli.local.services.interpreter import interpret
            if execution.status == "RUNNING":
                replace_token = functools.partial(self._replace_token, execution)
                ending = interpret(execution, self.clock, replace_token)
                execution.status, execution.outcome = ending
        except Stopped:
            pass
        except Exception as error:
            execution.status, execution.outcome = "FAILED", {"error": repr(error)}
        if execution.status in ("FAILED", "TIMED_OUT"):
            log.warning("execution %s: %s %s", execution.name, execution.status, execution.outcome)
        self._replace_token(execution, None)
        with self._lock:
            self.ended.append(self.running.pop(execution.arn))
        execution.has_paused.release()


def _deadline(execution: Execution) -> float:
    return execution.started_at + _time_limit(execution.definition)


@functools.cache
def _time_limit(definition: str) -> float:
    return float(json.loads(definition).get("TimeoutSeconds", "inf"))


def _definition(template: Template, properties: Json) -> str:
    if "DefinitionUri" in properties:
        text = (template.folder / properties["DefinitionUri"]).read_text(encoding="utf-8")
    else:
        text = json.dumps(properties["Definition"])
    for name, value in properties.get("DefinitionSubstitutions", {}).items():
        text = text.replace("${" + name + "}", str(value))
    return str(text)
