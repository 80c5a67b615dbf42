"""SQS: standard queues whose messages are kept in SQLite and fall due by game time."""

import hashlib
import json
import uuid
from collections.abc import Callable
from dataclasses import dataclass

from hegemon_cli.local.clock import Clock
from hegemon_cli.local.database import Database
from hegemon_cli.local.errors import AwsError
from hegemon_cli.local.services.items import encode
from hegemon_cli.local.template import Json, Template

_MAX_DELAY = 900
_MAX_BYTES = 1024 * 1024
_COLUMNS = "id, queue, body, attributes, sent_at, due_at, receives, source"


@dataclass(frozen=True)
class Queue:
    id: str
    name: str
    arn: str
    delay: int
    visibility_timeout: int
    retention: int
    redrive: Json | None


@dataclass(frozen=True)
class Message:
    id: str
    queue: str
    """The logical id of its queue."""
    body: str
    attributes: str
    """Its MessageAttributes, as JSON."""
    sent_at: int
    due_at: int
    receives: int
    source: str | None
    """In a dead-letter queue, the queue that gave up on it."""


class Queues:
    def __init__(
        self, template: Template, database: Database, clock: Clock, wake: Callable[[str], None]
    ) -> None:
        """`wake` is told the logical id of each queue that gets a message."""
        self.by_id = {
            logical_id: Queue(
                logical_id,
                template.name(logical_id),
                template.arn(logical_id),
                delay=int(properties.get("DelaySeconds", 0)),
                visibility_timeout=int(properties.get("VisibilityTimeout", 30)),
                retention=int(properties.get("MessageRetentionPeriod", 4 * 86400)),
                redrive=properties.get("RedrivePolicy"),
            )
            for logical_id, properties in template.resources("AWS::SQS::Queue")
        }
        self._database = database
        self._clock = clock
        self._wake = wake
        [(self._latest,)] = database.execute("SELECT coalesce(max(sent_at), 0) FROM messages")

    def find(self, url_or_arn: str) -> Queue:
        name = url_or_arn.replace(":", "/").rpartition("/")[2]
        for queue in self.by_id.values():
            if queue.name == name:
                return queue
        raise AwsError("QueueDoesNotExist", f"The queue {name} does not exist.")

    def messages(self, queue: str, *, due: bool = False, limit: int = -1) -> list[Message]:
        """A queue's messages in the order of delivery; with `due`, those visible now."""
        self._follow_clock()
        rows = self._database.execute(
            f"SELECT {_COLUMNS} FROM messages WHERE queue = ? AND due_at <= ? "
            "ORDER BY due_at, position LIMIT ?",
            [queue, self._clock.now() if due else float("inf"), limit],
        )
        return [Message(*row) for row in rows]

    def add(self, queue: str, body: str, attributes: str = "{}", delay: int = 0) -> str:
        self._follow_clock()
        message_id, now = str(uuid.uuid4()), self._clock.now()
        with self._database.transaction(synced=False):
            self._database.execute(
                f"INSERT INTO messages ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, 0, NULL)",
                [message_id, queue, body, attributes, self._clock.real_now(), now + delay],
            )
        self._wake(queue)
        return message_id

    def remove(self, message_id: str) -> None:
        with self._database.transaction(synced=False):
            self._database.execute("DELETE FROM messages WHERE id = ?", [message_id])

    def fail(self, message: Message) -> None:
        """Hide a message for a while, or move it to the dead-letter queue after its last try."""
        queue = self.by_id[message.queue]
        if queue.redrive and message.receives + 1 >= int(queue.redrive["maxReceiveCount"]):
            self._move(message, self.find(queue.redrive["deadLetterTargetArn"]).id, queue.id)
        else:
            self._hide(message, queue.visibility_timeout)

    def expire(self) -> None:
        """Drop what has lain in a dead-letter queue for its retention period."""
        with self._database.transaction(synced=False):
            for queue in self.by_id.values():
                self._database.execute(
                    "DELETE FROM messages WHERE queue = ? AND source IS NOT NULL AND sent_at < ?",
                    [queue.id, self._clock.real_now() - queue.retention],
                )

    def send_message(self, params: Json) -> Json:
        queue = self.find(params["QueueUrl"])
        body, delay = params["MessageBody"], params.get("DelaySeconds", queue.delay)
        if not 0 <= delay <= _MAX_DELAY:
            raise AwsError("InvalidParameterValue", f"DelaySeconds must be 0 to {_MAX_DELAY}.")
        if not 0 < len(body.encode()) <= _MAX_BYTES:
            raise AwsError("InvalidParameterValue", f"A message has 1 to {_MAX_BYTES} bytes.")
        message_id = self.add(queue.id, body, encode(params.get("MessageAttributes", {})), delay)
        return {"MessageId": message_id, "MD5OfMessageBody": md5(body)}

    def send_message_batch(self, params: Json) -> Json:
        entries = params["Entries"]
        if not entries:
            raise AwsError("EmptyBatchRequest", "The batch has no entries.")
        if len(entries) > 10:
            raise AwsError("TooManyEntriesInBatchRequest", "A batch has at most 10 entries.")
        if len({entry["Id"] for entry in entries}) < len(entries):
            raise AwsError("BatchEntryIdsNotDistinct", "Two entries have one Id.")
        if sum(len(entry["MessageBody"].encode()) for entry in entries) > _MAX_BYTES:
            raise AwsError("BatchRequestTooLong", f"A batch has at most {_MAX_BYTES} bytes.")
        queue = self.find(params["QueueUrl"])
        answer: Json = {}  # as on AWS, a list that would be empty is left out
        with self._database.transaction(synced=False):
            for entry in entries:
                try:
                    kind, result = "Successful", self.send_message({"QueueUrl": queue.arn, **entry})
                except AwsError as error:
                    kind, result = "Failed", {"SenderFault": True, **error.response["Error"]}
                answer.setdefault(kind, []).append({"Id": entry["Id"], **result})
        return answer

    def receive_message(self, params: Json) -> Json:
        queue = self.find(params["QueueUrl"])
        with self._database.transaction(synced=False):
            found = self.messages(queue.id, due=True, limit=params.get("MaxNumberOfMessages", 1))
            for message in found:
                self._hide(message, params.get("VisibilityTimeout", queue.visibility_timeout))
        received = [
            {
                "MessageId": message.id,
                "ReceiptHandle": message.id,
                "Body": message.body,
                "MD5OfBody": md5(message.body),
                "MessageAttributes": json.loads(message.attributes),
            }
            for message in found
        ]
        return {"Messages": received} if received else {}

    def get_queue_attributes(self, params: Json) -> Json:
        queue = self.find(params["QueueUrl"])
        [(visible, hidden, delayed)] = self._database.execute(
            "SELECT total(due_at <= ?2), total(due_at > ?2 AND receives), "
            "total(due_at > ?2 AND NOT receives) FROM messages WHERE queue = ?1",
            [queue.id, self._clock.now()],
        )
        attributes = {
            "QueueArn": queue.arn,
            "ApproximateNumberOfMessages": str(int(visible)),
            "ApproximateNumberOfMessagesNotVisible": str(int(hidden)),
            "ApproximateNumberOfMessagesDelayed": str(int(delayed)),
        }
        return {"Attributes": attributes}

    def start_message_move_task(self, params: Json) -> Json:
        target = self.find(params["DestinationArn"]).id if "DestinationArn" in params else None
        with self._database.transaction():
            for message in self.messages(self.find(params["SourceArn"]).id):
                if destination := target or message.source:
                    self._move(message, destination, None)
        return {"TaskHandle": str(uuid.uuid4())}

    def _follow_clock(self) -> None:
        """When the machine's clock steps back, so do the messages, lest they wait out the step."""
        with self._database.lock:
            now = self._clock.real_now()
            if now < self._latest:
                with self._database.transaction(synced=False):
                    self._database.execute(
                        "UPDATE messages SET sent_at = sent_at - ?1, due_at = due_at - ?1",
                        [self._latest - now],
                    )
            self._latest = now

    def _hide(self, message: Message, seconds: int) -> None:
        with self._database.transaction(synced=False):
            self._database.execute(
                "UPDATE messages SET receives = receives + 1, due_at = ? WHERE id = ?",
                [self._clock.now() + seconds, message.id],
            )

    def _move(self, message: Message, queue: str, source: str | None) -> None:
        with self._database.transaction(synced=False):
            self._database.execute(
                "UPDATE messages SET queue = ?, source = ?, receives = 0, due_at = ? WHERE id = ?",
                [queue, source, self._clock.now(), message.id],
            )
        self._wake(queue)


def md5(body: str) -> str:
    return hashlib.md5(body.encode(), usedforsecurity=False).hexdigest()
