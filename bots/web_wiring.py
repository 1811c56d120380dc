"""Serves the web page. Unless it is configured or in use, nothing is imported or bound before `/web`."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from adapters.http import server_at
from adapters.web import is_built
from bots.settings import PAGE_ADDRESS, Settings, http_url, is_loopback, split_address
from bots.wiring import Chancery
from core.delivery.persistence import persist
from core.texts import Phrase, Refusal
from core.web.door import Entrance
from core.web.sessions import forget_old

DEFAULT_ADDRESS = PAGE_ADDRESS
FIRST_TIDY_SECONDS, TIDY_SECONDS = 60, 3600


class _Keeper:
    def __init__(self, settings: Settings, chancery: Chancery, stack: AsyncExitStack) -> None:
        self._settings, self._chancery, self._stack = settings, chancery, stack
        self._opening = asyncio.Lock()
        self._entrance: Entrance | None = None

    async def open(self) -> Entrance:
        """What stood in the way last time may be gone, so it is tried again."""
        async with self._opening:
            if self._entrance is None or self._entrance.trouble:
                self._entrance = await self._start()
            return self._entrance

    async def _start(self) -> Entrance:
        settings = self._settings
        if settings.web_listen == "off":
            return Entrance(trouble="off")
        if not is_built():
            return Entrance(trouble="unbuilt")
        host, port = split_address(settings.web_listen or DEFAULT_ADDRESS)
        entrance = await self._listen(host, port)
        if entrance.trouble and not (settings.web_listen or settings.web_url):
            return await self._listen(host, 0)  # nothing counts on the port, and each link names it
        return entrance

    async def _listen(self, host: str, port: int) -> Entrance:
        from adapters.web.site import Site

        server, public = server_at(host, port), self._settings.web_url
        site = Site(self._chancery.services, self._chancery.desk.receive, public)
        try:
            await self._stack.enter_async_context(site.served_by(server))
        except Refusal as refusal:
            return Entrance(
                trouble="taken", address=f"{host}:{port}", cause=str(refusal.phrase.arguments["cause"])
            )
        url = public or http_url(socket.gethostname() if host in ("0.0.0.0", "::") else host, server.port)
        return Entrance(url, local=is_loopback(url))


@asynccontextmanager
async def page_served(
    settings: Settings, chancery: Chancery, say: Callable[[Phrase], None]
) -> AsyncIterator[None]:
    services = chancery.services
    door = services.courier.page.door

    async def is_wanted() -> bool:
        if settings.web_listen or settings.web_url:
            return settings.web_listen != "off"
        async with services.store.reading() as records:
            return await records.web.is_in_use(services.now())

    async def look_after() -> None:
        try:
            if await persist(is_wanted):
                await door.open()
        except Refusal as refusal:
            say(refusal.phrase)
        await asyncio.sleep(FIRST_TIDY_SECONDS)
        while True:
            await persist(partial(forget_old, services))
            await asyncio.sleep(TIDY_SECONDS)

    async with AsyncExitStack() as stack:
        door.keeper = _Keeper(settings, chancery, stack).open
        task = asyncio.create_task(look_after())
        try:
            yield
        finally:
            door.keeper = None
            task.cancel()
            await asyncio.wait([task])
