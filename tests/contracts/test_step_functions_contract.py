import json
import os
import uuid

import pytest

from tests.contracts import refusal


@pytest.fixture
def workflows(aws):
    return aws.client("stepfunctions")


def start(workflows, name, attempt=1, machine=None):
    """The opening of a game that does not exist, which ends at its first task."""
    return workflows.start_execution(
        stateMachineArn=machine or os.environ["MASA_STATE_MACHINE"],
        name=name,
        input=json.dumps({"game": "gone", "attempt": attempt, "cause": "a test"}),
    )["executionArn"]


def test_a_name_is_one_execution_and_stays_taken_when_that_has_ended(aws, workflows):
    name = uuid.uuid4().hex
    arn = start(workflows, name)
    with refusal("ExecutionAlreadyExists"):
        start(workflows, name, attempt=2)
    aws.finish_workflows()
    assert workflows.describe_execution(executionArn=arn)["status"] == "SUCCEEDED"
    with refusal("ExecutionAlreadyExists"):
        start(workflows, name)


@pytest.mark.moto_differs("its interpreter takes any name")
def test_a_name_with_a_space_is_refused(workflows):
    with refusal("InvalidName"):
        start(workflows, "two words")


def test_an_unknown_machine_is_refused(workflows):
    with refusal("StateMachineDoesNotExist"):
        start(workflows, "a", machine=os.environ["MASA_STATE_MACHINE"] + "Gone")


def test_a_made_up_token_is_refused(workflows):
    with refusal("InvalidToken", "TaskDoesNotExist"):
        workflows.send_task_success(taskToken="made-up", output="{}")
