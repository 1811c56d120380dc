"""Carries replies from the outbox to the platforms: in order, paced, and again until they arrive."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial

from core.delivery.chats import ChatDirectory
from core.delivery.pacing import Pacing
from core.delivery.persistence import persist
from core.delivery.platform import ALBUM_SIZE, Albums, Platform, PlatformError, Rejected, ShutOut
from core.delivery.records import Letter
from core.delivery.rota import Rota
from core.events import Address, Conversation
from core.replies import File, Reply
from core.richtext import RichText
from core.secrecy import Secrets
from core.store import Store
from core.tally import Counted, Tally
from core.texts import Phrase, language_of
from core.web.carrier import PageCarrier

log = logging.getLogger(__name__)

Send = Callable[[], Awaitable[None]]

LAST_SEND = 3.0  # seconds
RECORD_BACKOFF = 1.0  # seconds at most: until a send is recorded, a crash would repeat it


class _Released(Exception):
    """The conversation is another worker's now."""


class Courier:
    def __init__(
        self,
        store: Store,
        platforms: Iterable[Platform],
        *,
        paced: bool = True,
        tally: Tally | None = None,
        secrets: Secrets | None = None,
        rota: Rota | None = None,
    ) -> None:
        self.rota = rota or Rota()
        self.chats = ChatDirectory(store, self.rota.peers)
        self.secrets = secrets or Secrets()
        self._tally = tally or Tally()
        self.platforms = {platform.name: platform for platform in platforms}
        self.page = PageCarrier(store, self.rota.peers)
        self._store = store
        self._pacing = Pacing(self.rota, self._tally, paced=paced)
        self._rounds: dict[Conversation, asyncio.Task[None]] = {}
        self._called: set[Conversation] = set()
        self._unrecorded: set[Conversation] = set()  # a send has begun, and is not yet in the tables

    async def resume(self) -> None:
        async with self._store.reading() as records:
            conversations = await records.outbox.conversations(self.platforms)
        for conversation in conversations:
            self.call(conversation)

    def carrier(self, to: Address) -> Platform | PageCarrier:
        return self.page if to.via else self.platforms[to.conversation.platform]

    def call(self, conversation: Conversation) -> None:
        """Says that the outbox holds something for this conversation."""
        self.page.watchers.stir(conversation)
        if conversation.platform not in self.platforms:
            return  # it waits for a process that serves that platform
        if self.rota.hold_on(conversation) is None:
            self.rota.summon(conversation)
            return
        self._called.add(conversation)
        if conversation not in self._rounds:
            self._rounds[conversation] = asyncio.create_task(self._round(conversation))

    def is_clear(self, conversation: Conversation) -> bool:
        """Whether a call now would overtake no reply and cut no pause short."""
        return conversation not in self._rounds and not self._pacing.wait_in(conversation.whole_chat)

    def claim_preview(self, conversation: Conversation) -> bool:
        """Whether a preview may go out now."""
        return self.is_clear(conversation) and self._pacing.claim_preview(
            self.platforms[conversation.platform]
        )

    def slot(self, conversation: Conversation) -> AbstractAsyncContextManager[None]:
        return self._pacing.slot(self.platforms[conversation.platform], conversation)

    def round_in(self, conversation: Conversation) -> list[asyncio.Task[None]]:
        return [self._rounds[conversation]] if conversation in self._rounds else []

    async def release(self, conversation: Conversation) -> None:
        """Ends its round. A send under way is left to be recorded, or the next worker would repeat it."""
        for task in self.round_in(conversation):
            if conversation not in self._unrecorded:
                task.cancel()
            await asyncio.wait([task], timeout=LAST_SEND)
            if task.done() and self._rounds.get(conversation) is task:  # cancelled before it began
                del self._rounds[conversation]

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

    async def _round(self, conversation: Conversation) -> None:
        try:
            while conversation in self._called and (hold := self.rota.hold_on(conversation)):
                self._called.discard(conversation)
                with suppress(_Released):
                    for letter in await persist(partial(self._waiting, conversation)):
                        await self._deliver(letter, hold)
        finally:
            del self._rounds[conversation]
            self._unrecorded.discard(conversation)

    async def _waiting(self, conversation: Conversation) -> list[Letter]:
        async with self._store.reading() as records:
            return await records.outbox.waiting(conversation)

    async def _deliver(self, letter: Letter, hold: object) -> None:
        try:
            sends = self._sends(letter)
            for index in range(letter.parts_sent, len(sends)):
                await self._send(letter.to.conversation, hold, *sends[index])
                self._tally.count(Counted.SENT, letter.to.conversation.platform)
                if index + 1 < len(sends):
                    await persist(partial(self._note_progress, letter, index + 1), RECORD_BACKOFF)
        except _Released:
            raise
        except Exception as error:
            # Whatever is wrong with this reply, the ones behind it must still go out.
            key, expected = letter.to.conversation.key, isinstance(error, Rejected)
            log.error("A reply to %s is set aside: %s", key, error, exc_info=not expected)
            self._tally.count(Counted.REFUSED, letter.to.conversation.platform)
            if isinstance(error, ShutOut):
                await persist(partial(self.chats.note_shut_out, letter.to.conversation))
            await persist(partial(self._settle, letter, self.secrets.hide(repr(error))))
        else:
            await persist(partial(self._settle, letter, None), RECORD_BACKOFF)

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
        for files, send in _uploads(platform, to, reply):
            names = ", ".join(file.name for file in files)
            apology = Phrase("file-not-sent", name=names).rich(language_of(reply.text.plain))
            sends.append((send, partial(platform.send, to, apology, (), None)))
        return sends

    async def _send(self, conversation: Conversation, hold: object, send: Send, plainer: Send) -> None:
        async def in_slot(call: Send) -> None:
            async with self.slot(conversation):
                if self.rota.hold_on(conversation) is not hold:
                    raise _Released
                self._unrecorded.add(conversation)
                try:
                    await call()
                except PlatformError:
                    self._unrecorded.discard(conversation)
                    raise

        try:
            await persist(partial(in_slot, send))
        except ShutOut:
            raise
        except Rejected as error:
            log.warning("A reply to %s was refused as it stood: %s", conversation.key, error)
            await persist(partial(in_slot, plainer))

    async def _note_progress(self, letter: Letter, parts_sent: int) -> None:
        async with self._store.writing(own_rows=True) as records:
            await records.outbox.note_progress(letter.number, parts_sent)
        self._unrecorded.discard(letter.to.conversation)

    async def _settle(self, letter: Letter, failure: str | None) -> None:
        async with self._store.writing(own_rows=True) as records:
            if failure:
                await records.outbox.set_aside(letter.number, failure)
            else:
                await records.outbox.remove(letter.number)
        self._unrecorded.discard(letter.to.conversation)


def _uploads(platform: Platform, to: Address, reply: Reply) -> Iterator[tuple[Sequence[File], Send]]:
    if reply.file:
        yield [reply.file], partial(platform.send_file, to, reply.file)
    if reply.album and isinstance(platform, Albums):
        for start in range(0, len(reply.album), ALBUM_SIZE):
            pictures = reply.album[start : start + ALBUM_SIZE]
            yield pictures, partial(platform.send_album, to, pictures)
    else:
        yield from (([picture], partial(platform.send_file, to, picture)) for picture in reply.album)
