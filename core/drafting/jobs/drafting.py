"""The job that drafts every section, each through the review loop. Its results wait as proposals."""

import asyncio
import logging
from dataclasses import dataclass, replace

from core.documents.edits import SetText
from core.documents.readable import readable
from core.documents.records import Proposal, ProposalState, Stamp
from core.documents.shelf import Opened
from core.documents.tree import Document
from core.drafting.assignment import Assignment, Sheet, Stage
from core.drafting.department import carry_out
from core.drafting.expert.objections import Review
from core.drafting.expert.remarks import as_objection, open_objections, store_remarks
from core.drafting.gopher.running_summary import want_summary
from core.drafting.jobs.document import current, pending_drafts, with_drafts
from core.drafting.jobs.drafts_report import drafts_report
from core.drafting.lawyer.prose import same_words
from core.jobs.run import Run
from core.model.port import ModelDown
from core.model.roles import Agent
from core.replies import Reply
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

KIND = "draft"
TRIES = 2  # at one agent's step, when the model answers with rubbish


@dataclass(frozen=True)
class State:
    sections: tuple[int, ...]
    instruction: str = ""
    per_remarks: bool = False
    sheet: Sheet | None = None  # of the section in hand
    base: int = 0  # the version whose text that sheet started from
    failures: tuple[tuple[int, str], ...] = ()  # the sections that got no draft, and why


class Drafting:
    def __init__(self, run: Run, state: State) -> None:
        self._run = run
        self._state = state
        self._saved: Opened | None = None
        self._written: tuple[int, Document, set[int]] | None = None  # a version, with these drafts in it
        self._continued: Proposal | None = None

    @classmethod
    async def resumed(cls, run: Run) -> "Drafting":
        async with run.services.store.reading() as records:
            return cls(run, await records.jobs.state(run.job, State))

    async def step(self) -> None:
        for tries_left in reversed(range(TRIES)):
            if not (assignment := await self._assignment()):
                await self._pass_over(Phrase("draft-all-taken"))
                return
            try:
                await carry_out(assignment)
            except ModelDown:
                raise
            except Refusal as failure:
                log.warning("%s: %s", self._run.job.label, failure)
                if tries_left:
                    continue
                await self._give_up(assignment, failure.phrase)
            return

    async def report(self) -> Reply:
        again = "" if self._state.instruction else "/fix all" if self._state.per_remarks else "/draft all"
        return await drafts_report(self._run, self._state.failures, again)

    async def _assignment(self) -> Assignment | None:
        """None if the section has gone, or somebody has written it in the meantime."""
        run, state = self._run, self._state
        async with run.services.store.reading() as records:
            saved = self._saved = await current(run, records, self._saved)
            section = saved.document.get(state.sections[run.job.done])
            drafts = await pending_drafts(records, saved)
            own = await pending_drafts(records, saved, run.job.person.key)  # a colleague's is never built on
            remarks = await open_objections(records, saved) if state.per_remarks else []
        if section is None:
            return None
        draft = self._continued = own.get(section.id)
        is_written = section.id in drafts or readable(section.content, saved.document.markup)
        if is_written and not (state.instruction or state.per_remarks):
            return None
        sheet = state.sheet
        if sheet is None:
            others = {one.id for one in drafts.values() if one != draft}
            here = (one for one in remarks if one.section == section.id and one.proposal not in others)
            objections = tuple(map(as_objection, here))
            if state.per_remarks and not objections:
                return None
            text = draft.wording.text if draft and draft.wording else section.content
            sheet = Sheet(text, review=Review(objections))
            self._state = replace(state, base=draft.base if draft else saved.card.version)
        earlier = [one for key, one in own.items() if one.job and key != section.id]
        opened = Opened(saved.card, await asyncio.to_thread(self._as_written, saved, earlier))
        # Only new text goes round the loop: in agreed text the Expert would have other words changed too.
        return Assignment(
            run,
            opened,
            section,
            sheet,
            self._keep,
            state.instruction,
            looped=not readable(section.content, saved.document.markup),
            one_of_many=True,
            record=self._record,
        )

    def _as_written(self, saved: Opened, drafts: list[Proposal]) -> Document:
        """Later sections build on the terms and clauses of earlier ones, which nobody has saved yet."""
        version, document, included = self._written or (0, saved.document, set())
        if version != saved.card.version or included - {one.id for one in drafts}:
            document, included = saved.document, set()
        document = with_drafts(document, [one for one in drafts if one.id not in included])
        self._written = saved.card.version, document, {one.id for one in drafts}
        return document

    async def _record(self, sheet: Sheet) -> None:
        self._state = replace(self._state, sheet=sheet)
        async with self._run.commit(self._state, step_done=False):
            pass

    async def _keep(self, assignment: Assignment) -> None:
        run, sheet, card, section = self._run, assignment.sheet, assignment.opened.card, assignment.section
        if not sheet.round or same_words(sheet.text, section.content):
            await self._pass_over(Phrase("draft-all-unchanged") if self._state.per_remarks else None)
            return
        person, model, now = run.job.person, (await run.window(Agent.LAWYER)).model, run.services.now()
        asked = Phrase("per-remarks" if self._state.per_remarks else "draft-all-reason").plain(run.language)
        made = Stamp(person.key, person.name, now, "instruction", self._state.instruction or asked, model)
        edit, state = SetText(section.id, sheet.text), replace(self._state, sheet=None)
        async with run.commit(state, step_done=True) as records:
            await want_summary(records, assignment.opened, run.job.address.conversation)
            if self._continued:
                await records.proposals.decide(self._continued, ProposalState.SUPERSEDED, now)
            proposal = await records.proposals.add(
                Proposal(
                    card.id, state.base, edit, made, job=run.job.id, warnings=(*sheet.doubts, *sheet.warnings)
                )
            )
            await store_remarks(
                records,
                card,
                section.id,
                sheet.objections,
                proposal=proposal.id,
                model=model,
                at=now,
                language=run.language,
            )
        self._state = state

    async def _give_up(self, assignment: Assignment, cause: Phrase) -> None:
        """What has been written by then goes to the person, with the reason why the loop ended."""
        sheet = assignment.sheet
        if not sheet.round:
            await self._pass_over(cause)
            return
        warning = Phrase("draft-all-unfinished", cause=cause).plain(self._run.language)
        assignment.sheet = replace(sheet, stage=Stage.KEEPER, warnings=(*sheet.warnings, warning))
        await self._keep(assignment)

    async def _pass_over(self, cause: Phrase | None) -> None:
        failure = (
            [(self._state.sections[self._run.job.done], cause.plain(self._run.language))] if cause else []
        )
        self._state = replace(self._state, sheet=None, failures=(*self._state.failures, *failure))
        async with self._run.commit(self._state, step_done=True):
            pass
