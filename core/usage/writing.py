"""When each process writes its ledger: now and then, when anyone asks for a report, and as it ends."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from core.services import Services
from core.store import StoreUnavailable

log = logging.getLogger(__name__)

WRITE_SECONDS = 30  # the most that a crash loses
PEER_SECONDS = 0.5  # that a report leaves the other workers to write theirs
_WANTED = "usage-wanted"


@asynccontextmanager
async def written_behind(services: Services) -> AsyncIterator[None]:
    wanted, is_ending = asyncio.Event(), False

    async def keep_writing() -> None:
        is_last = False
        while not is_last:
            with suppress(TimeoutError):
                await asyncio.wait_for(wanted.wait(), WRITE_SECONDS)
            wanted.clear()
            is_last = is_ending
            try:
                await services.caller.ledger.write(services.store)
            except StoreUnavailable as error:
                log.warning("The models' usage was not written: %s", error)

    services.peers.listen(_WANTED, lambda *_: wanted.set())
    writer = asyncio.create_task(keep_writing())
    try:
        yield
    finally:  # not cancelled: a commit that was cut short might count twice
        is_ending = True
        wanted.set()
        await writer


async def bring_up_to_date(services: Services) -> None:
    services.peers.tell(_WANTED)
    await services.caller.ledger.write(services.store)
    if not services.peers.alone:
        await asyncio.sleep(PEER_SECONDS)
