"""What the handlers and the operators' tools count on from each AWS service.

Here the tests run on the local stand-ins, and tests/stock_moto runs them again on moto. They follow
AWS's documentation, and the mark `moto_differs` says where moto does not.
"""

from functools import cache
from types import SimpleNamespace

import botocore.session
import pytest


@pytest.fixture(scope="package")
def client():
    return cache(botocore.session.get_session().create_client)


@pytest.fixture
def aws(stack, client):
    def mail_to(address):
        return [(m["Subject"], m.get_content()) for m in stack.mail if m["To"] == address]

    return SimpleNamespace(
        client=client,
        pass_time=stack.pass_real_time,
        finish_workflows=stack.settle,
        mail_to=mail_to,
    )
