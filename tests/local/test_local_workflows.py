"""Moto's interpreter under the local stack. Between them these tests need each of its patches."""

import json
import threading

import pytest
from botocore.exceptions import ClientError

from hegemon_service.platform.aws import client


def start(toy, name="one", seconds=3600):
    return client("stepfunctions").start_execution(
        stateMachineArn=toy.template.arn("Machine"),
        name=name,
        input=json.dumps({"seconds": seconds}),
    )["executionArn"]


def describe(arn):
    return client("stepfunctions").describe_execution(executionArn=arn)


def answer(event):
    client("stepfunctions").send_task_success(taskToken=event["token"], output='"thanks"')


def test_an_execution_waits_for_its_token(toy):
    arn = start(toy)
    assert toy.received("Task") == []
    toy.settle()
    assert describe(arn)["status"] == "RUNNING"
    answer(*toy.received("Task"))
    toy.settle()
    assert (describe(arn)["status"], describe(arn)["output"]) == ("SUCCEEDED", '"thanks"')


def test_a_task_may_answer_its_own_token(toy):
    toy.scripts["Task"] = answer
    arn = start(toy)
    toy.settle()
    assert describe(arn)["status"] == "SUCCEEDED"


def test_timeouts_and_waits_go_by_game_time(toy):
    arn = start(toy)
    [execution] = toy.workflows.executions()
    toy.advance(3599)
    assert execution.states == ["Ask"]
    toy.advance(1)
    assert execution.states == ["Ask", "Sulk"]
    toy.advance(7199)
    assert execution.status == "RUNNING"
    toy.advance(1)
    assert describe(arn)["output"] == '"late"'


def test_a_token_that_is_late_spent_or_unknown_is_refused(toy):
    start(toy, "late", seconds=10)
    start(toy, "twice")
    toy.advance(10)
    late, twice = toy.received("Task")
    answer(twice)
    for event, code in [(late, "TaskTimedOut"), (twice, "TaskTimedOut"), ({"token": "x"}, "Exist")]:
        with pytest.raises(ClientError, match=code):
            answer(event)


def test_a_failing_task_is_retried_without_sleeping_and_then_fails_the_execution(toy, caplog):
    def fail(event):
        raise RuntimeError("no")

    toy.scripts["Task"] = fail
    arn = start(toy)
    toy.settle()
    assert len(toy.received("Task")) == 3
    assert (describe(arn)["status"], describe(arn)["error"]) == ("FAILED", "RuntimeError")
    assert not [record for record in caplog.records if record.name.startswith("moto")]
    assert "execution one: FAILED" in caplog.text


def test_a_name_is_one_execution(toy):
    toy.scripts["Task"] = answer
    assert start(toy) == start(toy)
    with pytest.raises(ClientError, match="ExecutionAlreadyExists"):
        start(toy, seconds=5)
    toy.settle()
    with pytest.raises(ClientError, match="ExecutionAlreadyExists"):
        start(toy)
    assert len(toy.received("Task")) == 1


def test_a_waiting_execution_has_one_thread_and_a_stopped_one_leaves_nothing(toy):
    from moto.stepfunctions.parser.utils import TMP_THREADS

    before, listed = set(threading.enumerate()), len(TMP_THREADS)
    arn = start(toy)
    toy.settle()
    [thread] = set(threading.enumerate()) - before
    client("stepfunctions").stop_execution(executionArn=arn)
    toy.settle()
    thread.join(10)
    assert not thread.is_alive()
    assert describe(arn)["status"] == "ABORTED"
    assert len(TMP_THREADS) == listed
