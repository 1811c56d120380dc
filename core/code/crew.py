"""What the agents of one run work with: the repository, the model within the budget, and the record."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass

from core.code.records import CodeRun, Usage
from core.code.workshop import Change, Outcome, Outline, Report, Repository
from core.jobs.run import Run
from core.model.caller import Composer
from core.model.port import Answer, Request
from core.model.roles import Agent
from core.model.window import Window
from core.store import Records
from core.texts import Phrase, Refusal
from core.usage.prices import cost_of


@dataclass(frozen=True)
class Order:
    """The state of a code job."""

    run: int


class Halt(Refusal):
    """The team cannot go on, and a person gets what there is."""


@dataclass
class Crew:
    run: Run
    record: CodeRun

    def __post_init__(self) -> None:
        self.language, self._budget = self.run.language, self.run.services.workshop.budget
        self._counted_to = time.monotonic()
        self._doubted = self.record.commit if self.record.decision.action == "revise" else ""
        self._maps: dict[str, list[Outline]] = {}
        self._changes: dict[tuple[str, str], tuple[Change, ...]] = {}
        self._texts: dict[tuple[str, str], str | None] = {}

    @property
    def repository(self) -> Repository:
        if repository := self.run.services.workshop.repositories.get(self.record.repository):
            return repository
        raise Refusal("code-repository-gone", name=self.record.repository)

    def reading(self) -> AbstractAsyncContextManager[Records]:
        return self.run.services.store.reading()

    @asynccontextmanager
    async def writing(self, *, last: bool = False) -> AsyncIterator[Records]:
        """As the job's own commit, which is refused once the job is erased or another worker's."""
        async with self.run.commit(Order(self.record.id), step_done=last) as records:
            yield records
            self._count_time()
            await records.code.update(self.record)

    async def map(self, commit: str) -> list[Outline]:
        if commit not in self._maps:
            self._maps[commit] = await self.repository.map(commit)
        return self._maps[commit]

    async def changes(self, old: str, new: str) -> tuple[Change, ...]:
        if old != new and (old, new) not in self._changes:
            self._changes[old, new] = (await self.repository.diff(old, new)).changes
        return self._changes.get((old, new), ())

    async def read(self, commit: str, path: str) -> str | None:
        """A commit never changes, so git is asked once."""
        if (commit, path) not in self._texts:
            self._texts[commit, path] = await self.repository.read(commit, path)
        return self._texts[commit, path]

    async def report(self, commit: str) -> Report | None:
        async with self.reading() as records:
            return await records.code.paper(self.record, commit, Report)

    async def tested(self, branch: str, commit: str) -> Report:
        """Each commit is tested once, and again if it is sent back red: the cause may lie outside it."""
        report = await self.report(commit)
        if report and report.outcome is not Outcome.GREEN and commit == self._doubted:
            report, self._doubted = None, ""
        if not report:
            self.run.doing = Phrase("code-testing")
            report = await self.repository.test(branch, commit)
            async with self.writing() as records:
                await records.code.keep_paper(self.record, commit, report)
        return report

    async def ask(self, compose: Composer, *, agent: Agent, doing: Phrase, lane: int = 0) -> Answer:
        """Coders that work side by side each have a lane. Raises Halt when the budget is spent."""
        seconds_left = self._seconds_left()
        window, sent = await self.run.window(agent), list[Request]()

        def noted(window: Window) -> Request:
            sent.append(compose(window))
            return sent[-1]

        try:
            async with asyncio.timeout(seconds_left) as limit:
                answer = await self.run.ask_aside(noted, agent=agent, doing=doing, lane=lane)
        except TimeoutError:
            if not limit.expired():
                raise
            raise Halt("code-spent", what="time") from None
        read = answer.prompt_tokens or window.count_prompt(sent[-1].messages)
        written = answer.answer_tokens or window.count(answer.text)
        async with self.writing():
            usage = self.record.usage.setdefault(agent.value, Usage())
            usage.calls += 1
            usage.prompt_tokens += read
            usage.answer_tokens += written
            usage.cost += cost_of(self._budget.prices, answer.model or window.model, read, written)
        return answer

    def say(self, phrase: Phrase) -> str:
        return phrase.plain(self.language)

    def _seconds_left(self) -> float:
        self._count_time()
        record, before, budget = self.record, self.record.decision, self._budget
        if record.tokens - before.tokens >= budget.tokens:
            raise Halt("code-spent", what="tokens")
        if record.cost > before.cost and record.cost - before.cost >= budget.money:
            raise Halt("code-spent", what="money")
        if (left := budget.seconds - (record.seconds - before.seconds)) <= 0:
            raise Halt("code-spent", what="time")
        return left

    def _count_time(self) -> None:
        now = time.monotonic()
        self.record.seconds += now - self._counted_to
        self._counted_to = now
