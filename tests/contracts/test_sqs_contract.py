import hashlib
import os

import pytest

from tests.contracts import refusal


class Queue:
    def __init__(self, sqs, url):
        self.sqs, self.url = sqs, url

    def send(self, *bodies, **options):
        entries = [{"Id": str(n), "MessageBody": body, **options} for n, body in enumerate(bodies)]
        return self.send_entries(entries)

    def send_entries(self, entries):
        return self.sqs.send_message_batch(QueueUrl=self.url, Entries=entries)

    def receive(self, **options):
        answer = self.sqs.receive_message(QueueUrl=self.url, MaxNumberOfMessages=10, **options)
        return sorted(message["Body"] for message in answer.get("Messages", []))

    def counts(self):
        """Visible, in flight and delayed."""
        names = [f"ApproximateNumberOfMessages{end}" for end in ("", "NotVisible", "Delayed")]
        answer = self.sqs.get_queue_attributes(QueueUrl=self.url, AttributeNames=names)
        return [int(answer["Attributes"][name]) for name in names]


@pytest.fixture
def queue(aws):
    return Queue(aws.client("sqs"), os.environ["ROLLOVER_QUEUE"])


def test_a_batch_arrives_as_it_was_sent(aws, queue):
    bodies = ['{"game": "a"}', "Île & <b>\n"]
    answer = queue.send(*bodies)
    assert not answer.get("Failed")
    sums = [hashlib.md5(body.encode()).hexdigest() for body in bodies]
    assert [entry["MD5OfMessageBody"] for entry in answer["Successful"]] == sums
    aws.pass_time(1)
    assert queue.receive() == sorted(bodies)


def test_a_received_message_is_hidden_for_its_visibility_timeout(aws, queue):
    queue.send("a")
    aws.pass_time(1)
    assert queue.counts() == [1, 0, 0]
    assert queue.receive(VisibilityTimeout=10) == ["a"]
    aws.pass_time(9)
    assert (queue.receive(), queue.counts()) == ([], [0, 1, 0])
    aws.pass_time(2)
    assert queue.receive() == ["a"]


def test_a_delayed_message_waits(aws, queue):
    queue.send("a", DelaySeconds=900)
    aws.pass_time(899)
    assert (queue.receive(), queue.counts()) == ([], [0, 0, 1])
    aws.pass_time(2)
    assert queue.receive() == ["a"]


def test_one_bad_entry_fails_alone(aws, queue):
    good, bad = {"Id": "good", "MessageBody": "a"}, {"Id": "bad", "MessageBody": "b"}
    answer = queue.send_entries([good, {**bad, "DelaySeconds": 901}])
    assert [(entry["Id"], entry["SenderFault"]) for entry in answer["Failed"]] == [("bad", True)]
    aws.pass_time(1000)
    assert queue.receive() == ["a"]


@pytest.mark.parametrize(
    ("ids", "code"),
    [
        ("", "EmptyBatchRequest"),
        ("abcdefghijk", "TooManyEntriesInBatchRequest"),
        ("aa", "BatchEntryIdsNotDistinct"),
    ],
)
def test_a_bad_batch_is_refused_whole(queue, ids, code):
    with refusal(code):
        queue.send_entries([{"Id": name, "MessageBody": "a"} for name in ids])
    assert queue.counts() == [0, 0, 0]


def test_a_batch_has_a_mebibyte_in_all(queue):
    with refusal("BatchRequestTooLong"):
        queue.send("a" * 600_000, "b" * 600_000)
    assert queue.counts() == [0, 0, 0]


def test_an_unknown_queue_is_refused(queue):
    with refusal("QueueDoesNotExist"):
        Queue(queue.sqs, f"{queue.url}-gone").send("a")
