"""The messages that a queue's worker failed on five times."""

from hegemon_service.platform import aws
from hegemon_service.platform.queues import Queue


def count(queue: Queue) -> int:
    return int(_attribute(queue, "ApproximateNumberOfMessages"))


def some(queue: Queue) -> list[str]:
    """The bodies of up to ten, which stay where they are."""
    # Without a wait, SQS asks only some of its servers, and may find nothing in a short queue.
    answer = aws.client("sqs").receive_message(
        QueueUrl=queue.dead_letters_url,
        MaxNumberOfMessages=10,
        VisibilityTimeout=0,
        WaitTimeSeconds=1,
    )
    return list({each["MessageId"]: each["Body"] for each in answer.get("Messages", ())}.values())


def redrive(queue: Queue) -> None:
    """Have SQS move them back to their queue, in the background."""
    aws.client("sqs").start_message_move_task(SourceArn=_attribute(queue, "QueueArn"))


def _attribute(queue: Queue, name: str) -> str:
    answer = aws.client("sqs").get_queue_attributes(
        QueueUrl=queue.dead_letters_url, AttributeNames=[name]
    )
    return str(answer["Attributes"][name])
