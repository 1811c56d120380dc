"""Takes events into the inbox and runs them: one conversation in order, different ones side by side."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from core.commands.table import Pace
from core.delivery.persistence import persist
from core.delivery.records import Entry
from core.events import Conversation, Event
from core.jobs.catalog import KINDS
from core.jobs.runner import JobRunner
from core.preferences import chosen_model
from core.services import Services
from core.store import StoreUnavailable
from core.texts import Phrase
from core.turn import Turn

log = logging.getLogger(__name__)

REDELIVERY_HORIZON = timedelta(days=7)  # Telegram redelivers for a day, Slack for minutes

_WAITS_FOR = {
    Pace.AT_ONCE: (),
    Pace.ASIDE: (Pace.ASIDE,),
    Pace.READS: (Pace.ASIDE, Pace.READS, Pace.CHANGES),
    Pace.CHANGES: (Pace.ASIDE, Pace.READS, Pace.CHANGES, Pace.THINKS),
    Pace.THINKS: (Pace.ASIDE, Pace.READS, Pace.CHANGES, Pace.THINKS),
}


@dataclass(frozen=True)
class _Ticket:
    entry: Entry
    pace: Pace
    stop: asyncio.Event
    task: asyncio.Task[None]


class Desk:
    def __init__(self, services: Services, handle: Callable[[Turn], Awaitable[None]]) -> None:
        self._services = services
        self._handle = handle
        self._lanes: dict[Conversation, list[_Ticket]] = {}
        self._closed = False
        self.jobs = JobRunner(services, KINDS)

    async def resume(self) -> None:
        """Takes up what the last process left. Call it before any platform listens."""
        await self._services.courier.resume()
        async with self._services.store.reading() as records:
            entries = await records.inbox.waiting()
        await self.jobs.resume()
        self.start(self._served(entries))

    async def receive(self, events: Sequence[Event]) -> None:
        # Shielded: an event that is committed but never started would wait for the next restart.
        await asyncio.shield(self._take(events))

    def start(self, entries: Iterable[Entry]) -> None:
        for entry in () if self._closed else entries:
            lane = self._lanes.setdefault(entry.event.conversation, [])
            pace, stop = self._services.commands.pace(entry.event), asyncio.Event()
            last = {ticket.pace: ticket.task for ticket in lane}
            ahead = [last[earlier] for earlier in _WAITS_FOR[pace] if earlier in last]
            ticket = _Ticket(entry, pace, stop, asyncio.create_task(self._run(entry, stop, ahead)))
            ticket.task.add_done_callback(partial(self._leave, ticket))
            lane.append(ticket)

    def stop(self, conversation: Conversation, before: int) -> bool:
        """Stops the conversation's current model request. False if there is none."""
        for ticket in self._lanes.get(conversation, ()):
            if ticket.pace is Pace.THINKS and ticket.entry.number < before and not ticket.stop.is_set():
                ticket.stop.set()
                return True
        return False

    async def retry_kept(self) -> None:
        """Runs again the requests that failed for want of a model that is now back."""
        store, models = self._services.store, self._services.caller.models
        async with store.reading() as records:
            entries = self._served(await records.inbox.due_for_retry(self._services.now()))
            names = [await chosen_model(records.preferences, entry.event.conversation) for entry in entries]
        back = {name for name in set(names) if await models.available(name)}
        for entry, name in zip(entries, names, strict=True):
            if name in back:
                async with store.writing() as records:
                    revived = await records.inbox.revive(entry.number, entry.retries + 1)
                self.start([revived] if revived else [])

    async def tidy(self) -> None:
        async with self._services.store.writing() as records:
            await records.inbox.forget_old(self._services.now() - REDELIVERY_HORIZON)

    async def until_idle(self) -> None:
        while tasks := [*self._tasks(), *self.jobs.running]:
            await asyncio.wait(tasks)
        await self._services.courier.until_idle()

    async def close(self) -> None:
        """Unfinished events stay in the inbox."""
        self._closed = True
        tasks = self._tasks()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, self.jobs.close(), return_exceptions=True)

    async def _take(self, events: Sequence[Event]) -> None:
        async with self._services.store.writing() as records:
            entries = await records.inbox.add(events, self._services.now())
        self.start(entries)

    async def _run(self, entry: Entry, stop: asyncio.Event, ahead: list[asyncio.Task[None]]) -> None:
        if ahead:
            await asyncio.wait(ahead)
        await persist(partial(self._attempt, entry, stop))

    async def _attempt(self, entry: Entry, stop: asyncio.Event) -> None:
        turn = Turn(entry, self._services, self, stop)
        try:
            await self._handle(turn)
        except Exception as error:
            if isinstance(error, StoreUnavailable) and not turn.finished:
                raise
            log.exception("Event %s failed", entry.event.id)
            if not turn.finished:
                await turn.keep(Phrase("request-failed"), automatic=False)

    def _leave(self, ticket: _Ticket, _: asyncio.Task[None]) -> None:
        conversation = ticket.entry.event.conversation
        self._lanes[conversation].remove(ticket)
        if not self._lanes[conversation]:
            del self._lanes[conversation]

    def _served(self, entries: Iterable[Entry]) -> list[Entry]:
        platforms = self._services.courier.platforms
        return [entry for entry in entries if entry.event.conversation.platform in platforms]

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [ticket.task for lane in self._lanes.values() for ticket in lane]
