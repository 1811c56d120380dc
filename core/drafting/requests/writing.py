"""Asking the Lawyer for one section. What it writes is only ever a proposal."""

from collections.abc import Sequence
from functools import partial

from core.commands.table import split_word
from core.documents.focus import focus_of, shift_focus
from core.documents.keeper import ALL
from core.documents.numbers import split_citation
from core.documents.proposals import LABEL, latest_pending, meant_proposal, prepare, propose, settle
from core.documents.records import ProposalState
from core.documents.shelf import cited_section, open_document, stamp, writable
from core.documents.views import name_of
from core.drafting.assignment import Assignment, Sheet
from core.drafting.department import carry_out
from core.drafting.expert.objections import Objection, Review, listed
from core.drafting.expert.remarks import as_objection, open_objections, store_remarks
from core.drafting.gopher.running_summary import want_summary
from core.drafting.jobs.start_drafting import draft_all, fix_all
from core.drafting.lawyer.prose import same_words
from core.drafting.requests.new_section import new_section, place_for
from core.drafting.requests.subject import Subject, of_proposal, of_section
from core.model.roles import Agent
from core.richtext import RichText
from core.store import Records
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

_SEPARATORS = " :,—–"


async def draft(turn: Turn, words: str) -> None:
    first, rest = split_word(words)
    if first.lower().rstrip(_SEPARATORS) in ALL:
        await draft_all(turn, rest)
        return
    if LABEL.fullmatch(first):
        await revise(turn, words)
        return
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        if not words:
            raise Refusal("draft-usage")
        await require(turn, records, opened.card, Role.EDITOR)
        is_new = rest and not split_citation(opened.document, words)[0]
        insert = place_for(opened.document, first.rstrip(_SEPARATORS), rest, exists=False) if is_new else None
        if not insert:
            section, rest = cited_section(opened.document, words)
            subject = await of_section(turn, records, opened, writable(section))
            rest = rest.lstrip(_SEPARATORS) or (await focus_of(turn, records)).asked
    if insert:
        subject = await new_section(turn, opened, insert, rest)
    await write(turn, subject, rest)


async def revise(turn: Turn, words: str) -> None:
    """Without an instruction it asks for one: that is the Revise button."""
    label, instruction = split_word(words) if LABEL.fullmatch(split_word(words)[0]) else ("", words)
    async with turn.services.store.reading() as records:
        proposal = await meant_proposal(turn, records, label)
        subject = await of_proposal(turn, records, proposal)
        await require(turn, records, subject.saved.card, Role.EDITOR)
        objections = await objections_to(records, subject)
    if instruction:
        await write(turn, subject, instruction)
        return
    async with turn.commit() as records:
        await shift_focus(turn, records, proposal=proposal.id, revising=True)
        turn.say(
            Phrase("revise-how", label=proposal.label, name=name_of(subject.section)),
            buttons=[turn.button("button-fix", f"/fix {proposal.label}")] if objections else [],
        )


async def fix(turn: Turn, words: str) -> None:
    if words.lower() in ALL:
        await fix_all(turn)
        return
    async with turn.services.store.reading() as records:
        subject, instruction = await last_reviewed(turn, records, words)
    await write(turn, subject, instruction, per_remarks=True)


async def last_reviewed(turn: Turn, records: Records, words: str) -> tuple[Subject, str]:
    """What the words cite, or else what the caller last had reviewed or drafted; and the other words."""
    first, rest = split_word(words)
    if LABEL.fullmatch(first):
        return await of_proposal(turn, records, await meant_proposal(turn, records, first)), rest
    opened, focus = await open_document(turn, records), await focus_of(turn, records)
    if words:
        section, rest = cited_section(opened.document, words)
        return await of_section(turn, records, opened, writable(section)), rest.lstrip(_SEPARATORS)
    remarks = [one for one in await open_objections(records, opened) if one.id in focus.remarks]
    pending = {one.id: one for one in await records.proposals.pending(turn.conversation)}
    if len({remark.section for remark in remarks}) > 1:
        raise Refusal("fix-which").offering("button-fix-all", "/fix all")
    if remarks and remarks[0].proposal in pending:
        return await of_proposal(turn, records, pending[remarks[0].proposal]), ""
    if remarks and (reviewed := opened.document.get(remarks[0].section or -1)):
        return await of_section(turn, records, opened, reviewed), ""
    if proposal := await latest_pending(turn, records, opened.card):
        return await of_proposal(turn, records, proposal), ""
    raise Refusal("fix-nothing")


async def objections_to(records: Records, subject: Subject) -> list[Objection]:
    """The open ones on this draft or, if it has none, on the section."""
    inside = {section.id for section in subject.section.walk()}
    remarks = await open_objections(records, subject.saved)
    own = [one for one in remarks if subject.draft and one.proposal == subject.draft.id]
    return list(map(as_objection, own or [one for one in remarks if one.section in inside]))


async def write(turn: Turn, subject: Subject, instruction: str, *, per_remarks: bool = False) -> None:
    """Ends the turn."""
    async with turn.services.store.reading() as records:
        await require(turn, records, subject.saved.card, Role.EDITOR)
        objections = await objections_to(records, subject) if per_remarks else []
    if turn.event.edited and subject.draft:  # it may hold the very wish that the edit takes back
        label = subject.draft.label
        raise Refusal("edit-after-draft", label=label).offering("button-discard", f"/discard {label}")
    if per_remarks and not objections:
        raise Refusal("fix-nothing")
    if not (instruction or per_remarks) and subject.text.strip():
        raise Refusal("draft-usage")
    sheet = Sheet(subject.text, review=Review(tuple(objections)))
    draft = subject.draft
    earlier = "" if draft is None else draft.stamp.reason if draft.stamp.model else subject.text
    keep = partial(_propose, turn, subject, per_remarks)
    await carry_out(
        Assignment(turn, subject.opened, subject.section, sheet, keep, instruction, earlier=earlier)
    )


async def _propose(turn: Turn, subject: Subject, per_remarks: bool, assignment: Assignment) -> None:
    sheet = assignment.sheet
    if same_words(sheet.text, subject.text):
        if not per_remarks:
            raise Refusal("draft-unchanged")
        turn.say(Phrase("fix-unchanged"), *listed(sheet.objections, turn.language))
        return
    asked = [Phrase("per-remarks").plain(turn.language)] if per_remarks else []
    reasons = [subject.draft.stamp.reason if subject.draft else "", *asked, assignment.words]
    reason = "; ".join(filter(None, reasons)) or subject.section.title
    model = (await turn.window(Agent.LAWYER)).model if turn.model_calls else ""
    made = stamp(turn, "instruction", reason, model or (subject.draft.stamp.model if subject.draft else ""))
    prepared = await prepare(turn, subject.saved, subject.edit(sheet.text))
    notes = (
        [turn.text(Phrase("lawyer-answers")), *listed(sheet.answered, turn.language)]
        if sheet.answered
        else []
    )
    warnings = (*sheet.doubts, *sheet.warnings, *(fault.problem for fault in sheet.faults))
    async with turn.commit() as records:
        if subject.replaces:
            await settle(records, subject.replaces, ProposalState.SUPERSEDED, turn)
        if model:
            await want_summary(records, subject.saved, turn.conversation)
        signed: list[Phrase | RichText] = [*notes, _signature(model, assignment.dossier.sources)]
        proposal = await propose(turn, records, prepared, made, *warnings, notes=signed)
        if sheet.answered:
            await store_remarks(
                records,
                subject.saved.card,
                subject.section.id,
                [objection for objection in sheet.answered if objection.verdict != "fixed"],
                proposal=proposal.id,
                model=made.model,
                at=made.at,
                language=turn.language,
            )


def _signature(model: str, sources: Sequence[str]) -> Phrase:
    if not model:
        return Phrase("lawyer-without-model")
    return Phrase("lawyer-signs-with", sections=", ".join(sources)) if sources else Phrase("lawyer-signs")
