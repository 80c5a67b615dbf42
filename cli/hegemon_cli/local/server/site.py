"""The browser client, served with the headers that CloudFront would add."""

import mimetypes
import os
import re
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Message, Receive, Scope, Send

from hegemon_cli.local.template import Json, Template
from hegemon_cli.web_files import as_sent

_CSP = "content-security-policy"
_HSTS = "strict-transport-security"
# A browser heeds these on a document and a worker, not on a page's modules.
# HTTP/2 compresses their repeats away, but over HTTP/1.1 each module would pay for them in full.
_FOR_DOCUMENTS = (_CSP, "x-frame-options", "referrer-policy")
_WORKER = "/push-worker.js"
_PARTS = ("text/javascript", "text/css", "font/")


class _Files(StaticFiles):
    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        found = super().file_response(full_path, stat_result, scope, status_code)
        file = Path(full_path)
        if found.status_code != 200 or file.suffix != ".js":
            return found
        return Response(as_sent(file), 200, {"etag": found.headers["etag"]}, "text/javascript")


class Site:
    def __init__(self, template: Template, folder: Path) -> None:
        mimetypes.add_type("text/javascript", ".js")  # some systems' tables say text/plain
        self._files = GZipMiddleware(_Files(directory=folder, html=True), compresslevel=6)
        self._headers = {"cache-control": "no-cache"}
        for _, policy in template.resources("AWS::CloudFront::ResponseHeadersPolicy"):
            self._headers |= _policy_headers(policy["ResponseHeadersPolicyConfig"])

    def headers(self, origin: str) -> dict[str, str]:
        headers = dict(self._headers)
        if _CSP in headers:  # not every browser lets 'self' cover a WebSocket
            own = f"connect-src 'self' ws{origin.removeprefix('http')}"
            headers[_CSP] = re.sub(r"connect-src[^;]*", own, headers[_CSP])
        if not origin.startswith("https:"):
            headers.pop(_HSTS, None)
        return headers

    async def serve(self, origin: str, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(self.headers(origin))
                is_part = headers.get("content-type", "").startswith(_PARTS)
                if is_part and scope["path"] != _WORKER:
                    # The ETag does the work of the date, and nobody asks for a range of these.
                    for name in (*_FOR_DOCUMENTS, "last-modified", "accept-ranges"):
                        del headers[name]
            await send(message)

        app = JSONResponse({"api": "/v1"}) if scope["path"] == "/config.json" else self._files
        try:
            await app(scope, receive, send_with_headers)
        except HTTPException:
            await JSONResponse({"message": "Not Found"}, 404)(scope, receive, send_with_headers)


def _policy_headers(policy: Json) -> dict[str, str]:
    security = policy.get("SecurityHeadersConfig", {})
    headers = {
        item["Header"].lower(): item["Value"]
        for item in policy.get("CustomHeadersConfig", {}).get("Items", [])
    }
    if rule := security.get("ContentSecurityPolicy"):
        headers[_CSP] = " ".join(rule["ContentSecurityPolicy"].split())
    if "ContentTypeOptions" in security:
        headers["x-content-type-options"] = "nosniff"
    if rule := security.get("FrameOptions"):
        headers["x-frame-options"] = rule["FrameOption"]
    if rule := security.get("ReferrerPolicy"):
        headers["referrer-policy"] = rule["ReferrerPolicy"]
    if rule := security.get("StrictTransportSecurity"):
        # Without its subdomains or preloading: the rest of a friend's domain is not ours to bind.
        headers[_HSTS] = f"max-age={rule['AccessControlMaxAgeSec']}"
    return headers
