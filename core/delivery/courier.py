"""Carries replies from the outbox to the platforms: in order, paced, and again until they arrive."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from weakref import WeakValueDictionary

from core.delivery.chats import ChatDirectory
from core.delivery.persistence import persist
from core.delivery.platform import Platform, Rejected, ShutOut, Throttled
from core.delivery.records import Letter
from core.events import Conversation
from core.richtext import RichText
from core.secrecy import Secrets
from core.store import Store
from core.tally import Counted, Tally
from core.texts import Phrase, language_of

log = logging.getLogger(__name__)

Send = Callable[[], Awaitable[None]]


class Courier:
    def __init__(
        self,
        store: Store,
        platforms: Iterable[Platform],
        *,
        paced: bool = True,
        tally: Tally | None = None,
        secrets: Secrets | None = None,
    ) -> None:
        self.chats = ChatDirectory(store)
        self.secrets = secrets or Secrets()
        self._tally = tally or Tally()
        self.platforms = {platform.name: platform for platform in platforms}
        self._store = store
        self._paced = paced
        self._rounds: dict[Conversation, asyncio.Task[None]] = {}
        self._called: set[Conversation] = set()
        self._locks: WeakValueDictionary[Conversation, asyncio.Lock] = WeakValueDictionary()
        self._free_at: defaultdict[Conversation, float] = defaultdict(float)
        self._next_preview: defaultdict[str, float] = defaultdict(float)

    async def resume(self) -> None:
        async with self._store.reading() as records:
            conversations = await records.outbox.conversations(self.platforms)
        for conversation in conversations:
            self.call(conversation)

    def call(self, conversation: Conversation) -> None:
        """Says that the outbox holds something for this conversation."""
        if conversation.platform not in self.platforms:
            return  # it waits for a process that serves that platform
        self._called.add(conversation)
        if conversation not in self._rounds:
            self._rounds[conversation] = asyncio.create_task(self._round(conversation))

    def is_clear(self, conversation: Conversation) -> bool:
        """Whether a call now would overtake no reply and cut no pause short."""
        return conversation not in self._rounds and self._free_at[conversation.whole_chat] <= time.monotonic()

    def claim_preview(self, conversation: Conversation) -> bool:
        """Whether a preview may go out now."""
        now, platform = time.monotonic(), self.platforms[conversation.platform]
        if not self.is_clear(conversation) or self._next_preview[platform.name] > now:
            return False
        self._next_preview[platform.name] = now + platform.preview_gap * self._paced
        return True

    async def until_idle(self) -> None:
        while self._rounds:
            await asyncio.wait(list(self._rounds.values()))

    async def close(self, grace: float) -> None:
        """Gives sends under way time to be recorded; what is left goes out after the next start."""
        if rounds := list(self._rounds.values()):
            await asyncio.wait(rounds, timeout=grace)
            for task in rounds:
                task.cancel()
            await asyncio.wait(rounds)

    @asynccontextmanager
    async def slot(self, conversation: Conversation) -> AsyncIterator[None]:
        """The right to make one call. Limits are per chat, so its threads share them."""
        chat = conversation.whole_chat
        async with self._locks.setdefault(chat, asyncio.Lock()):
            if (wait := self._free_at[chat] - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            pause = self.platforms[chat.platform].pause(conversation) if self._paced else 0.0
            try:
                yield
            except Throttled as throttled:
                pause = throttled.seconds
                self._tally.count(Counted.THROTTLED, chat.platform)
                raise
            finally:
                self._free_at[chat] = time.monotonic() + pause

    async def _round(self, conversation: Conversation) -> None:
        try:
            while conversation in self._called:
                self._called.discard(conversation)
                for letter in await persist(partial(self._waiting, conversation)):
                    await self._deliver(letter)
        finally:
            del self._rounds[conversation]

    async def _waiting(self, conversation: Conversation) -> list[Letter]:
        async with self._store.reading() as records:
            return await records.outbox.waiting(conversation)

    async def _deliver(self, letter: Letter) -> None:
        try:
            sends = self._sends(letter)
            for index in range(letter.parts_sent, len(sends)):
                await self._send(letter.to.conversation, *sends[index])
                self._tally.count(Counted.SENT, letter.to.conversation.platform)
                if index + 1 < len(sends):
                    await persist(partial(self._note_progress, letter, index + 1))
        except Exception as error:
            # Whatever is wrong with this reply, the ones behind it must still go out.
            key, expected = letter.to.conversation.key, isinstance(error, Rejected)
            log.error("A reply to %s is set aside: %s", key, error, exc_info=not expected)
            self._tally.count(Counted.REFUSED, letter.to.conversation.platform)
            if isinstance(error, ShutOut):
                await persist(partial(self.chats.note_shut_out, letter.to.conversation))
            await persist(partial(self._settle, letter, self.secrets.hide(repr(error))))
        else:
            await persist(partial(self._settle, letter, None))

    def _sends(self, letter: Letter) -> list[tuple[Send, Send]]:
        """For each part, the call to make, and a plainer one in case the platform refuses that."""
        to, reply = self.chats.forwarded(letter.to), letter.reply
        platform = self.platforms[to.conversation.platform]
        parts = self.secrets.hide_in(reply.text).split(platform.fits)
        sends: list[tuple[Send, Send]] = []
        for index, part in enumerate(parts):
            buttons = reply.buttons if index == len(parts) - 1 else ()
            whole = partial(platform.send, to, part, buttons, letter.replacing if index == 0 else None)
            sends.append((whole, partial(platform.send, to, RichText.of(part.plain), (), None)))
        if reply.file:
            apology = Phrase("file-not-sent", name=reply.file.name).rich(language_of(reply.text.plain))
            sends.append(
                (partial(platform.send_file, to, reply.file), partial(platform.send, to, apology, (), None))
            )
        return sends

    async def _send(self, conversation: Conversation, send: Send, plainer: Send) -> None:
        async def in_slot(call: Send) -> None:
            async with self.slot(conversation):
                await call()

        try:
            await persist(partial(in_slot, send))
        except ShutOut:
            raise
        except Rejected as error:
            log.warning("A reply to %s was refused as it stood: %s", conversation.key, error)
            await persist(partial(in_slot, plainer))

    async def _note_progress(self, letter: Letter, parts_sent: int) -> None:
        async with self._store.writing() as records:
            await records.outbox.note_progress(letter.number, parts_sent)

    async def _settle(self, letter: Letter, failure: str | None) -> None:
        async with self._store.writing() as records:
            if failure:
                await records.outbox.set_aside(letter.number, failure)
            else:
                await records.outbox.remove(letter.number)
