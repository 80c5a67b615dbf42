"""Runs a state machine's very definition on moto's interpreter, on one thread and by game time."""

import functools
import json
import logging
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from types import SimpleNamespace
from typing import Any

from moto.stepfunctions.parser.api import StateMachineType
from moto.stepfunctions.parser.asl.component.common.retry import retrier_decl
from moto.stepfunctions.parser.asl.component.eval_component import EvalComponent
from moto.stepfunctions.parser.asl.component.state.exec import execute_state
from moto.stepfunctions.parser.asl.component.state.exec.state_task.service import (
    state_task_service_callback,
)
from moto.stepfunctions.parser.asl.component.state.wait.wait_function import wait_function
from moto.stepfunctions.parser.asl.eval import program_state
from moto.stepfunctions.parser.asl.eval.callback import callback
from moto.stepfunctions.parser.asl.eval.environment import Environment
from moto.stepfunctions.parser.asl.eval.evaluation_details import AWSExecutionDetails
from moto.stepfunctions.parser.asl.eval.event.event_manager import EventHistoryContext
from moto.stepfunctions.parser.asl.parse.asl_parser import AmazonStateLanguageParser

from hegemon_cli.local.clock import Clock
from hegemon_cli.local.services.execution import Execution
from hegemon_cli.local.template import ACCOUNT, REGION, Json

_ROLE = f"arn:aws:iam::{ACCOUNT}:role/local"
_own = threading.local()  # the arguments of the calling thread's `interpret`, and its `env`


def interpret(
    execution: Execution, clock: Clock, replace_token: Callable[[str | None], Json | None]
) -> tuple[str, Json]:
    """Run an execution to its end on the calling thread, and return its status and outcome.

    `replace_token` closes the current task token, gives its answer if any, and opens the next.
    """
    context: Any = {
        "Execution": {
            "Id": execution.arn,
            "Name": execution.name,
            "Input": json.loads(execution.input),
            "RoleArn": _ROLE,
            "StartTime": datetime.fromtimestamp(execution.started_at, UTC).isoformat(),
        },
        "StateMachine": {"Id": execution.machine_arn, "Name": execution.machine_arn.split(":")[-1]},
    }
    env = Environment(
        aws_execution_details=AWSExecutionDetails(ACCOUNT, REGION, _ROLE),
        execution_type=StateMachineType.STANDARD,
        context=context,
        event_history_context=EventHistoryContext.of_program_start(),
        cloud_watch_logging_session=None,
        activity_store={},
    )
    env.callback_pool_manager = _Tokens({})
    _own.execution, _own.clock, _own.replace_token, _own.env = execution, clock, replace_token, env
    program = _parse(execution.definition)
    env.next_state_name = program.start_at.start_at_name
    EvalComponent.eval(program, env)  # the program's own `eval` would start another thread
    _note_states()
    end = env.program_state()
    if isinstance(end, program_state.ProgramError):
        return "FAILED", dict(end.error or {})
    return "SUCCEEDED", {"output": json.dumps(env.states.get_input(), default=str)}


@functools.cache
def _parse(definition: str) -> Any:
    return AmazonStateLanguageParser.parse(definition)[0]


def _note_states() -> None:
    events = _own.env.event_manager.get_event_history()
    entered = (event.get("stateEnteredEventDetails") for event in events)
    _own.execution.states = [details["name"] for details in entered if details]


def _pause(seconds: float) -> None:
    _note_states()
    _own.execution.pause(_own.clock.now() + seconds)


class _Tokens(callback.CallbackPoolManager):
    """Makes a token known before its task starts, since the task may answer it itself."""

    def add(self, callback_id: str) -> callback.CallbackEndpoint:
        _own.replace_token(callback_id)
        return super().add(callback_id)


class _InlineThread:
    """Moto gives each task a thread, to time it out by real time, and lists them for ever."""

    def __init__(self, target: Callable[[], None], daemon: bool) -> None:
        self.start = target


def _wait_for_token(_: Any, seconds: int, endpoint: Any) -> callback.CallbackOutcome | None:
    _pause(seconds)
    answer = _own.replace_token(None)
    if answer is None:
        return None
    return callback.CallbackOutcomeSuccess(endpoint.callback_id, answer["output"])


def _wait(_: Any, env: Environment, wait_seconds: int) -> None:
    _own.replace_token(None)
    _pause(wait_seconds)


def _wait_to_retry(seconds: float) -> None:
    _own.replace_token(None)
    _own.execution.is_retrying = True
    _pause(seconds)
    _own.execution.is_retrying = False


def _patch_moto() -> None:
    patches: list[tuple[object, str, object]] = [
        (execute_state, "Thread", _InlineThread),
        (execute_state, "TMP_THREADS", SimpleNamespace(append=lambda thread: None)),
        (
            state_task_service_callback.StateTaskServiceCallback,
            "_wait_for_task_token_timeout",
            _wait_for_token,
        ),
        (wait_function.WaitFunction, "_wait_interval", _wait),
        (retrier_decl, "time", SimpleNamespace(sleep=_wait_to_retry)),
    ]
    for owner, name, replacement in patches:
        getattr(owner, name)  # fails if moto has moved it
        setattr(owner, name, replacement)
    # It logs a failure as a dump of the whole state; `Workflows` reports it in one line.
    logging.getLogger("moto.stepfunctions").setLevel(logging.CRITICAL)


_patch_moto()
