from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from hegemon_service.dispatch import dispatch
from hegemon_service.platform import telemetry


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    with telemetry.correlating(context.aws_request_id):
        unreadable = dispatch(event["Records"])
    failures = [{"itemIdentifier": unreadable["dynamodb"]["SequenceNumber"]}] if unreadable else []
    return {"batchItemFailures": failures}
