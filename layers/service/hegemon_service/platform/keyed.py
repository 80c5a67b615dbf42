"""Hashes that only this stack can make."""

import hmac
from functools import cache

from hegemon_service.platform import aws
from hegemon_service.platform.settings import settings


def keyed_hash(purpose: str, text: str) -> bytes:
    """`purpose` keeps a hash made for one use from passing for another's."""
    return hmac.digest(_key(settings.address_key), f"{purpose}:{text}".encode(), "sha256")


@cache
def _key(secret_id: str) -> bytes:
    secret: str = aws.client("secretsmanager").get_secret_value(SecretId=secret_id)["SecretString"]
    return secret.encode()
