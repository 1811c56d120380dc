"""Shows an answer while it is being written. The finished reply then takes the preview's place."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Protocol

from core.delivery.courier import Courier
from core.delivery.persistence import persist
from core.delivery.platform import PlatformError, Rejected, Unreachable
from core.delivery.records import Entry
from core.events import Address
from core.richtext import RichText
from core.store import Store

log = logging.getLogger(__name__)

FIRST_DELAY = 0.4  # an answer quicker than this is sent once, whole
INTERVAL = 0.15
LAST_CALL = 5.0

View = Callable[[float], RichText]  # what to show, given the seconds spent


class Shown(Protocol):
    preview: str | None  # the message's id, once there is one


def previewing(courier: Courier, store: Store, entry: Entry, view: View) -> AbstractAsyncContextManager[None]:
    async def record() -> None:
        async with store.writing() as records:
            await records.inbox.note_preview(entry.number, entry.preview)

    return showing(courier, entry.event.address, entry, record, view)


@asynccontextmanager
async def showing(
    courier: Courier,
    address: Address,
    work: Shown,
    record: Callable[[], Awaitable[None]],
    view: View,
    interval: float = INTERVAL,
) -> AsyncIterator[None]:
    """Keeps one message up to date with the view. `record` stores its id, for after a restart."""

    async def follow() -> None:
        started, shown, delay = time.monotonic(), RichText(), FIRST_DELAY
        platform = courier.platforms[address.conversation.platform]
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), delay)
                return
            delay = interval
            parts = view(time.monotonic() - started).split(platform.fits)
            if not parts or parts[-1] == shown or not courier.claim_preview(address.conversation):
                continue
            try:
                async with courier.slot(address.conversation):
                    message = await platform.preview(address, parts[-1], work.preview)
            except PlatformError as error:
                log.info("A preview was not shown: %s", error)
                # A first send that failed may have arrived all the same, and another would stand beside it.
                if isinstance(error, Rejected) or (isinstance(error, Unreachable) and not work.preview):
                    return
                continue
            shown = parts[-1]
            if message != work.preview:
                work.preview = message
                await persist(record)

    ended = asyncio.Event()
    task = asyncio.create_task(follow())
    try:
        yield
    finally:
        # A send under way gets time to return its message id, or that message would stay unfinished.
        ended.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(task, LAST_CALL)
