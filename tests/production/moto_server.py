"""Stock moto as a server on loopback, holding the template's resources."""

import re
import subprocess
import sys
from contextlib import contextmanager

import botocore.session
import httpx

from hegemon_cli.local.stack import MAIL_SENDER
from tests.support.moto_resources import create_resources
from tests.support.server import wait_for


@contextmanager
def running(folder):
    console = folder / "moto.txt"
    with console.open("w") as output:
        command = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", "0"]
        process = subprocess.Popen(command, stdout=output, stderr=output)

    def address():
        assert process.poll() is None, console.read_text()
        return re.search(r"http://127\.0\.0\.1:\d+(?=\s)", console.read_text())

    try:
        yield Moto(wait_for(address, 120)[0])
    finally:
        process.kill()
        process.wait()


class Moto:
    """Not for use inside a `Stack`, which would take its calls."""

    def __init__(self, url):
        self.url = url
        self._session = botocore.session.get_session()
        self._clients = {}

    def client(self, service):
        if service not in self._clients:
            self._clients[service] = self._session.create_client(service, endpoint_url=self.url)
        return self._clients[service]

    def seed(self, template, items):
        """Start afresh, with `items` by table. Gives the variables whose values are moto's own."""
        httpx.post(f"{self.url}/moto-api/reset", trust_env=False, timeout=60).raise_for_status()
        variables = create_resources(self.client, template, MAIL_SENDER)
        for table, contents in items.items():
            for item in contents:
                self.client("dynamodb").put_item(TableName=table, Item=item)
        return {**variables, "SOCKET_ENDPOINT": self.url}
