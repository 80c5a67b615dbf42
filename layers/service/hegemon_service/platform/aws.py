"""AWS clients, made on first use. They come from botocore, which starts sooner than boto3."""

import os
import threading
from functools import cache
from typing import Any

import botocore.session
from botocore.config import Config
from botocore.exceptions import ClientError, HTTPClientError, ReadTimeoutError
from botocore.exceptions import ConnectionError as BotoConnectionError

from hegemon_service.platform import startup

# botocore's defaults would wait 60 seconds for one answer, far past a function's time-out. With
# these, a call takes 15 seconds at the worst, which the time-outs in the template allow for.
_CONFIG = Config(
    connect_timeout=1,
    read_timeout=3,
    retries={"mode": "standard", "total_max_attempts": 3},
    max_pool_connections=16,
    tcp_keepalive=True,
)
_OWN_CONFIGS = {
    # DynamoDB checks each call anyway, and botocore's own check is a tenth of a command's CPU.
    "dynamodb": Config(parameter_validation=False),
    # Otherwise a presigned URL names the global endpoint, whose redirect a browser will not follow.
    "s3": Config(signature_version="s3v4", s3={"addressing_style": "virtual"}),
}
_ABRIDGED_DATA = os.path.join(os.path.dirname(__file__), "abridged")
_TRANSIENT_ERRORS = frozenset(
    {
        "LimitExceededException",
        "ProvisionedThroughputExceededException",
        "RequestLimitExceeded",
        "RequestThrottled",
        "ThrottlingException",
        "TooManyRequestsException",
        "TransactionConflictException",
        "TransactionInProgressException",
    }
)

_clients: dict[tuple[str, str | None], Any] = {}
_making = threading.Lock()  # a client is safe to share among threads, but making one is not


def _unless_unanswered(caught_exception: Exception | None, **_: Any) -> bool | None:
    """False forbids a retry, and None leaves the choice to botocore."""
    return False if isinstance(caught_exception, ReadTimeoutError) else None


@cache
def _session() -> Any:
    """Not made at import, since a session misses every hook that botocore is given after it."""
    session = botocore.session.get_session()
    # Only a built layer has this folder: see abridge.py.
    session.get_component("data_loader").search_paths.insert(0, _ABRIDGED_DATA)
    # These have no idempotency token, so a retry after a slow answer would send it twice.
    session.register("needs-retry.sesv2.SendEmail", _unless_unanswered)
    session.register("needs-retry.sns.Publish", _unless_unanswered)
    return session


def client(service: str, endpoint_url: str | None = None) -> Any:
    key = (service, endpoint_url)
    if key not in _clients:
        with _making, startup.long_lived():
            if key not in _clients:
                config = _CONFIG.merge(_OWN_CONFIGS.get(service, Config()))
                _clients[key] = _session().create_client(
                    service, endpoint_url=endpoint_url, config=config
                )
    return _clients[key]


def error_code(error: ClientError) -> str:
    return str(error.response.get("Error", {}).get("Code", ""))


def is_outage(error: BaseException) -> bool:
    """Whether the service itself failed. Unlike throttling, no caller can bring that about."""
    return isinstance(error, ClientError) and _status(error) >= 500


def _status(error: ClientError) -> int:
    return int(error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0))


def is_transient(error: BaseException) -> bool:
    """Whether the same call may well work in a moment. A write that fails so may have landed."""
    if isinstance(error, ClientError):
        return is_outage(error) or error_code(error) in _TRANSIENT_ERRORS
    return isinstance(error, BotoConnectionError | HTTPClientError)
