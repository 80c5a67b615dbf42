"""With the layer's abridged data, botocore makes the same clients as with its own."""

import subprocess
import sys
from pathlib import Path

import botocore.session
import pytest

from tests.support.translated import KEPT_SERVICES, SERVICE_LAYER


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    folder, data = tmp_path_factory.mktemp("abridged"), Path(botocore.__file__).parent / "data"
    script = SERVICE_LAYER / "abridge.py"
    subprocess.run([sys.executable, script, data, folder, *KEPT_SERVICES], check=True)
    whole, abridged = botocore.session.get_session(), botocore.session.get_session()
    abridged.get_component("data_loader").search_paths.insert(0, str(folder))
    return whole, abridged


def outline(client):
    model = client.meta.service_model
    shapes = {
        name: list(getattr(model.shape_for(name), "members", ())) for name in model.shape_names
    }
    context = [(each.name, each.type) for each in model.client_context_parameters]
    return client.meta.endpoint_url, client.meta.partition, model.operation_names, shapes, context


@pytest.mark.parametrize("service", KEPT_SERVICES)
def test_a_client_has_the_same_endpoint_and_shapes(sessions, service):
    for region in ("us-east-1", "eu-central-2", "cn-north-1", "us-gov-west-1"):
        whole, abridged = (session.create_client(service, region) for session in sessions)
        assert outline(abridged) == outline(whole)
    assert whole.meta.service_model.documentation
    assert not abridged.meta.service_model.documentation
