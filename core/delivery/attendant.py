"""A worker's part: sees to one conversation's inbox, jobs and outbox for as long as there is work in them."""

import asyncio
import time
from functools import partial

from core.delivery.desk import Desk
from core.delivery.persistence import persist
from core.events import Conversation
from core.preferences import EVERYONE, Preference
from core.services import Services

LINGER = 1.0  # seconds; the next message of a lively chat is spared a trip through the queue
LOOK_AGAIN = 5.0  # seconds, in case a summons was lost


class Attendant:
    def __init__(self, services: Services, desk: Desk) -> None:
        self._services, self._desk = services, desk

    async def attend(self, conversation: Conversation) -> None:
        """Call it under the conversation's lock. If it is cancelled, the work waits for the next."""
        try:
            with self._services.courier.rota.holding(conversation) as summoned:
                await self._keep_up(conversation, summoned)
        finally:
            await self._desk.release(conversation)

    async def _keep_up(self, conversation: Conversation, summoned: asyncio.Event) -> None:
        taken, idle_since = await persist(partial(self._take_over, conversation)), 0.0
        woken = asyncio.create_task(summoned.wait())
        try:
            while (
                (work := self._desk.work_in(conversation))
                or summoned.is_set()
                or time.monotonic() < idle_since + LINGER
            ):
                ended, _ = await asyncio.wait(
                    [woken, *work],
                    timeout=LOOK_AGAIN if work else LINGER,
                    return_when=asyncio.FIRST_COMPLETED,
                )
                if ended - {woken} and taken:
                    idle_since = time.monotonic()
                if summoned.is_set() or (work and not ended):
                    summoned.clear()
                    woken.cancel()
                    woken = asyncio.create_task(summoned.wait())
                    taken = await persist(partial(self._look, conversation, taken))
        finally:
            woken.cancel()

    async def _take_over(self, conversation: Conversation) -> int:
        access = self._services.access
        async with self._services.store.reading() as records:
            if await records.inbox.kept(conversation):
                self._desk.owed.add(conversation)
            if not access.owners:
                access.expect_owner(await records.preferences.get(Preference.OWNER_CODE, EVERYONE))
        return await self._look(conversation, None)

    async def _look(self, conversation: Conversation, taken: int | None) -> int:
        """Starts what is new since the entry `taken`, and gives the last that has been started."""
        desk, courier = self._desk, self._services.courier
        async with self._services.store.reading() as records:
            waiting = await records.inbox.waiting(conversation)
            jobs = await records.jobs.unfinished([conversation.platform])
        entries = []
        for entry in waiting:
            if entry.gathering:
                break
            # Whoever revives a kept request starts it, so only a predecessor's are left over.
            if taken is None or (entry.number > taken and not entry.revived):
                entries.append(entry)
        last = max((taken or 0, *(entry.number for entry in entries)))
        desk.take_up(entries, [job for job in jobs if job.address.conversation == conversation])
        courier.call(conversation)
        if conversation in desk.owed:
            await persist(partial(desk.retry_kept, conversation))
        return last
