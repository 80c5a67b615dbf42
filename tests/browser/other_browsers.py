"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own socket, Marionette.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.support.server import wait_for

_OFFLINE_FIREFOX = {
    "marionette.port": 0,
    # With a proxy that is not there, Firefox's own services reach nobody. Loopback is exempt.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
}


@contextmanager
def _running(command, home):
    environment = {**os.environ, "HOME": str(home), "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


class Firefox:
    needs = ("firefox-esr",)

    @contextmanager
    def started(self, home):
        preferences = (f"user_pref({json.dumps(pair)[1:-1]});" for pair in _OFFLINE_FIREFOX.items())
        (home / "user.js").write_text("\n".join(preferences))
        announced = home / "MarionetteActivePort"
        with _running(["firefox-esr", "--headless", "--marionette", "--profile", home], home):
            port = wait_for(lambda: announced.exists() and announced.read_text(), 90)
            with (
                socket.create_connection(("127.0.0.1", int(port)), 90) as line,
                line.makefile("rwb") as self._line,
            ):
                self._receive()
                self._call("NewSession", {})
                yield self

    def open(self, url):
        self._call("Navigate", {"url": url})

    def run(self, script, *arguments):
        return self._call("ExecuteScript", {"script": script, "args": arguments})["value"]

    def click(self, element):
        self._call("ElementClick", {"id": next(iter(element.values()))})

    def _call(self, command, parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._line.write(b"%d:%s" % (len(message), message))
        self._line.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def _receive(self):
        length = b""
        while (byte := self._line.read(1)) not in b":":
            length += byte
        return json.loads(self._line.read(int(length)))


class WebKit:
    needs = ("WebKitWebDriver", "xvfb-run")

    @contextmanager
    def started(self, home):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1440x900x24"]
        with (
            _running([*screen, "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], home),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False) as http,
        ):
            self._http, self._session = http, "/session"
            wait_for(self._is_up, 90)
            self._session += "/" + self._call("", {"capabilities": {}})["sessionId"]
            yield self

    def open(self, url):
        self._call("/url", {"url": url})

    def run(self, script, *arguments):
        return self._call("/execute/sync", {"script": script, "args": arguments})

    def click(self, element):
        self._call(f"/element/{next(iter(element.values()))}/click", {})

    def _is_up(self):
        with suppress(httpx.TransportError):
            return self._http.get("/status").is_success

    def _call(self, path, body):
        answer = self._http.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]
