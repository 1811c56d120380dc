"""Records events in their chat's order, and goes on trying after Slack has stopped waiting."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from adapters.slack.api import Api, Refused
from adapters.slack.directory import Directory
from adapters.slack.incoming import Payload, attachment, files_of
from adapters.slack.threads import Threads
from core.delivery.persistence import persist
from core.delivery.platform import PlatformError, Receiver
from core.events import Attachment, Event
from core.store import StoreUnavailable
from core.texts import Phrase

log = logging.getLogger(__name__)

ACK_SECONDS = 2.0  # of Slack's three; the rest is for the way there and back
PATIENCE = 20 * 60  # a response URL, by which a failure is reported, lasts for thirty minutes
LAST_WORD = 2.0


class Intake:
    def __init__(
        self,
        api: Api,
        directory: Directory,
        threads: Threads,
        receive: Receiver,
        tell: Callable[[Event, Phrase], Awaitable[None]],
    ) -> None:
        self._api, self._directory, self._threads = api, directory, threads
        self._receive, self._tell = receive, tell
        # Each payload runs as its own task, and a look-up must not let the next message overtake.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[object]] = set()
        self._late: dict[asyncio.Task[object], Event] = {}

    async def record(
        self,
        event: Event,
        message: Payload | None = None,
        *,
        unless: Callable[[], Awaitable[bool]] | None = None,
    ) -> bool:
        """True once the event is committed. A database that is locked or full is waited for.

        `unless` may deal with it in another way, and is asked in the event's turn.
        """
        async with asyncio.timeout(PATIENCE), self._turns.setdefault(event.conversation.chat, asyncio.Lock()):
            if unless and await unless():
                return False
            if message:
                event = await self._threads.placed(event, message)
            if event.overheard and event.edited:
                return False
            if event.overheard or event.notice:
                event = replace(event, sender=self._directory.known(event.sender))
            else:
                event = replace(event, sender=await self._directory.complete(event.sender))
                if message and event.attachments:
                    event = replace(
                        event, attachments=tuple([await self._file(one) for one in files_of(message)])
                    )
            await persist(partial(self._receive, [event]))
        return True

    async def in_time(
        self,
        event: Event,
        work: Coroutine[Any, Any, object],
        seconds: float | None = None,
        *,
        warn: bool = True,
    ) -> bool:
        """For what Slack sends only once. False if the work goes on; its sender is told should it fail.

        An early failure is raised, so that Slack hears no "ok" and tells the sender itself.
        """
        task = self.start(work)
        try:
            await asyncio.wait([task], timeout=ACK_SECONDS if seconds is None else seconds)
        finally:
            if not task.done():
                self._late[task] = event
        if task.done():
            task.result()
        elif warn:
            self.start(self._warn(event, task))
        return task.done()

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """As a task that outlives the request or the connection which brought it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_WORD):
                while self._tasks:  # each one that ends may start an apology
                    await asyncio.wait(self._tasks)
        for task in self._tasks:
            task.cancel()

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        event, error = self._late.pop(task, None), None if task.cancelled() else task.exception()
        if error:
            expected = isinstance(error, PlatformError | StoreUnavailable)
            log.error("A Slack payload was not handled: %r", error, exc_info=None if expected else error)
        if event and (error or task.cancelled()):
            self.start(persist(partial(self._tell, event, Phrase("slack-not-recorded"))))

    async def _warn(self, event: Event, work: asyncio.Task[object]) -> None:
        await asyncio.wait([work], timeout=ACK_SECONDS)
        if not work.done():
            await self._tell(event, Phrase("slack-recording-late"))

    async def _file(self, file: Payload) -> Attachment:
        """In a channel shared between organisations, an event gives only a file's id."""
        if file.get("file_access") == "check_file_info":
            try:
                file = (await persist(partial(self._api.web.files_info, file=file["id"])))["file"] or file
            except Refused as error:
                log.warning("A shared file cannot be read: %s", error)
        return attachment(file)
