"""Serves the web page. Unless it is configured or in use, nothing is imported or bound before `/web`."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from adapters.web import is_built
from bots.serving.doors import Keeper, kept
from bots.settings import Settings
from bots.settings.addresses import split_address
from bots.settings.page import DEFAULT_ADDRESS
from bots.wiring import Chancery
from core.delivery.persistence import persist
from core.texts import Phrase, Refusal
from core.web.door import Entrance
from core.web.sessions import forget_old

FIRST_TIDY_SECONDS, TIDY_SECONDS = 60, 3600


async def _start(settings: Settings, chancery: Chancery, keeper: Keeper) -> Entrance:
    if settings.web_listen == "off":
        return Entrance(trouble="off")
    if not is_built():
        return Entrance(trouble="unbuilt")
    from adapters.web.site import Site

    site = Site(chancery.services, chancery.desk.receive, settings.web_url)
    host, port = split_address(settings.web_listen or DEFAULT_ADDRESS)
    entrance = await keeper.listen(site.served_by, host, port, settings.web_url)
    if entrance.trouble and not (settings.web_listen or settings.web_url):
        # Nothing counts on the port, and each link names it.
        return await keeper.listen(site.served_by, host, 0, None)
    return entrance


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

    async with kept(door, partial(_start, settings, chancery), look_after()):
        yield
