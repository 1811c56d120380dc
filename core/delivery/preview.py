"""Shows an answer while it is being written. The finished reply then takes the preview's place."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from core.delivery.courier import Courier
from core.delivery.persistence import persist
from core.delivery.platform import PlatformError, Rejected, Unreachable
from core.delivery.records import Entry
from core.richtext import RichText
from core.store import Store

log = logging.getLogger(__name__)

FIRST_DELAY = 0.4  # an answer quicker than this is sent once, whole
INTERVAL = 0.15
LAST_CALL = 5.0

View = Callable[[float], RichText]  # what to show, given the seconds spent


@asynccontextmanager
async def previewing(courier: Courier, store: Store, entry: Entry, view: View) -> AsyncIterator[None]:
    ended = asyncio.Event()
    task = asyncio.create_task(_follow(courier, store, entry, view, ended))
    try:
        yield
    finally:
        # A send under way gets time to return its message id, or that message would stay unfinished.
        ended.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(task, LAST_CALL)


async def _follow(courier: Courier, store: Store, entry: Entry, view: View, ended: asyncio.Event) -> None:
    address, started, shown = entry.event.address, time.monotonic(), RichText()
    platform = courier.platforms[address.conversation.platform]
    delay = FIRST_DELAY
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(ended.wait(), delay)
            return
        delay = INTERVAL
        parts = view(time.monotonic() - started).split(platform.fits)
        if not parts or parts[-1] == shown or not courier.claim_preview(address.conversation):
            continue
        try:
            async with courier.slot(address.conversation):
                message = await platform.preview(address, parts[-1], entry.preview)
        except PlatformError as error:
            log.info("A preview was not shown: %s", error)
            # A first send that failed may have arrived all the same, and another would stand beside it.
            if isinstance(error, Rejected) or (isinstance(error, Unreachable) and not entry.preview):
                return
            continue
        shown = parts[-1]
        if message != entry.preview:
            entry.preview = message
            await persist(partial(_record, store, entry))


async def _record(store: Store, entry: Entry) -> None:
    async with store.writing() as records:
        await records.inbox.note_preview(entry.number, entry.preview)
