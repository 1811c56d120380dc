"""The job that drafts every section, each through the review loop. Its results wait as proposals."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.briefs.interview import approve_waiting
from core.documents.editing import replace_words
from core.documents.edits import SetText
from core.documents.keeper import labels
from core.documents.readable import readable
from core.documents.records import Proposal, ProposalState, Stamp
from core.documents.shelf import Opened, open_document
from core.documents.tree import Document, Kind, Section
from core.documents.views import file_name, name_of, with_overflow
from core.drafting import intent
from core.drafting.assignment import Assignment, Sheet, Stage
from core.drafting.department import carry_out
from core.drafting.job_document import current, pending_drafts, writable_units
from core.drafting.lawyer import same_words
from core.drafting.objections import Review
from core.drafting.remarks import as_objection, open_objections, store_remarks
from core.drafting.running_summary import want_summary
from core.jobs.commands import start_job
from core.jobs.run import Run
from core.model.port import ModelDown
from core.replies import File, Reply
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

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


async def draft_all(turn: Turn, instruction: str) -> None:
    """The empty sections that have no pending draft or, if told to change the text, the others."""
    await approve_waiting(turn)
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        await require(turn, records, opened.card, Role.EDITOR)
        drafted = await pending_drafts(records, opened)
        own = await pending_drafts(records, opened, turn.event.sender.key)
    if swap := intent.replacement(instruction):
        await replace_words(turn, "“{}” “{}”".format(*swap))
        return
    units = writable_units(opened.document)
    written = [one.id for one in units if one.id in own or readable(one.content, opened.document.markup)]
    empty = [one.id for one in units if one.id not in written and one.id not in drafted]
    amends = (
        instruction
        and written
        and not (empty and (intent.creates(instruction) or not intent.amends(instruction)))
    )
    if not (wanted := written if amends else empty) and drafted:
        raise Refusal("draft-all-waiting", count=len(drafted)).offering("button-proposals", "/proposals")
    if not wanted:
        raise Refusal("draft-all-nothing")
    await start_job(turn, KIND, opened.card.id, len(wanted), State(tuple(wanted), instruction))


async def draft_several(turn: Turn, opened: Opened, sections: Sequence[Section], instruction: str) -> None:
    async with turn.services.store.reading() as records:
        await require(turn, records, opened.card, Role.EDITOR)
    units = (
        unit for one in sections for unit in (writable_units(one) if one.kind is not Kind.CLAUSE else [one])
    )
    if not (wanted := tuple(dict.fromkeys(unit.id for unit in units))):
        raise Refusal("draft-usage")
    await start_job(turn, KIND, opened.card.id, len(wanted), State(wanted, instruction))


async def fix_all(turn: Turn) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        await require(turn, records, opened.card, Role.EDITOR)
        objected = {remark.section for remark in await open_objections(records, opened)}
    wanted = [one.id for one in opened.document.walk() if one.id in objected]
    if not wanted:
        raise Refusal("fix-nothing")
    await start_job(turn, KIND, opened.card.id, len(wanted), State(tuple(wanted), per_remarks=True))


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
        run, job = self._run, self._run.job
        async with run.services.store.reading() as records:
            opened = await current(run, records)
            made = [
                one
                for one in (await pending_drafts(records, opened, job.person.key)).values()
                if one.job == job.id
            ]
            remarks = await open_objections(records, opened)
        sections = {section.id: section for section in opened.document.walk()}
        lines = [
            Phrase(
                "draft-all-line",
                label=one.label,
                name=name_of(sections[one.wording.section]),
                objections=sum(remark.proposal == one.id for remark in remarks),
                warnings=len(one.warnings),
            )
            for one in made
            if one.wording and one.wording.section in sections
        ]
        lines += [
            Phrase("draft-all-failed", name=name_of(sections[section]), cause=cause)
            for section, cause in self._state.failures
            if section in sections
        ]
        text, _ = with_overflow([line.rich(run.language) for line in lines], "\n", "", run.language)
        again = "/fix all" if self._state.per_remarks else "/draft all"
        unfinished = (job.done < job.total or self._state.failures) and not self._state.instruction
        buttons = [("button-continue", again)] if unfinished else []
        if not made:
            return run.reply(Phrase("draft-all-none"), text, buttons=buttons)
        whole = await asyncio.to_thread(_with_drafts, opened.document, made)
        return run.reply(
            Phrase("draft-all-done", title=opened.card.title, labels=labels(made), job=job.label),
            text,
            buttons=[
                ("button-save-all", f"/save {job.label}"),
                ("button-first", f"/show {made[0].label}"),
                *buttons,
            ],
            file=File(file_name(opened.card, f"{job.label}-draft.md"), whole.source.encode()),
        )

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
        document = _with_drafts(document, [one for one in drafts if one.id not in included])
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
        person, model, now = run.job.person, (await run.window()).model, run.services.now()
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


def _with_drafts(document: Document, drafts: list[Proposal]) -> Document:
    for draft in drafts:
        if draft.wording and document.get(draft.wording.section):
            document = draft.wording.apply(document).document
    return document
