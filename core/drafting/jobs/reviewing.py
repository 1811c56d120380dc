"""The job that reviews a document part by part. A section's review is reused until its words change."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.documents.focus import set_focus
from core.documents.readable import readable
from core.documents.records import Proposal
from core.documents.shelf import Opened, open_document
from core.documents.tree import Section
from core.documents.views import file_name, title_line, with_overflow
from core.drafting.assignment import Assignment, Sheet, Stage
from core.drafting.department import carry_out
from core.drafting.expert.objections import Review, review_view
from core.drafting.expert.remarks import store_remarks
from core.drafting.expert.stances import stance_in
from core.drafting.jobs.document import current, pending_drafts, writable_units
from core.jobs.commands import start_job
from core.jobs.run import Run
from core.model.port import ModelDown
from core.model.roles import Agent
from core.replies import Reply
from core.richtext import RichText
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

KIND = "review"


@dataclass(frozen=True)
class State:
    sections: tuple[int, ...]
    question: str
    remarks: tuple[int, ...] = ()
    reused: int = 0
    failures: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True)
class Reviewed:
    """The note on one section."""

    digest: str  # of all that the review depends on
    review: Review


async def review_all(turn: Turn, question: str, holders: Sequence[Section] = ()) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        await require(turn, records, opened.card, Role.EDITOR)
        drafts = await pending_drafts(records, opened, turn.event.sender.key)
    named = [unit for holder in holders for unit in writable_units(holder) or [holder]]
    units = named or writable_units(opened.document) or list(opened.document.sections)
    wanted = {one.id for one in units if one.id in drafts or readable(one.content, opened.document.markup)}
    sections = tuple(one.id for one in opened.document.walk() if one.id in wanted)
    if not sections:
        raise Refusal("review-all-nothing")
    await start_job(turn, KIND, opened.card.id, len(sections), State(sections, question))


class Reviewing:
    def __init__(self, run: Run, state: State) -> None:
        self._run = run
        self._state = state
        self._opened: Opened | None = None
        self._draft: Proposal | None = None

    @classmethod
    async def resumed(cls, run: Run) -> "Reviewing":
        async with run.services.store.reading() as records:
            return cls(run, await records.jobs.state(run.job, State))

    async def step(self) -> None:
        run, state = self._run, self._state
        wanted = state.sections[run.job.done]
        async with run.services.store.reading() as records:
            opened = self._opened = await current(run, records, self._opened)
            earlier = await records.notes.get(opened.card, _key(wanted, state), Reviewed)
            draft = self._draft = (await pending_drafts(records, opened, run.job.person.key)).get(wanted)
        if (section := opened.document.get(wanted)) is None:
            await self._pass_over(Phrase("section-gone"))
            return
        sheet = Sheet(draft.wording.text if draft and draft.wording else section.content, Stage.EXPERT)
        assignment = Assignment(
            run, opened, section, sheet, self._keep, state.question, stance_in(state.question)
        )
        if earlier and earlier.digest == await self._digest(assignment):
            assignment.sheet = replace(sheet, stage=Stage.KEEPER, review=earlier.review)
            self._state = replace(state, reused=state.reused + 1)
        try:
            await carry_out(assignment)
        except ModelDown:
            raise
        except Refusal as failure:
            await self._pass_over(failure.phrase)

    async def report(self) -> Reply:
        run, state, parts, count = self._run, self._state, [], 0
        failures = dict(state.failures)
        async with run.services.store.reading() as records:
            opened = await current(run, records)
            done = state.sections[: run.job.done]
            notes = {one: await records.notes.get(opened.card, _key(one, state), Reviewed) for one in done}
        for section in (one for one in opened.document.walk() if one.id in notes):
            noted, title = notes[section.id], title_line(section, run.language)
            if section.id in failures:
                cause = Phrase("review-all-failed", cause=failures[section.id]).rich(run.language)
                parts.append(RichText.join("\n", [title, cause]))
            elif noted and noted.review != Review():
                parts.append(
                    RichText.join("\n", [title, *review_view(noted.review, run.language, count + 1)])
                )
                count += len(noted.review.remarks)
        async with run.services.store.writing() as records:
            await set_focus(records, run.job.address.conversation, run.job.person.key, remarks=state.remarks)
        text, file = with_overflow(parts, "\n\n", file_name(opened.card, "review.md"), run.language)
        total = Phrase(
            "review-all-done",
            title=opened.card.title,
            sections=len(done) - len(failures),
            count=count,
            reused=state.reused,
        )
        buttons = [("button-fix-all", "/fix all"), ("button-keep", "/keep")] if count else []
        return run.reply(total, text, buttons=buttons, file=file)

    async def _digest(self, assignment: Assignment) -> str:
        section, style = assignment.section, assignment.opened.card.rules
        depends = (
            section.title,
            assignment.sheet.text.strip(),
            style,
            self._run.language,
            (await self._run.window(Agent.EXPERT)).model,
        )
        return hashlib.sha256(repr(depends).encode()).hexdigest()

    async def _keep(self, assignment: Assignment) -> None:
        run, card, review = self._run, assignment.opened.card, assignment.sheet.review
        note, model = Reviewed(await self._digest(assignment), review), (await run.window(Agent.EXPERT)).model
        async with run.services.store.writing() as records:  # doing this twice changes nothing
            await records.notes.put(card, _key(assignment.section.id, self._state), note)
            ids = await store_remarks(
                records,
                card,
                assignment.section.id,
                review.remarks,
                proposal=self._draft.id if self._draft else None,
                model=model,
                at=run.services.now(),
                language=run.language,
            )
        await self._move_on(replace(self._state, remarks=(*self._state.remarks, *ids)))

    async def _pass_over(self, cause: Phrase) -> None:
        failure = self._state.sections[self._run.job.done], cause.plain(self._run.language)
        await self._move_on(replace(self._state, failures=(*self._state.failures, failure)))

    async def _move_on(self, state: State) -> None:
        async with self._run.commit(state, step_done=True):
            self._state = state


def _key(section: int, state: State) -> str:
    return f"review:{section}:{hashlib.sha256(state.question.encode()).hexdigest()[:12]}"
