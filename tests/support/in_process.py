"""A site that is called without a network."""

import httpx

from hegemon_cli.local.gateway.messages import Request
from tests.support.players import Site, api_path


class InProcessSite(Site):
    """A subclass has `answer`, which takes the gateway's `Request` and gives its `Response`."""

    def request(self, method, path, *, token=None, headers=None, ip="192.0.2.1", **options):
        """Go through the gateway. `options` are httpx's: `json`, `content` and `params`."""
        headers = {**({"authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        url = httpx.URL("http://localhost").join(api_path(path))
        sent = httpx.Request(method, url, headers=headers, **options)
        query = sent.url.query.decode()
        request = Request(method, sent.url.path, query, dict(sent.headers), sent.read(), ip)
        answer = self.answer(request)
        return httpx.Response(
            answer.status, headers=answer.headers, content=answer.body, request=sent
        )
