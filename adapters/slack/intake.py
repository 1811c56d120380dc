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
from adapters.slack.recent import Recent
from adapters.slack.threads import Threads
from core.delivery.persistence import persist
from core.delivery.platform import PlatformError, Receiver
from core.events import Attachment, Event
from core.store import StoreUnavailable
from core.texts import Phrase

log = logging.getLogger(__name__)

ACK_SECONDS = 2.0  # of Slack's three; the rest is for the way there and back
PATIENCE = 20 * 60  # a response URL, by which a failure is reported, lasts for thirty minutes
WARNING_SECONDS = 0.8
LONGEST_PAUSE = 2.0  # between tries at the database
LAST_WORD = 2.0

_Waiting = tuple[Event, asyncio.Future[None]]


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
        self._waiting: list[_Waiting] = []
        self._committing: asyncio.Task[object] | None = None
        self._copies: Recent[tuple[str, bool], asyncio.Task[object]] = Recent()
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
        async with asyncio.timeout(PATIENCE):
            async with self._turns.setdefault(event.conversation.chat, asyncio.Lock()):
                if (unless and await unless()) or not (ready := await self._completed(event, message)):
                    return False
                self._waiting.append((ready, committed := asyncio.get_running_loop().create_future()))
                if not self._committing or self._committing.done():
                    self._committing = self.start(self._commit_waiting())
            await committed
        return True

    async def record_message(self, event: Event, message: Payload) -> None:
        """A message comes as two events, and each may be repeated. One write serves them all."""
        copy = (event.id, event.overheard)
        task = self._copies.get(copy)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._copies[copy] = self.start(self.record(event, message))
        await asyncio.shield(task)

    async def in_time(
        self,
        event: Event,
        work: Coroutine[Any, Any, object],
        seconds: float | None = None,
        *,
        warn: bool = True,
    ) -> bool:
        """For what Slack sends only once. False if the work goes on; its sender is told should it fail.

        An early failure, or a failure to warn, is raised: Slack then hears no "ok", and says so itself.
        """
        task = self.start(work)
        try:
            await asyncio.wait([task], timeout=ACK_SECONDS if seconds is None else seconds)
        finally:
            if not task.done():
                self._late[task] = event
        if task.done():
            task.result()
        elif warn:  # before the acknowledgement: were this process killed, nobody would know
            await asyncio.wait_for(self._tell(event, Phrase("slack-recording-late")), WARNING_SECONDS)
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

    async def _completed(self, event: Event, message: Payload | None) -> Event | None:
        if message:
            event = await self._threads.placed(event, message)
        if event.overheard and event.edited:
            return None
        if event.overheard or event.notice:
            return replace(event, sender=self._directory.known(event.sender))
        event = replace(event, sender=await self._directory.complete(event.sender))
        if message and event.attachments:
            return replace(event, attachments=tuple([await self._file(one) for one in files_of(message)]))
        return event

    async def _commit_waiting(self) -> None:
        """What arrives during one commit shares the next."""
        while batch := self._waiting:
            self._waiting = []
            await self._commit(batch)

    async def _commit(self, batch: list[_Waiting]) -> None:
        async def wanted() -> None:
            if events := [event for event, committed in batch if not committed.done()]:
                await self._receive(events)

        try:
            await persist(wanted, LONGEST_PAUSE)
        except Exception as error:  # noqa: BLE001 (it goes to whoever waits for that event)
            if not batch[1:] and not batch[0][1].done():
                batch[0][1].set_exception(error)
            for one in batch if batch[1:] else ():  # one bad event must not fail the others
                await self._commit([one])
        for _, committed in batch:
            if not committed.done():
                committed.set_result(None)

    async def _file(self, file: Payload) -> Attachment:
        """In a channel shared between organisations, an event gives only a file's id."""
        if file.get("file_access") == "check_file_info":
            try:
                file = (await persist(partial(self._api.web.files_info, file=file["id"])))["file"] or file
            except Refused as error:
                log.warning("A shared file cannot be read: %s", error)
        return attachment(file)
