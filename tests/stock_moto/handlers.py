"""Lambda's part, which moto can play only with Docker: calling the template's handlers."""

import importlib
import json
import threading
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote

from hegemon_cli.local.services.functions import Functions, LambdaContext


class PlainFunctions(Functions):
    """Runs one handler at a time, so that neither Powertools nor moto needs a patch for threads."""

    def __init__(self, template):
        super().__init__(template, log=print)
        self.turn = threading.Lock()

    def run(self, logical_id, event):
        function = self.by_id[logical_id]
        module, _, name = function.handler.rpartition(".")
        with self.turn:
            handler = getattr(importlib.import_module(module), name)
            context = LambdaContext(function, str(uuid.uuid4()))
            return json.loads(json.dumps(handler(json.loads(json.dumps(event)), context)))


@contextmanager
def lambda_endpoint(functions):
    """Serve Lambda's `Invoke` on loopback, for moto's Step Functions to call. Gives the URL."""

    class Invoke(BaseHTTPRequestHandler):
        def do_POST(self):
            event = self.rfile.read(int(self.headers["content-length"]))
            answer = functions.invoke({"FunctionName": unquote(self.path), "Payload": event})
            self.send_response(answer["StatusCode"])
            self.send_header("content-length", str(len(answer["Payload"])))
            self.end_headers()
            self.wfile.write(answer["Payload"])

    with HTTPServer(("127.0.0.1", 0), Invoke) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
