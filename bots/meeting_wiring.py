"""Serves the captions' endpoint. Nothing is imported or bound before a meeting needs it."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta

from adapters.http import server_at
from bots.settings import PAGE_ADDRESS, Settings, http_url, is_loopback, split_address
from core.delivery.persistence import persist
from core.meetings.service import MeetingRoom
from core.services import Services
from core.texts import Phrase, Refusal
from core.web.door import Entrance

RETRY_SECONDS = 5  # a leader that has just stepped down may still hold the address


def meetings_for(settings: Settings) -> MeetingRoom:
    return MeetingRoom(timedelta(hours=settings.captions_hours), _extension)


def _extension() -> bytes:
    from adapters.captions.packing import extension_zip

    return extension_zip()


class _Keeper:
    """It never falls back on another port: a pairing string must outlive a restart."""

    def __init__(self, settings: Settings, services: Services, stack: AsyncExitStack) -> None:
        self._services, self._stack = services, stack
        self._address, self._public = settings.captions_listen or PAGE_ADDRESS, settings.captions_url
        if not settings.captions_listen and settings.web_listen != "off":
            self._address, self._public = (
                settings.web_listen or PAGE_ADDRESS,
                self._public or settings.web_url,
            )
        self._opening = asyncio.Lock()
        self._entrance: Entrance | None = None

    async def open(self) -> Entrance:
        async with self._opening:
            if self._entrance is None or self._entrance.trouble:
                self._entrance = Entrance(trouble="off") if self._address == "off" else await self._listen()
            return self._entrance

    async def _listen(self) -> Entrance:
        from adapters.captions.endpoint import PATH, routes

        host, port = split_address(self._address)
        server = server_at(host, port)
        try:
            await self._stack.enter_async_context(server.serving(routes(self._services)))
        except Refusal as refusal:
            cause = str(refusal.phrase.arguments["cause"])
            return Entrance(trouble="taken", address=f"{host}:{port}", cause=cause)
        url = self._public or http_url(
            socket.gethostname() if host in ("0.0.0.0", "::") else host, server.port
        )
        return Entrance(url + PATH, local=is_loopback(url))


@asynccontextmanager
async def captions_served(
    settings: Settings, services: Services, say: Callable[[Phrase], None]
) -> AsyncIterator[None]:
    """In the leader alone. After a restart it listens at once if an extension may still post."""
    door = services.meetings.door(services.peers)

    async def is_awaited() -> bool:
        async with services.store.reading() as records:
            return await records.meetings.is_awaited(services.now())

    async def reopen() -> None:
        told = False
        while settings.captions_listen != "off" and await persist(is_awaited):
            try:
                await door.open()
                return
            except Refusal as refusal:
                if not told:
                    say(refusal.phrase)
                told = True
                await asyncio.sleep(RETRY_SECONDS)

    async with AsyncExitStack() as stack:
        door.keeper = _Keeper(settings, services, stack).open
        task = asyncio.create_task(reopen())
        try:
            yield
        finally:
            door.keeper = None
            task.cancel()
            await asyncio.wait([task])
