"""Serves the captions' endpoint. Nothing is imported or bound before a meeting needs it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from bots.serving.doors import Keeper, kept
from bots.settings import Settings
from bots.settings.addresses import split_address
from bots.settings.page import DEFAULT_ADDRESS
from core.delivery.persistence import persist
from core.services import Services
from core.texts import Phrase, Refusal
from core.web.door import Entrance

RETRY_SECONDS = 5  # a leader that has just stepped down may still hold the address


async def _start(settings: Settings, services: Services, keeper: Keeper) -> Entrance:
    """It never falls back on another port: a pairing string must outlive a restart."""
    address, public = settings.captions_listen or DEFAULT_ADDRESS, settings.captions_url
    if not settings.captions_listen and settings.web_listen != "off":
        address, public = settings.web_listen or DEFAULT_ADDRESS, public or settings.web_url
    if address == "off":
        return Entrance(trouble="off")
    from adapters.captions.endpoint import PATH, routes

    return await keeper.listen(
        lambda server: server.serving(routes(services)), *split_address(address), public, PATH
    )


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

    async with kept(door, partial(_start, settings, services), reopen()):
        yield
