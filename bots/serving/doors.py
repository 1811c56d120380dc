"""Serves routes from the moment that they are first asked for."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from adapters.addresses import is_loopback
from adapters.http import HttpServer, server_at
from bots.settings.addresses import http_url
from core.texts import Refusal
from core.web.door import Door, Entrance


class Keeper:
    def __init__(self, start: Callable[["Keeper"], Awaitable[Entrance]], stack: AsyncExitStack) -> None:
        self._start, self._stack = start, stack
        self._opening = asyncio.Lock()
        self._entrance: Entrance | None = None

    async def open(self) -> Entrance:
        """What stood in the way last time may be gone, so it is tried again."""
        async with self._opening:
            if self._entrance is None or self._entrance.trouble:
                self._entrance = await self._start(self)
            return self._entrance

    async def listen(
        self,
        serve: Callable[[HttpServer], AbstractAsyncContextManager[None]],
        host: str,
        port: int,
        public: str | None,
        path: str = "",
    ) -> Entrance:
        server = server_at(host, port)
        try:
            await self._stack.enter_async_context(serve(server))
        except Refusal as refusal:
            cause = str(refusal.phrase.arguments["cause"])
            return Entrance(trouble="taken", address=f"{host}:{port}", cause=cause)
        url = public or http_url(socket.gethostname() if host in ("0.0.0.0", "::") else host, server.port)
        return Entrance(url + path, local=is_loopback(url))


@asynccontextmanager
async def kept(
    door: Door, start: Callable[[Keeper], Awaitable[Entrance]], meanwhile: Coroutine[None, None, None]
) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        door.keeper = Keeper(start, stack).open
        task = asyncio.create_task(meanwhile)
        try:
            yield
        finally:
            door.keeper = None
            task.cancel()
            await asyncio.wait([task])
