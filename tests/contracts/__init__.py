"""Tests that hold for both the local stand-ins and moto."""

from contextlib import contextmanager

import pytest
from botocore.exceptions import ClientError


@contextmanager
def refusal(*codes):
    """The block must fail with one of these error codes. Gives what pytest caught."""
    with pytest.raises(ClientError) as caught:
        yield caught
    error = caught.value.response["Error"]
    # SQS's older codes are in `Code`, and the documented ones in `QueryErrorCode`.
    assert {error["Code"], error.get("QueryErrorCode")} & set(codes), error
