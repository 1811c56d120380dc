"""An HTTP server that several adapters can share. It listens while any of them has a route."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from aiohttp import web

from core.texts import Refusal

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

MAX_BODY_BYTES = 4 * 1024 * 1024
LAST_CALL = 3.0  # seconds for requests under way at the end


class HttpServer:
    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port  # port 0 becomes the one that was free
        self._routes: dict[tuple[str, str], Handler] = {}
        self._runner: web.AppRunner | None = None
        self._changing = asyncio.Lock()

    @asynccontextmanager
    async def serving(self, routes: Mapping[tuple[str, str], Handler]) -> AsyncIterator[None]:
        """Routes are keyed by method and path. Raises a Refusal if the address cannot be had."""
        async with self._changing:
            self._runner = self._runner or await self._start()
            self._routes |= routes
        try:
            yield
        finally:
            async with self._changing:
                for route in routes:
                    del self._routes[route]
                if not self._routes and self._runner:
                    runner, self._runner = self._runner, None
                    await runner.cleanup()

    async def _start(self) -> web.AppRunner:
        app = web.Application(client_max_size=MAX_BODY_BYTES)
        app.router.add_route("*", "/{path:.*}", self._dispatch)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=LAST_CALL)
        await runner.setup()
        try:
            await web.TCPSite(runner, self.host, self.port).start()
        except OSError as error:
            await runner.cleanup()
            address = f"{self.host}:{self.port}"
            raise Refusal("console-address", address=address, cause=error.strerror or "") from error
        self.port = runner.addresses[0][1]
        return runner

    async def _dispatch(self, request: web.Request) -> web.StreamResponse:
        if handler := self._routes.get((request.method, request.path)):
            return await handler(request)
        # An adapter that has not begun to listen yet: the platform sends it again.
        raise web.HTTPNotFound


_servers: WeakValueDictionary[tuple[str, int], HttpServer] = WeakValueDictionary()


def server_at(host: str, port: int) -> HttpServer:
    """The same one for all who hold it, since an address can be bound only once."""
    return _servers.setdefault((host, port), HttpServer(host, port)) if port else HttpServer(host, port)
