"""Deletes the guests whose time has run out. What one run does not reach is left for the next."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from hegemon_service.accounts import guests
from hegemon_service.platform import telemetry

_MOST_IN_A_RUN = 1000
_MILLISECONDS_TO_WIND_UP = 30_000


def handler(_event: dict[str, Any], context: LambdaContext) -> None:
    failures = []
    with telemetry.correlating(context.aws_request_id):
        for stay in guests.overdue(_MOST_IN_A_RUN):
            if context.get_remaining_time_in_millis() < _MILLISECONDS_TO_WIND_UP:
                break
            try:
                guests.end_stay(stay)
            except Exception as error:  # one guest's failure must not keep all later ones
                failures.append(error)
        if failures:
            raise ExceptionGroup("Some guests could not be deleted", failures)
