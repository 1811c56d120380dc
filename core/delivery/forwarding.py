"""The leader's part: passes what it has recorded on to the workers."""

import asyncio
from collections.abc import Iterable
from functools import partial

from core.delivery.intake import Intake
from core.delivery.persistence import persist
from core.delivery.records import Entry
from core.services import Services


class Forwarding:
    def __init__(self, services: Services, intake: Intake) -> None:
        self._services, self._intake = services, intake
        self._rota = services.courier.rota
        self.waiting: dict[int, asyncio.Task[None]] = {}  # for the rest of a message
        self._unclaimed: set[int] = set()

    def forward(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.gathering:
                self.waiting[entry.number] = asyncio.create_task(self._when_whole(entry))
            else:
                self._rota.summon(entry.event.conversation)

    async def resume(self, *, at_once: bool = True) -> None:
        """Takes over pieces that another leader recorded, or whose commit was never confirmed."""
        async with self._services.store.reading() as records:
            found = [one for one in await records.inbox.gathering() if one.number not in self.waiting]
        entries = [one for one in found if at_once or one.number in self._unclaimed]  # not one just now added
        self._unclaimed = {one.number for one in found}
        self._intake.reopen(entries)
        self.forward(entries)

    async def sweep(self) -> None:
        """Queues all that waits, since a summons can be lost."""
        await self.resume(at_once=False)
        platforms = self._services.courier.platforms
        async with self._services.store.reading() as records:
            waiting = await records.inbox.conversations()
            jobs = await records.jobs.unfinished(platforms)
            unsent = await records.outbox.conversations(platforms)
        for conversation in dict.fromkeys((*waiting, *unsent, *(job.address.conversation for job in jobs))):
            if self._rota.pool and conversation.platform in platforms:
                self._rota.pool.enqueue(conversation)

    async def _when_whole(self, entry: Entry) -> None:
        await self._intake.until_whole(entry)
        await persist(partial(self._intake.note_whole, entry))
        self.waiting.pop(entry.number, None)
        self._rota.summon(entry.event.conversation)
