"""One job while it runs: what its steps are given to work with."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Protocol, runtime_checkable

from core.events import Conversation
from core.jobs.records import Job
from core.model.caller import Composer
from core.model.calls import Claim
from core.model.port import Answer
from core.model.roles import Agent
from core.model.window import Window
from core.preferences import chosen_model
from core.replies import Button, File, Reply
from core.richtext import RichText
from core.services import Services
from core.store import Records, StoreUnavailable
from core.texts import Phrase


@dataclass
class Run:
    job: Job
    services: Services
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    doing: Phrase | None = None
    own_model: str | None = field(default=None, kw_only=True)  # named for this job, so it beats the chat's
    dispatch: Callable[[Job], None] = field(default=lambda _: None, kw_only=True)  # sets another job going
    _counted_from: float = field(default_factory=time.monotonic)
    _aside: list[Claim] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.language = self.job.person.language
        self.claim = Claim(self.job.address.conversation, f"#{self.job.id}")

    async def model(self) -> str | None:
        """Looked up for each call, so that an owner can move a job to another model."""
        if self.own_model:
            return self.own_model
        async with self.services.store.reading() as records:
            return await chosen_model(records.preferences, self.job.address.conversation)

    async def window(self, agent: Agent = Agent.LAWYER) -> Window:
        return await self.services.caller.window(await self.model(), agent)

    async def ask(
        self,
        compose: Composer,
        *,
        agent: Agent = Agent.LAWYER,
        doing: Phrase | None = None,
        show: Callable[[str], RichText] | None = None,
    ) -> Answer:
        self.doing = doing
        return await self.services.caller.ask_after_people(
            await self.model(), compose, agent=agent, claim=self.claim
        )

    async def ask_aside(self, compose: Composer, *, agent: Agent, doing: Phrase, lane: int = 0) -> Answer:
        """A call that keeps no hold on the model after it, and may be made beside those of other lanes."""
        self.doing, claim = doing, Claim(self.job.address.conversation, f"#{self.job.id}.{lane}")
        self._aside.append(claim)
        self.claim.ahead = lambda: min((one.ahead() for one in self._aside), default=0)
        try:
            return await self.services.caller.ask_after_people(
                await self.model(), compose, agent=agent, claim=claim
            )
        finally:
            self._aside.remove(claim)

    def start_clock(self) -> None:
        self._counted_from, self.claim.queued = time.monotonic(), 0.0

    @asynccontextmanager
    async def commit(self, state: object, *, step_done: bool) -> AsyncIterator[Records]:
        """A result and the job's place are stored together, so a crash repeats nothing that was stored."""
        spent = time.monotonic() - self._counted_from - self.claim.queued if step_done else 0.0
        moved = replace(self.job, done=self.job.done + step_done, seconds=self.job.seconds + spent)
        async with self.services.store.writing() as records:
            stored = await records.jobs.get(self.job.id)
            if stored is None or stored.done != self.job.done:
                raise StoreUnavailable("another worker has gone on with it")  # it is read again
            yield records
            await records.jobs.note_progress(moved, state)
        self.job.done, self.job.seconds = moved.done, moved.seconds

    def reply(
        self,
        *paragraphs: Phrase | RichText,
        buttons: Sequence[tuple[str, str]] = (),
        file: File | None = None,
    ) -> Reply:
        texts = (one.rich(self.language) if isinstance(one, Phrase) else one for one in paragraphs)
        pressed = (
            Button(Phrase(label).plain(self.language), command).bound(self.job.subject)
            for label, command in buttons
        )
        return Reply(RichText.join("\n\n", texts), tuple(pressed), file)


class Work(Protocol):
    """One kind of job. It is made anew from the stored state after any failure."""

    async def step(self) -> None:
        """Does step number `job.done`, ending with a commit that says so."""

    async def report(self) -> Reply:
        """What there is to show for the steps that are done, be it all or some."""


@runtime_checkable
class Settling(Protocol):
    """Work with more to store when its job ends, however it ends."""

    async def settle(self, records: Records) -> Sequence[Conversation]:
        """After `report`, in the transaction that posts it. Returns where else it has posted."""
