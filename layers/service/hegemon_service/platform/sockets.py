"""Writing to the WebSocket API's connections, and closing them."""

from contextlib import suppress
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from hegemon_service.platform import aws
from hegemon_service.platform.settings import settings

GONE = "GoneException"


def post(connection_id: str, data: bytes) -> str | None:
    """What went wrong, if anything."""
    try:
        _gateway().post_to_connection(ConnectionId=connection_id, Data=data)
    except ClientError as error:
        return aws.error_code(error)
    except BotoCoreError as error:
        return type(error).__name__
    return None


def try_to_close(connection_id: str) -> None:
    with suppress(ClientError, BotoCoreError):
        _gateway().delete_connection(ConnectionId=connection_id)


def _gateway() -> Any:
    return aws.client("apigatewaymanagementapi", settings.socket_endpoint)
