"""Starting and waking executions of Step Functions. Either is harmless when done twice."""

import json
from collections.abc import Mapping
from typing import Any

from botocore.exceptions import ClientError

from hegemon_service.platform import aws, telemetry

_SPENT_TOKEN = ("TaskTimedOut", "TaskDoesNotExist", "InvalidToken")


def start(state_machine: str, name: str, given: Mapping[str, Any]) -> bool:
    """False if an execution of this name had been started before."""
    try:
        aws.client("stepfunctions").start_execution(
            stateMachineArn=state_machine, name=name, input=json.dumps(telemetry.correlated(given))
        )
    except ClientError as error:
        if aws.error_code(error) != "ExecutionAlreadyExists":
            raise
        return False
    return True


def wake(task_token: str) -> None:
    try:
        aws.client("stepfunctions").send_task_success(taskToken=task_token, output="{}")
    except ClientError as error:
        if aws.error_code(error) not in _SPENT_TOKEN:
            raise
