"""Sends on the notifications whose quiet hours have ended."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from hegemon_service.notifications import quiet_hours
from hegemon_service.platform import telemetry


def handler(_event: dict[str, Any], context: LambdaContext) -> None:
    with telemetry.correlating(context.aws_request_id):
        quiet_hours.release()
