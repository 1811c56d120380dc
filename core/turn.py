"""One event being handled. Its changes, its replies and its end are committed together, or not at all."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from core.access.records import Standing
from core.delivery.preview import previewing
from core.delivery.records import Entry
from core.events import Address, Conversation, Event
from core.interruption import unless
from core.markdown import read_markdown
from core.model.caller import Composer
from core.model.calls import Claim
from core.model.port import Answer
from core.model.roles import Agent
from core.model.window import Window
from core.preferences import Preference, chosen_model
from core.replies import Button, File, Reply
from core.richtext import RichText, excerpt
from core.services import Services
from core.store import Records
from core.texts import LANGUAGES, Phrase, language_of
from core.web.notices import tell_group

if TYPE_CHECKING:
    from core.delivery.desk import Desk

T = TypeVar("T")

RETRY_PAUSES = (0, 0, 60, 240, 900)  # seconds before each automatic try of a kept request
QUEUE_SECONDS = 1.0  # a wait shorter than this is not worth a word
PROGRESS_SECONDS = 10  # how often a silent model's preview says that it is still awaited


@dataclass
class Turn:
    entry: Entry
    services: Services
    _desk: "Desk | None"
    stop: asyncio.Event
    gives_way: asyncio.Event = field(default_factory=asyncio.Event)  # set while it waits for something slow
    finished: bool = False
    standing: Standing = Standing.STRANGER
    language: str = "en"
    model: str | None = None
    written: str = ""  # what the model has shown so far
    model_calls: int = 0
    after_kept: bool = False  # an earlier request was answered after the sender had written this one
    _replies: list[tuple[Address, Reply]] = field(default_factory=list)
    _stood_in: Phrase | None = None  # the next reply here ends with it
    _slow_waits: int = 0

    @classmethod
    async def looking(cls, services: Services, event: Event, document: int | None = None) -> "Turn":
        """One that only reads, with its sender's rights. It is never committed and starts nothing."""
        turn = cls(Entry(0, event, document=document), services, None, asyncio.Event())
        await turn.recognise()
        return turn

    @property
    def desk(self) -> "Desk":
        assert self._desk, "a turn that only looks starts nothing"
        return self._desk

    @property
    def event(self) -> Event:
        return self.entry.event

    @property
    def conversation(self) -> Conversation:
        return self.event.conversation

    @property
    def opening_words(self) -> str:
        """Enough of the message for its sender to know which one is meant."""
        return excerpt(self.event.label)

    async def recognise(self) -> None:
        """Looks up the sender's standing and language, and the chat's model."""
        sender = self.event.sender
        async with self.services.store.reading() as records:
            self.standing = await self.services.access.standing(records.people, sender)
            chosen = await records.preferences.get(Preference.LANGUAGE, sender.key)
            self.language = chosen or _spoken(sender.language, self.event.text)
            self.model = await chosen_model(records.preferences, self.conversation)

    def text(self, part: Phrase | RichText) -> RichText:
        return part.rich(self.language) if isinstance(part, Phrase) else part

    def lines(self, parts: Sequence[Phrase | RichText]) -> RichText:
        return RichText.join("\n", map(self.text, parts))

    def button(self, label: str, command: str) -> Button:
        return Button(Phrase(label).plain(self.language), command)

    def say(
        self,
        *paragraphs: Phrase | RichText,
        buttons: Sequence[Button] = (),
        file: File | None = None,
        to: Conversation | None = None,
        album: Sequence[File] = (),
    ) -> None:
        """Adds a reply, which goes out when the turn is committed."""
        if self._stood_in and to in (None, self.conversation):
            paragraphs, self._stood_in = (*paragraphs, self._stood_in), None
        bound = tuple(button.bound(self.entry.document) for button in buttons)
        reply = Reply(RichText.join("\n\n", map(self.text, paragraphs)), bound, file, tuple(album))
        self._replies.append((self.event.address if to in (None, self.conversation) else Address(to), reply))

    def answer_in_place(self) -> None:
        """The first reply takes the place of the message whose button was pressed, if one was."""
        self.entry.preview = self.entry.preview or self.event.pressed or None

    def unsay(self) -> None:
        self._replies.clear()

    @asynccontextmanager
    async def commit(self, *, own_rows: bool = False) -> AsyncIterator[Records]:
        """The turn's one transaction. A crash before its end repeats the turn; one after repeats nothing."""
        async with self.services.store.writing(own_rows=own_rows) as records:
            yield records
            await records.inbox.finish(self.entry.number)
            await self._post(records)
            if self.event.address.via and not own_rows:
                await tell_group(self, records, [one for to, one in self._replies if to.via])
        self._finish()

    async def end(self) -> None:
        """Commits a turn that changed nothing."""
        if not self.finished:
            async with self.commit(own_rows=True):
                pass

    async def keep(self, reason: Phrase | None, *, automatic: bool, lasts: float | None = None) -> None:
        """Ends the turn with its request kept for retry. An outage that `lasts` a known time is outwaited."""
        self.unsay()
        if reason:
            promise = Phrase("request-kept-automatic" if automatic else "request-kept")
            self.say(reason, promise, buttons=[self.button("button-retry", "/retry")])
        retry_at = None
        if automatic:
            pause = RETRY_PAUSES[self.entry.retries]  # the tries without one keep their place in the chat
            retry_at = self.services.now() + timedelta(seconds=lasts if pause and lasts else pause)
            self.desk.owed.add(self.conversation)
        async with self.services.store.writing() as records:
            await records.inbox.keep(self.entry, retry_at)
            await self._post(records)
        self._finish()

    async def go_on_as(self, event: Event) -> None:
        """Stores the event in place of its own, so that a retry starts from it, and sends what is said."""
        async with self.services.store.writing(own_rows=True) as records:
            if await records.inbox.rewrite(self.entry.number, event):
                await self._post(records)
        self.entry.event, self.entry.preview = event, None
        self.services.courier.call(self.conversation)
        self.unsay()

    async def kept_requests(self, records: Records) -> list[Entry]:
        """The sender's own, in this conversation."""
        kept = await records.inbox.kept(self.conversation)
        return [entry for entry in kept if entry.event.sender.key == self.event.sender.key]

    async def slowly(self, work: Coroutine[Any, Any, T]) -> T:
        """Work that may take long, so later reads do not wait for it. `/stop` raises Interrupted."""
        self._slow_waits += 1
        self.gives_way.set()
        try:
            return await unless(self.stop, work)
        finally:
            self._slow_waits -= 1
            if not self._slow_waits:
                self.gives_way.clear()

    async def window(self, agent: Agent = Agent.TALK) -> Window:
        return await self.slowly(self.services.caller.window(self.model, agent))

    async def ask(
        self,
        compose: Composer,
        *,
        agent: Agent = Agent.TALK,
        doing: Phrase | None = None,
        show: Callable[[str], RichText] | None = read_markdown,
    ) -> Answer:
        """Calls the model, streaming its text through `show` under `doing`. `/stop` raises Interrupted."""
        self.written, self.model_calls, served = "", self.model_calls + 1, False

        def on_text(piece: str) -> None:
            nonlocal served
            served = True
            if show:
                self.written += piece

        def on_restart() -> None:
            nonlocal served
            self.written, served = "", False

        def view(seconds: float) -> RichText:
            parts = [self.text(doing)] if doing else []
            if show and self.written.strip():
                parts.append(show(self.written) + RichText.of(" …"))
            elif not served and seconds >= QUEUE_SECONDS and (ahead := claim.ahead()):
                parts.append(self.text(Phrase("in-queue", place=ahead + 1)))
            elif waited := int(seconds // PROGRESS_SECONDS * PROGRESS_SECONDS):
                parts.append(self.text(Phrase("still-waiting", seconds=waited)))
            return RichText.join("\n\n", parts)

        claim = Claim(self.conversation)
        async with previewing(self.services.courier, self.services.store, self.entry, view):
            asking = self.services.caller.ask(
                self.model, compose, on_text, agent=agent, claim=claim, on_restart=on_restart
            )
            answer = await self.slowly(asking)
        self._stood_in = answer.note or self._stood_in
        return answer

    async def wait_for(self, work: Coroutine[Any, Any, T], doing: Phrase) -> T:
        """Slow work other than a model's, shown as `doing`. `/stop` raises Interrupted."""

        def view(seconds: float) -> RichText:
            waited = int(seconds // PROGRESS_SECONDS * PROGRESS_SECONDS)
            return self.text(Phrase("still-doing", doing=doing, seconds=waited) if waited else doing)

        async with previewing(self.services.courier, self.services.store, self.entry, view):
            return await self.slowly(work)

    async def _post(self, records: Records) -> None:
        preview = self.entry.preview
        for address, reply in self._replies:
            here = address == self.event.address
            await records.outbox.add(address, reply, preview if here else None)
            preview = None if here else preview

    def _finish(self) -> None:
        self.finished = True
        for address, _ in self._replies:
            self.services.courier.call(address.conversation)


def _spoken(reported: str, text: str) -> str:
    code = reported[:2].lower()
    return code if code in LANGUAGES else language_of(text)
