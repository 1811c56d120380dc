"""The job that takes a run to its next wait for a person, or to its end. A run that waits has no job."""

from core.code.closing import Landed, remove_branches, sweep
from core.code.crew import Crew, Order
from core.code.graph import carry_on
from core.code.records import OPEN, Verdict
from core.code.views import picture, stopped, summary
from core.code.workshop import Transient
from core.events import Address, Conversation
from core.jobs.run import Run
from core.replies import Reply
from core.richtext import RichText
from core.texts import Phrase, Refusal


class Coding:
    def __init__(self, crew: Crew) -> None:
        self._crew = crew

    @classmethod
    async def resumed(cls, run: Run) -> "Coding":
        async with run.services.store.reading() as records:
            record = await records.code.get((await records.jobs.state(run.job, Order)).run)
        if not record:
            raise Refusal("job-failed")
        return cls(Crew(run, record))

    async def step(self) -> None:
        crew, record = self._crew, self._crew.record
        try:
            try:
                await sweep(crew)
                if record.verdict in OPEN:
                    await carry_on(crew)
            finally:  # also if `/stop` came too late to keep it open
                if record.verdict not in OPEN:
                    await self._close()
        except Transient as error:
            raise Refusal("code-repository-busy", cause=str(error)) from error
        if record.verdict in OPEN:
            async with crew.writing(last=True):
                pass

    async def report(self) -> Reply:
        run, record = self._crew.run, self._crew.record
        if record.verdict is Verdict.WORKING:
            return stopped(record, run.language)
        if record.verdict in OPEN:
            return await picture(run.services, record, run.language)
        async with self._crew.reading() as records:
            landed = await records.code.paper(record, "landed", Landed) or Landed()
        return run.reply(self._ending(), *map(RichText.of, landed.notes), summary(record, run.language))

    async def _close(self) -> None:
        crew, record = self._crew, self._crew.record
        await remove_branches(crew, record)
        asked_in = Conversation.from_key(record.conversation)
        async with crew.writing(last=True) as records:
            landed = await records.code.paper(record, "landed", Landed)
            await records.code.clear(record)
            if landed:
                await records.code.keep_paper(record, "landed", landed)
            if asked_in.whole_chat != crew.run.job.address.conversation.whole_chat:
                await records.outbox.add(Address(asked_in), crew.run.reply(self._ending()))
        crew.run.services.courier.call(asked_in)

    def _ending(self) -> Phrase:
        record = self._crew.record
        if record.verdict is not Verdict.MERGED:
            return Phrase("code-rejected", label=record.label)
        if self._crew.repository.is_self:
            return Phrase("code-handed-over", label=record.label)
        target = self._crew.repository.target
        return Phrase(
            "code-merged", label=record.label, name=record.repository, target=target, commit=record.commit[:8]
        )
