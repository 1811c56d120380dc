"""A loopback image service, and pictures for tests."""

import asyncio
import io
import socket

from aiohttp import web
from PIL import Image


def picture(colour="red", kind="PNG", size=(64, 48), mode="RGB", **options):
    Image.new(mode, size, colour).save(written := io.BytesIO(), kind, **options)
    return written.getvalue()


class ImageServer:
    def __init__(self, method="POST"):
        self.method = method  # the only one that it takes
        self.lenient = False  # it lets the other in too, and then finds no prompt
        self.files = {
            "a.png": picture("red"),
            "b.jpg": picture("blue", "JPEG"),
        }  # content, or where it has moved
        self.answer = {"image_urls": ["/files/a.png", "files/b.jpg"]}  # JSON, or text as it stands
        self.status = 200
        self.calls, self.prompts, self.fetched = [], [], []
        self.ready = asyncio.Event()
        self.ready.set()

    async def __aenter__(self):
        app = web.Application()
        app.router.add_route("*", "/generate-images", self._generate)
        app.router.add_get("/files/{name}", self._file)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01)
        await self._runner.setup()
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        await web.SockSite(self._runner, listener).start()
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _generate(self, request):
        self.calls.append(request.method)
        if request.method != self.method and not self.lenient:
            raise web.HTTPMethodNotAllowed(request.method, [self.method])
        fields = request.query if self.method == "GET" else await request.post()
        if not fields.get("prompt"):
            return web.json_response({"error": "Prompt is required"}, status=400)
        self.prompts.append(fields["prompt"])
        await self.ready.wait()
        if isinstance(self.answer, str):
            return web.Response(text=self.answer, status=self.status)
        return web.json_response(self.answer, status=self.status)

    async def _file(self, request):
        self.fetched.append(name := request.match_info["name"])
        if name not in self.files:
            raise web.HTTPNotFound
        if isinstance(self.files[name], str):
            raise web.HTTPFound(self.files[name])
        return web.Response(body=self.files[name], content_type="image/png")
