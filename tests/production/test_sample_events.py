import pytest

from tests.production.samples import FOLDER, FUNCTIONS, assert_success, path_of, sample
from tests.production.scenes import Scenes

# A worker also answers well when it finds nothing to do, so each has to show its work.
WORK = {
    "BotsFunction": "TransactWriteItems",
    "DevicesFunction": "UpdateItem",
    "DispatchFunction": "SendMessageBatch",
    "MailFunction": "SendEmail",
    "MasaOpenFunction": "TransactWriteItems",
    "MasaRemindFunction": "TransactWriteItems",
    "MasaWaitFunction": "UpdateItem",
    "MasaWakeFunction": "StartExecution",
    "NotifyFunction": "TransactWriteItems",
    "QuietHoursFunction": "SendMessageBatch",
    "PushFunction": "PostToConnection",
    "RolloverFunction": "TransactWriteItems",
}


def test_there_is_one_sample_for_each_function():
    assert set(FOLDER.glob("*.json")) == set(map(path_of, FUNCTIONS)), "run `make events`"


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_answers_its_sample_event(stack, function):
    Scenes(stack).set_up(function)
    event = sample(function)
    with stack.calls() as calls:
        answer = stack.invoke(function, event)
    assert_success(function, event, answer)
    assert not [line for line in stack.logs if line["level"] == "ERROR"]
    if function in WORK:
        assert WORK[function] in {call.operation for call in calls}
