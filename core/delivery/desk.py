"""Takes events into the inbox and runs them: one conversation in order, different ones side by side."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from time import time

from core.commands.table import Pace
from core.delivery.attempts import Attempts
from core.delivery.forwarding import Forwarding
from core.delivery.intake import REDELIVERY_HORIZON, Intake
from core.delivery.persistence import persist
from core.delivery.preview import LAST_CALL
from core.delivery.records import Entry
from core.events import Conversation, Event
from core.interruption import cancel_all
from core.jobs.catalog import KINDS
from core.jobs.records import Job
from core.jobs.runner import JobRunner
from core.preferences import chosen_model
from core.services import Services
from core.turn import Turn
from core.workflows.following import load_commands
from core.workflows.names import announced, read_name

_EVER = datetime.max.replace(tzinfo=UTC)
_WAITS_FOR = {
    Pace.AT_ONCE: (),
    Pace.ASIDE: (Pace.ASIDE,),
    Pace.READS: (Pace.ASIDE, Pace.READS, Pace.CHANGES),
    Pace.CHANGES: (Pace.ASIDE, Pace.READS, Pace.CHANGES, Pace.THINKS),
    Pace.THINKS: (Pace.ASIDE, Pace.READS, Pace.CHANGES, Pace.THINKS),
}


@dataclass(eq=False)
class _Ticket:
    entry: Entry
    pace: Pace
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    gives_way: asyncio.Event = field(default_factory=asyncio.Event)  # as its turn says, and at its end
    task: asyncio.Task[None] = field(init=False)
    begun: bool = False
    earlier: "_Ticket | None" = None  # a kept request that it is running before its own


class Desk:
    def __init__(self, services: Services, handle: Callable[[Turn], Awaitable[None]]) -> None:
        self._services = services
        self._rota = services.courier.rota
        self._intake = Intake(services)
        self.forwarding = Forwarding(services, self._intake)
        self._attempts = Attempts(services, handle)
        self._lanes: dict[Conversation, list[_Ticket]] = {}
        self._stopped_by: dict[Conversation, int] = {}
        self._closed = False
        self.owed: set[Conversation] = set()  # those that may have a request waiting for the model's return
        self.jobs = JobRunner(services, KINDS)

    async def resume(self) -> None:
        """Takes up what the last process left. Call it before any platform listens."""
        await self._services.courier.chats.load()
        if self._rota.pool:
            await self.forwarding.resume()
            return
        await self._services.courier.resume()
        async with self._services.store.reading() as records:
            entries = self._served(await records.inbox.waiting())
            self.owed.update(entry.event.conversation for entry in await records.inbox.due_for_retry(_EVER))
        await self.jobs.resume()
        self._attempts.suspect(entries)
        self._intake.reopen(entries)
        self.start(entries)

    async def receive(self, events: Sequence[Event]) -> None:
        # Shielded: an event that is committed but never started would wait for the next restart.
        await asyncio.shield(self._take(events))

    async def rejoin(self) -> None:
        """With workers, at each connection: catches up with what could not be heard or written."""
        await self._services.courier.chats.load()
        await load_commands(self._services)
        await self._attempts.acquit(set())

    def take_up(self, entries: Sequence[Entry], jobs: Iterable[Job]) -> None:
        """A worker's share of what waits in the tables."""
        self._attempts.suspect(entry for entry in entries if entry.tries)
        self.jobs.take_up(jobs)
        self.start(entries)

    def work_in(self, conversation: Conversation) -> list[asyncio.Task[None]]:
        turns = (ticket.task for ticket in self._lanes.get(conversation, ()))
        return [*turns, *self.jobs.tasks_in(conversation), *self._services.courier.round_in(conversation)]

    async def release(self, conversation: Conversation) -> None:
        """Drops what is under way there. It stays in the tables."""
        lane = self._lanes.get(conversation, [])
        numbers = {ticket.entry.number for ticket in lane}
        await cancel_all([*(ticket.task for ticket in lane), *self.jobs.tasks_in(conversation)])
        self.owed.discard(conversation)
        await self._services.courier.release(conversation)
        await self._attempts.acquit(numbers)

    def start(self, entries: Iterable[Entry]) -> None:
        for entry in () if self._closed else entries:
            lane = self._lanes.setdefault(entry.event.conversation, [])
            ticket = _Ticket(entry, self._pace(entry.event, lane))
            last = {one.pace: one.task for one in lane}
            ahead = [last[earlier] for earlier in _WAITS_FOR[ticket.pace] if earlier in last]
            thinking = [one for one in lane if one.pace is Pace.THINKS] if ticket.pace is Pace.READS else []
            for other in lane:
                _reconcile(other, ticket)
            ticket.task = asyncio.create_task(self._run(ticket, ahead, thinking))
            ticket.task.add_done_callback(partial(self._leave, ticket))
            lane.append(ticket)

    def stop(self, conversation: Conversation, before: int, person: str | None = None) -> bool:
        """Stops the conversation's current model request, or this person's. False if there is none.

        A person's may be in a thread of the chat: in Slack, that is where a request in a channel is answered.
        """
        if self._stopped_by.get(conversation) == before:  # that turn is being repeated
            return True
        for ticket in self._with_threads(conversation) if person else self._lanes.get(conversation, ()):
            for one in filter(None, (ticket.earlier, ticket)):
                is_meant = one.entry.number < before and person in (None, one.entry.event.sender.key)
                if is_meant and one.pace is Pace.THINKS and not one.stop.is_set():
                    one.stop.set()
                    self._stopped_by[conversation] = before
                    return True
        return False

    async def until_stopped(self, conversation: Conversation) -> None:
        """Waits a moment for stopped work to say how far it got."""
        if ending := [
            one.task for one in self._with_threads(conversation) if one.stop.is_set() and one.begun
        ]:
            await asyncio.wait(ending, timeout=LAST_CALL)

    async def retry_kept(self, only: Conversation | None = None) -> None:
        """Runs again the requests that failed for want of a model that is now back."""
        async with self._services.store.reading() as records:
            due = self._served(await records.inbox.due_for_retry(self._services.now()))
        for conversation in dict.fromkeys(entry.event.conversation for entry in due):
            if only not in (None, conversation) or not await self._has_model(conversation):
                continue
            if self._rota.pool and not only:
                self._rota.summon(conversation)
            else:
                async with self._services.store.writing() as records:
                    # A request that is waiting there runs them itself, ahead of its own.
                    lane = self._lanes.get(conversation, ())
                    revived = [
                        await records.inbox.revive(entry.number, entry.retries + 1)
                        for entry in ([] if any(one.pace is Pace.THINKS for one in lane) else due)
                        if entry.event.conversation == conversation
                    ]
                self.start(filter(None, revived))

    async def tidy(self) -> None:
        self._services.allowance.forget_before(time())
        async with self._services.store.writing() as records:
            await records.inbox.forget_old(self._services.now() - REDELIVERY_HORIZON)

    async def until_idle(self) -> None:
        while tasks := [*self._tasks(), *self.jobs.running]:
            await asyncio.wait(tasks)
        await self._services.courier.until_idle()

    async def close(self) -> None:
        """Unfinished events stay in the inbox."""
        self._closed = True
        await asyncio.gather(
            cancel_all([*self._tasks(), *self.forwarding.waiting.values()]), self.jobs.close()
        )
        await self._attempts.acquit()

    def _pace(self, event: Event, lane: Sequence[_Ticket]) -> Pace:
        """A command that an earlier message is about to define will think, though it is not yet known."""
        pace = self._services.commands.pace(event)
        if lane and pace in (Pace.READS, Pace.CHANGES) and not self._services.commands.called(event):
            name = read_name(event.text)[0]
            if event.text.lstrip().startswith("/") and any(
                announced(t.entry.event.text) == name for t in lane
            ):
                return Pace.THINKS
        return pace

    async def _take(self, events: Sequence[Event]) -> None:
        entries = await self._intake.record(events)
        if self._rota.pool:
            self.forwarding.forward(entries)
        else:
            self.start(entries)

    async def _run(self, ticket: _Ticket, ahead: list[asyncio.Task[None]], thinking: list[_Ticket]) -> None:
        entry, after_kept = ticket.entry, False
        await self._intake.until_whole(entry)
        if ahead:
            await asyncio.wait(ahead)
        if thinking:
            await _until_ended_or_slow(thinking)
        while ticket.pace is Pace.THINKS and (kept := await persist(partial(self._owed_before, entry))):
            earlier = ticket.earlier = _Ticket(kept, Pace.THINKS)
            kept_turn = partial(Turn, kept, self._services, self, earlier.stop, ticket.gives_way)
            await self._attempts.run(kept, kept_turn)
            ticket.earlier = None
            after_kept |= kept.event.sender.key == entry.event.sender.key
        ticket.begun = True
        new_turn = partial(
            Turn, entry, self._services, self, ticket.stop, ticket.gives_way, after_kept=after_kept
        )
        await self._attempts.run(entry, new_turn)

    async def _owed_before(self, entry: Entry) -> Entry | None:
        """The oldest kept request that is due, revived: answers keep their order through an outage."""
        conversation, store = entry.event.conversation, self._services.store
        if conversation not in self.owed:
            return None
        async with store.reading() as records:
            kept = await records.inbox.kept(conversation)
            due = [one for one in await records.inbox.due_for_retry(self._services.now()) if one in kept]
        if not kept:
            self.owed.discard(conversation)
        if not due or due[0].number > entry.number or not await self._has_model(conversation):
            return None
        async with store.writing() as records:
            return await records.inbox.revive(due[0].number, due[0].retries + 1)

    async def _has_model(self, conversation: Conversation) -> bool:
        async with self._services.store.reading() as records:
            name = await chosen_model(records.preferences, conversation)
        return await self._services.caller.available(name)

    def _leave(self, ticket: _Ticket, _: asyncio.Task[None]) -> None:
        conversation = ticket.entry.event.conversation
        ticket.gives_way.set()
        self._lanes[conversation].remove(ticket)
        if not self._lanes[conversation]:
            del self._lanes[conversation]
            self._stopped_by.pop(conversation, None)

    def _with_threads(self, conversation: Conversation) -> list[_Ticket]:
        """Its own tickets, and then those of its threads that this process attends to."""
        threads = [one for one in self._lanes if one.thread and one.whole_chat == conversation]
        return [ticket for one in (conversation, *threads) for ticket in self._lanes.get(one, ())]

    def _served(self, entries: Iterable[Entry]) -> list[Entry]:
        platforms = self._services.courier.platforms
        return [entry for entry in entries if entry.event.conversation.platform in platforms]

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [ticket.task for lane in self._lanes.values() for ticket in lane]


async def _until_ended_or_slow(thinking: Sequence[_Ticket]) -> None:
    """Plain words may be a quick change, such as "save", which a later read must see.

    They run in order, so once one waits for something slow, the rest are queued behind that too.
    """
    for ticket in thinking:
        while not ticket.gives_way.is_set():  # a wait that was over at once does not count
            await ticket.gives_way.wait()
        if not ticket.task.done():
            return


def _reconcile(earlier: _Ticket, later: _Ticket) -> None:
    """An edit stops the work on its original, and a second press does not ask the model again."""
    first, second = earlier.entry.event, later.entry.event
    if earlier.pace is not Pace.THINKS or earlier.stop.is_set() or first.sender.key != second.sender.key:
        return
    if second.edited and second.message_id == first.message_id and not first.joined:
        earlier.stop.set()
    elif second.pressed and (second.pressed, second.text) == (first.pressed, first.text):
        later.stop.set()
