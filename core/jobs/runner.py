"""Runs jobs a step at a time, each in a task of its own, until they end or are stopped."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from core.delivery.persistence import persist
from core.delivery.preview import showing
from core.events import Conversation
from core.interruption import Interrupted, cancel_all, unless
from core.jobs.records import Job
from core.jobs.run import Run, Settling, Work
from core.jobs.views import duration, progress, title
from core.model.port import ModelDown
from core.replies import Reply
from core.richtext import RichText
from core.services import Services
from core.store import StoreUnavailable
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

Kinds = Mapping[str, Callable[[Run], Awaitable[Work]]]

REFRESH = 1.0  # seconds between looks at the progress message
PROGRESS_GAP = 10.0  # seconds between progress lines, where no message can be edited
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0  # seconds between tries at a model that is down


class JobRunner:
    def __init__(self, services: Services, kinds: Kinds) -> None:
        self._services = services
        self._kinds = kinds
        self.running: dict[asyncio.Task[None], Run] = {}
        self._closed = False

    async def resume(self) -> None:
        async with self._services.store.reading() as records:
            jobs = await records.jobs.unfinished(self._services.courier.platforms)
        self.take_up(jobs)

    def take_up(self, jobs: Iterable[Job]) -> None:
        """As the tables have them. One that is running may have been stopped from another worker."""
        for job in jobs:
            self.start(job)
            if job.stopped and (run := self.run_of(job)):
                run.stop.set()

    def stop(self, job: Job) -> None:
        """Call it once the stop is committed."""
        if run := self.run_of(job):
            run.stop.set()
        else:
            self._services.courier.rota.summon(job.address.conversation)

    def run_of(self, job: Job) -> Run | None:
        return next((run for run in self.running.values() if run.job.id == job.id), None)

    def tasks_in(self, conversation: Conversation) -> list[asyncio.Task[None]]:
        return [task for task, run in self.running.items() if run.job.address.conversation == conversation]

    def start(self, job: Job) -> None:
        """Call it once the job is committed."""
        if not self._closed and not self.run_of(job):
            run = Run(job, self._services, dispatch=self.dispatch)
            task = asyncio.create_task(persist(partial(self._run, run)))
            self.running[task] = run
            task.add_done_callback(self.running.pop)

    def dispatch(self, job: Job) -> None:
        """Like `start`, for a job whose conversation may be with another worker."""
        courier, conversation = self._services.courier, job.address.conversation
        if courier.rota.hold_on(conversation) is None:
            courier.rota.summon(conversation)
        elif conversation.platform in courier.platforms:
            self.start(job)

    async def close(self) -> None:
        """Unfinished jobs go on after the next start."""
        self._closed = True
        await cancel_all(self.running)

    async def _run(self, run: Run) -> None:
        job, services, failure = run.job, self._services, None

        def view(_: float) -> RichText:
            if job.is_unasked:
                return RichText()
            ahead = run.claim.ahead()
            parts = (progress(job), Phrase("job-queued", ahead=ahead) if ahead else run.doing)
            return RichText.join("\n", (part.rich(run.language) for part in parts if part))

        async def record() -> None:
            async with services.store.writing() as records:
                await records.jobs.note_preview(job)

        try:
            async with showing(services.courier, job.address, job, record, view, REFRESH):
                with suppress(Interrupted):
                    await unless(run.stop, self._steps(run))
        except StoreUnavailable:
            raise
        except Refusal as refusal:
            failure = refusal.phrase
        except Exception:  # whatever it is, the person gets what was done
            log.exception("Job %s failed", job.label)
            failure = Phrase("job-failed")
        job.stopped = await self._reload(job)
        await self._end(run, failure, *await self._report(run, failure))

    async def _report(self, run: Run, failure: Phrase | None) -> tuple[Work | None, Reply | None]:
        work = None
        try:
            work = await self._kinds[run.job.kind](run)
            return work, await work.report()
        except StoreUnavailable:
            raise
        except Refusal as refusal:
            return work, None if failure else run.reply(refusal.phrase)
        except Exception:  # it must end all the same, or it would fail again at every start
            log.exception("Job %s made no report", run.job.label)
            return work, None if failure else run.reply(Phrase("job-failed"))

    async def _steps(self, run: Run) -> None:
        job, work, pause, told = run.job, None, FIRST_PAUSE, time.monotonic()
        if await self._reload(job):
            return
        while not job.is_done:
            try:
                with self._services.caller.scheduler.step(run.claim):
                    run.start_clock()
                    work = work or await self._kinds[job.kind](run)
                    await work.step()
            except ModelDown as down:
                work, run.doing = None, Phrase("job-waits", cause=down.phrase)
                if pause == FIRST_PAUSE:
                    await self._tell(run, run.reply(progress(job), run.doing))
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
                continue
            pause = FIRST_PAUSE
            if not job.preview and job.done < job.total and time.monotonic() - told >= PROGRESS_GAP:
                told = time.monotonic()
                await self._tell(run, run.reply(progress(job)))

    async def _reload(self, job: Job) -> bool:
        """A step may have been cut off in its commit, so the table has the last word. True if stopped."""
        async with self._services.store.reading() as records:
            stored = await records.jobs.get(job.id)
        if stored is None:  # it was erased, or ended just after it was read as unfinished
            raise asyncio.CancelledError
        job.done = stored.done
        return stored.stopped

    async def _tell(self, run: Run, reply: Reply) -> None:
        async with self._services.store.writing() as records:
            await records.outbox.add(run.job.address, reply)
        self._services.courier.call(run.job.address.conversation)

    async def _end(self, run: Run, failure: Phrase | None, work: Work | None, report: Reply | None) -> None:
        job, told = run.job, [run.job.address.conversation]
        ending = (
            Phrase("job-finished", title=title(job), total=job.total, time=duration(job.seconds))
            if job.done == job.total
            else Phrase("job-stopped", title=title(job), done=job.done, total=job.total)
        )
        if not job.total:
            ending = Phrase("job-over" if job.is_done else "job-cut-short", title=title(job))
        async with self._services.store.writing() as records:
            await records.jobs.finish(job)
            if job.total or job.preview or failure or not report:  # or else the report says it all
                last = run.reply(*filter(None, (ending, failure)))
                await records.outbox.add(job.address, last, job.preview)
            # A new message, since nobody is notified of an edit.
            if report and (report.text or not job.is_unasked):
                await records.outbox.add(job.address, report)
            if isinstance(work, Settling):
                told += await work.settle(records)
        for conversation in told:
            self._services.courier.call(conversation)
