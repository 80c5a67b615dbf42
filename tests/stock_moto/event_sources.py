"""Event source mappings: they poll moto's streams and queues by AWS's own API."""

import json

from hegemon_cli.local.services.items import encode
from hegemon_cli.local.template import REGION
from hegemon_cli.local.triggers.filters import EventFilter


class StreamSource:
    def __init__(self, client, function, source):
        self.function = function
        self._streams = client("dynamodbstreams")
        self._size = source["BatchSize"]
        self._filter = EventFilter(source)
        table = client("dynamodb").describe_table(TableName=source["Stream"].split("/")[1])
        self._arn = table["Table"]["LatestStreamArn"]
        [shard] = self._streams.describe_stream(StreamArn=self._arn)["StreamDescription"]["Shards"]
        self._shard = {"StreamArn": self._arn, "ShardId": shard["ShardId"]}
        self._place = {"ShardIteratorType": source["StartingPosition"]}

    def take(self):
        """The next batch, as Lambda's records."""
        iterator = self._streams.get_shard_iterator(**self._shard, **self._place)["ShardIterator"]
        records = self._streams.get_records(ShardIterator=iterator, Limit=self._size)["Records"]
        for record in records:
            change = record["dynamodb"]
            change["ApproximateCreationDateTime"] = int(
                change["ApproximateCreationDateTime"].timestamp()
            )
            record["eventSourceARN"] = self._arn
            self._place = {
                "ShardIteratorType": "AFTER_SEQUENCE_NUMBER",
                "SequenceNumber": change["SequenceNumber"].zfill(21),
            }
        wanted = [r for r in (json.loads(encode(r)) for r in records) if self._filter.accepts(r)]
        return self.take() if records and not wanted else wanted


class QueueSource:
    def __init__(self, client, function, source):
        self.function = function
        self._sqs = client("sqs")
        self._size = min(source["BatchSize"], 10)
        self._arn = source["Queue"]
        self._url = self._sqs.get_queue_url(QueueName=self._arn.split(":")[-1])["QueueUrl"]

    def take(self):
        """The next batch, as Lambda's records. None comes again, since a failure ends the test."""
        messages = self._sqs.receive_message(
            QueueUrl=self._url, MaxNumberOfMessages=self._size, MessageSystemAttributeNames=["All"]
        ).get("Messages", [])
        for message in messages:
            self._sqs.delete_message(QueueUrl=self._url, ReceiptHandle=message["ReceiptHandle"])
        return [
            {
                "messageId": message["MessageId"],
                "receiptHandle": message["ReceiptHandle"],
                "body": message["Body"],
                "attributes": message["Attributes"],
                "messageAttributes": {},
                "md5OfBody": message["MD5OfBody"],
                "eventSource": "aws:sqs",
                "eventSourceARN": self._arn,
                "awsRegion": REGION,
            }
            for message in messages
        ]
