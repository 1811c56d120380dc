"""News of the models that is no reply to anyone: a lost key, and a fallback at work in the background."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from core.delivery.persistence import persist
from core.events import Address, Conversation, Person
from core.interruption import cancel_all
from core.model.calls import Claim
from core.model.port import LostKey
from core.preferences import Preference
from core.recipients import language_for, owners_in_reach
from core.replies import Reply
from core.services import Services
from core.store import Records
from core.texts import Phrase

KEY_SILENCE = timedelta(days=30)  # a key that is still set after this long is worth another word
FALLBACK_SILENCE = timedelta(hours=1)
LAST_CALL = 3  # seconds


class ModelNotices:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._told: dict[tuple[Conversation | None, str], datetime] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def key_lost(self, lost: LostKey) -> None:
        self._start(partial(self._tell_owners, lost))

    def stood_in(self, claim: Claim, note: Phrase) -> None:
        now = self._services.now()
        self._told = {one: at for one, at in self._told.items() if now - at < FALLBACK_SILENCE}
        job = (claim.conversation, claim.job.partition(".")[0])  # its lanes count as one
        if claim.conversation and job not in self._told:
            self._told[job] = now
            self._start(
                partial(self._tell_chat, claim.conversation, Phrase("model-in-background", note=note))
            )

    async def aclose(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=LAST_CALL)
        await cancel_all(self._tasks)

    def _start(self, telling: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.create_task(persist(telling))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _tell_owners(self, lost: LostKey) -> None:
        """The database remembers it, since each worker and each start finds the key out anew."""
        now, scope = self._services.now(), f"key/{lost.mark}"
        async with self._services.store.writing() as records:
            told = await records.preferences.get(Preference.KEY_REPORTED, scope)
            if told and now - datetime.fromisoformat(told) < KEY_SILENCE:
                return
            owners = await self._owners(records)
            for chat, owner in owners.items():
                await _post(records, chat, owner, lost.news)
            if owners:
                await records.preferences.set(Preference.KEY_REPORTED, scope, now.isoformat())
        for chat in owners:
            self._services.courier.call(chat)

    async def _owners(self, records: Records) -> dict[Conversation, str]:
        """Their keys, by their private chats. One who has never written is looked for where others write."""
        known = {one.person: one.chat for one in await records.personal.everyone() if one.chat}
        places = {Person.from_key(key).platform: chat for key, chat in known.items()}
        return {
            replace(Conversation.from_key(chat), chat=owner.id): owner.key
            for owner in await owners_in_reach(self._services, records)
            if (chat := known.get(owner.key) or places.get(owner.platform))
        }

    async def _tell_chat(self, conversation: Conversation, news: Phrase) -> None:
        async with self._services.store.writing() as records:
            if members := await records.members.of([conversation.whole_chat.key]):
                await _post(records, conversation, members[0].person, news)
        self._services.courier.call(conversation)


async def _post(records: Records, to: Conversation, reader: str, news: Phrase) -> None:
    await records.outbox.add(Address(to), Reply(news.rich(await language_for(records, reader, "en"))))
