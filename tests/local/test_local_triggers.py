"""Streams, queues and schedules deliver as Lambda's event sources do."""

import json
import os

import pytest

from hegemon_cli.local.errors import LocalError
from hegemon_cli.local.triggers.filters import EventFilter
from hegemon_cli.local.triggers.schedule import minutes_of
from hegemon_service.platform.aws import client


def put(*names):
    for name in names:
        item = {"pk": {"S": name}, "sk": {"S": "-"}, "data": {"B": b"\xff"}}
        client("dynamodb").put_item(TableName="Things", Item=item)


def send(body, **options):
    client("sqs").send_message(QueueUrl=os.environ["TOY_JOBS"], MessageBody=body, **options)


def name(record):
    return record["body"] if "body" in record else record["dynamodb"]["Keys"]["pk"]["S"]


def batches(toy, function):
    return [[name(record) for record in event["Records"]] for event in toy.received(function)]


def report_bad(event):
    bad = [record for record in event["Records"] if name(record) == "bad"]
    ids = [record.get("messageId") or record["dynamodb"]["SequenceNumber"] for record in bad]
    return {"batchItemFailures": [{"itemIdentifier": id_} for id_ in ids]}


def raise_on_bad(event):
    if "bad" in map(name, event["Records"]):
        raise RuntimeError("bad")


def test_nothing_runs_until_the_stack_is_settled(toy):
    put("a", "quiet", "b")
    assert toy.received("Reader") == []
    toy.settle()
    toy.settle()
    assert batches(toy, "Reader") == [["a", "b"]]
    assert toy.received("Reader")[0]["Records"][0]["dynamodb"]["NewImage"]["data"] == {"B": "/w=="}


@pytest.mark.parametrize("script", [report_bad, raise_on_bad])
def test_a_bad_record_is_retried_then_set_aside_and_loses_no_other(toy, script):
    toy.scripts["Reader"] = script
    put("a", "bad", "b")
    toy.settle()
    delivered = batches(toy, "Reader")
    assert delivered[-2:] == [["bad"], ["b"]]
    assert 3 <= sum("bad" in batch for batch in delivered) <= 4
    [kept] = client("s3").list_objects_v2(Bucket="files")["Contents"]
    report = json.load(client("s3").get_object(Bucket="files", Key=kept["Key"])["Body"])
    assert [name(record) for record in json.loads(report["payload"])["Records"]] == ["bad"]


def test_a_delayed_message_is_due_by_game_time(toy):
    send("later", DelaySeconds=30)
    send("now")
    toy.advance(29)
    assert batches(toy, "Worker") == [["now"]]
    toy.advance(1)
    assert batches(toy, "Worker") == [["now"], ["later"]]


def test_a_failing_message_alone_comes_back_and_ends_as_a_dead_letter(toy):
    toy.scripts["Worker"] = report_bad
    send("good")
    send("bad")
    for _ in range(4):
        toy.advance(60)
    assert batches(toy, "Worker") == [["good", "bad"], ["bad"], ["bad"]]
    assert [message.body for message in toy.messages("DeadJobs")] == ["bad"]

    del toy.scripts["Worker"]
    client("sqs").start_message_move_task(SourceArn=toy.template.arn("DeadJobs"))
    toy.settle()
    assert batches(toy, "Worker")[3:] == [["bad"]]
    assert toy.messages("DeadJobs") == toy.messages("Jobs") == []


def test_a_worker_that_raises_keeps_its_whole_batch(toy):
    toy.scripts["Worker"] = raise_on_bad
    send("good")
    send("bad")
    toy.settle()
    assert [message.receives for message in toy.messages("Jobs")] == [1, 1]


def test_messages_can_be_repeated_and_reordered(toy):
    send("one")
    send("two")
    one, two = toy.take("Jobs")
    toy.deliver(two, one)
    toy.deliver(one)
    toy.settle()
    assert batches(toy, "Worker") == [["two", "one"], ["one"]]


def test_pending_work_outlives_the_process(make_toy, tmp_path):
    with make_toy(database=tmp_path / "db") as first:
        put("a")
        send("job")
        first.advance(500, fire=False)
    with make_toy(database=tmp_path / "db") as second:
        assert second.now == first.now
        second.settle()
        assert (batches(second, "Reader"), batches(second, "Worker")) == ([["a"]], [["job"]])


def test_work_that_never_ends_is_an_error(toy):
    toy.scripts["Worker"] = lambda event: send("again")
    send("first")
    with pytest.raises(LocalError, match="Jobs"):
        toy.pump.settle(timeout=0.05)


def test_a_schedule_fires_once_however_many_minutes_have_passed(toy):
    [schedule] = toy.schedules
    toy.pass_real_time(59)
    assert not schedule.step()
    toy.pass_real_time(600)
    assert schedule.step()
    assert not schedule.step()
    assert [event["detail-type"] for event in toy.received("Ticker")] == ["Scheduled Event"]


@pytest.mark.parametrize(
    ("expression", "minutes"),
    [
        ("rate(12 hours)", [0, 720]),
        ("cron(5 3 * * ? *)", [185]),
        ("cron(10/20 0 ? * * *)", [10, 30, 50]),
        ("cron(0 1-2,23 * * ? *)", [60, 120, 1380]),
    ],
)
def test_schedule_expressions(expression, minutes):
    assert list(filter(minutes_of(expression), range(1440))) == minutes


def test_a_schedule_that_cannot_be_followed_is_refused():
    with pytest.raises(LocalError, match="MON"):
        minutes_of("cron(0 0 ? * MON *)")


@pytest.mark.parametrize(
    ("pattern", "accepted"),
    [
        ({"kind": ["chat", "mail"]}, True),
        ({"kind": ["mail"]}, False),
        ({"kind": [{"prefix": "ch"}], "body": {"n": [{"numeric": [">", 1, "<=", 2]}]}}, True),
        ({"body": {"n": [{"numeric": [">", 2]}]}}, False),
        ({"body": {"m": [{"exists": False}]}}, True),
        ({"body": [{"exists": True}]}, False),
        ({"absent": [{"anything-but": "x"}]}, False),
        ({"$or": [{"kind": ["mail"]}, {"kind": [{"suffix": "at"}]}]}, True),
    ],
)
def test_filter_patterns(pattern, accepted):
    source = {"FilterCriteria": {"Filters": [{"Pattern": json.dumps(pattern)}]}}
    assert EventFilter(source).accepts({"kind": "chat", "body": {"n": 2}}) == accepted
