"""Shows an answer while it is being written. The finished reply then takes the preview's place."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import Protocol

from core.delivery.courier import Courier
from core.delivery.persistence import persist
from core.delivery.platform import PlatformError, Rejected, Unreachable
from core.delivery.records import Entry
from core.events import Address, Event
from core.richtext import RichText
from core.store import Store

log = logging.getLogger(__name__)

FIRST_DELAY = 0.4  # an answer quicker than this is sent once, whole
INTERVAL = 0.15
LAST_CALL = 5.0
TYPING_LASTS = 4.5
STREAM_LASTS = 20.0  # Telegram drops a draft after 30 s without news

View = Callable[[float], RichText]  # what to show, given the seconds spent


class Shown(Protocol):
    preview: str | None  # the message's id, once there is one


def previewing(courier: Courier, store: Store, entry: Entry, view: View) -> AbstractAsyncContextManager[None]:
    async def record() -> None:
        async with store.writing(own_rows=True) as records:
            await records.inbox.note_preview(entry.number, entry.preview)

    return showing(courier, entry.event.address, entry, record, view, answering=entry.event)


@asynccontextmanager
async def showing(
    courier: Courier,
    address: Address,
    work: Shown,
    record: Callable[[], Awaitable[None]],
    view: View,
    interval: float = INTERVAL,
    *,
    answering: Event | None = None,
) -> AsyncIterator[None]:
    """Keeps one message up to date with the view. `record` stores its id, for after a restart.

    The answer to an event is streamed in the platform's own way; anything else is a message that stays.
    """
    conversation, platform = address.conversation, courier.carrier(address)
    paced = not address.via  # the messenger's limits and outages do not hold the web page up

    async def show_typing() -> None:
        while paced and answering and not work.preview:
            if courier.is_clear(conversation) and not view(0):
                with suppress(PlatformError):
                    await platform.typing(answering)
                await asyncio.sleep(TYPING_LASTS - FIRST_DELAY)
            await asyncio.sleep(FIRST_DELAY)

    async def follow() -> None:
        shown, delay = RichText(), 0.0
        show = partial(platform.stream, answering) if answering else partial(platform.preview, address)
        fades_at = math.inf
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(delay):
                    await ended.wait()
                return
            delay, now = interval, time.monotonic()
            if paced and not courier.is_clear(conversation):
                continue
            parts = courier.secrets.hide_in(view(now - started)).split(platform.fits)
            if (
                not parts
                or (parts[-1] == shown and now < fades_at)
                or (paced and not courier.claim_preview(conversation))
            ):
                continue
            fades_at = now + STREAM_LASTS if answering else math.inf
            try:
                async with courier.slot(conversation) if paced else nullcontext():
                    message = await show(parts[-1], work.preview)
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

    def begin() -> None:
        tasks.extend(map(asyncio.create_task, (follow(), show_typing())))

    started, ended, tasks = time.monotonic(), asyncio.Event(), list[asyncio.Task[None]]()
    timer = asyncio.get_running_loop().call_later(FIRST_DELAY, begin)  # quick work is spared the tasks
    try:
        yield
    finally:
        timer.cancel()
        if tasks:
            following, typing = tasks
            typing.cancel()
            # A send under way gets time to return its message id, or that message would stay unfinished.
            ended.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(following, LAST_CALL)
