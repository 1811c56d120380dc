"""A web server with pages and feeds, and a SearXNG under `/searx`."""

import hashlib
import re

from aiohttp import web
from aiohttp.test_utils import TestServer as Server

LAST_MODIFIED = "Fri, 01 Jan 2027 09:00:00 GMT"
_SYNTAX = re.compile(r"<\d+|:[a-z]{2,3}|!(wp|images|news)", re.IGNORECASE)


class Site:
    def __init__(self):
        self.files = {}  # by path: the type and the content
        self.validator = "ETag"
        self.answered = []  # each request with its status
        self.formats = ["html"]  # as SearXNG is shipped
        self.results, self.infoboxes, self.unresponsive = [], [], []
        self.searched = []  # what the engines were given

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/{path:.*}", self._answer)
        self._server = Server(app)
        await self._server.start_server()
        self.host = f"127.0.0.1:{self._server.port}"
        self.url = f"http://{self.host}"
        return self

    async def __aexit__(self, *_):
        await self._server.close()

    def serve(self, path, media_type, content):
        self.files[path] = media_type, content.encode() if isinstance(content, str) else content
        return self.url + path

    async def _answer(self, request):
        response = self._search(request) if request.path == "/searx/search" else self._file(request)
        self.answered.append((request, response.status))
        return response

    def _file(self, request):
        if request.path not in self.files:
            return web.Response(status=404)
        media_type, content = self.files[request.path]
        asked, value = {
            "ETag": ("If-None-Match", f'W/"{hashlib.sha256(content).hexdigest()}"'),
            "Last-Modified": ("If-Modified-Since", LAST_MODIFIED),
        }[self.validator]
        if request.headers.get(asked) == value:
            return web.Response(status=304)
        return web.Response(body=content, headers={"Content-Type": media_type, self.validator: value})

    def _search(self, request):
        form, query = request.query.get("format", "html"), request.query.get("q")
        if form not in self.formats:
            return web.Response(status=403, text="<title>403 Forbidden</title>", content_type="text/html")
        if form == "html":
            return web.Response(text="<title>SearXNG</title>", content_type="text/html")
        if not query:
            return web.json_response({"error": "No query"}, status=400)
        if "!!" in query.split():
            return web.Response(status=302, headers={"Location": "/first-result"})
        # A time limit, a language or an engine is named within the query, and taken out of it.
        self.searched.append(" ".join(word for word in query.split() if not _SYNTAX.fullmatch(word)))
        results = [{"engine": "brave", "publishedDate": None, "score": 1.0} | one for one in self.results]
        found = {"results": results, "infoboxes": self.infoboxes, "unresponsive_engines": self.unresponsive}
        rest = {name: [] for name in ("answers", "corrections", "suggestions")}
        return web.json_response({"query": self.searched[-1], **found, **rest})
