"""The fixture `aws` on stock moto, for a pytest that loads no conftest.py. See test_stock_moto."""

import os
from datetime import UTC, datetime

import pytest
import time_machine
from moto import mock_aws

from tests.stock_moto.deployment import Deployment
from tests.stock_moto.handlers import lambda_endpoint
from tests.support import offline

offline.guard()

_CONFIG = {"stepfunctions": {"execute_state_machine": True}, "lambda": {"use_docker": False}}


def pytest_collection_modifyitems(items):
    """A known difference has to show, so that a better moto takes its mark away."""
    for item in items:
        for mark in item.iter_markers("moto_differs"):
            item.add_marker(pytest.mark.xfail(reason=mark.args[0], strict=True))


@pytest.fixture(scope="session")
def deployment():
    start = datetime(2027, 1, 4, 12, tzinfo=UTC)
    with time_machine.travel(start, tick=False) as traveller, mock_aws(config=_CONFIG):
        deployed = Deployment(traveller)
        with lambda_endpoint(deployed.functions) as url:
            os.environ["AWS_ENDPOINT_URL_LAMBDA"] = url
            yield deployed


@pytest.fixture
def aws(deployment):
    """All tests share the resources, as the handlers keep their settings, so use new names."""
    deployment.start_a_new_day()
    return deployment
