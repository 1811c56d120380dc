"""Carries out a plain request whose route is settled, as its command would."""

from core.documents import editing
from core.documents import reading as viewing
from core.documents.exporting import export
from core.documents.focus import focus_of
from core.documents.numbers import citation, find
from core.documents.proposals import latest_pending, meant_proposal
from core.documents.shelf import Opened, only_section, writable
from core.documents.tree import Kind, Section
from core.drafting.jobs.reviewing import review_all
from core.drafting.jobs.start_drafting import draft_all, draft_several, fix_all
from core.drafting.lawyer import intent
from core.drafting.requests.asking import ask
from core.drafting.requests.new_section import new_section, place_for
from core.drafting.requests.reviewing import criticise
from core.drafting.requests.subject import Subject, of_proposal, of_section
from core.drafting.requests.summarizing import summarize_part
from core.drafting.requests.writing import last_reviewed, write
from core.routing import Reading, Route
from core.texts import Refusal
from core.turn import Turn


async def dispatch(turn: Turn, opened: Opened, reading: Reading, text: str) -> None:
    act = {Route.DRAFT: _draft, Route.REVIEW: _review, Route.SHOW: _show, Route.SUMMARIZE: _summarize}
    await (act[reading.route](turn, opened, reading, text) if reading.route in act else ask(turn, text))


async def _draft(turn: Turn, opened: Opened, reading: Reading, text: str) -> None:
    document = opened.document
    if reading.whole and not reading.section:
        await _draft_whole(turn, reading, text)
        return
    exists = bool(reading.label or (reading.section and find(document, reading.section)))
    if not (reading.remarks or reading.removal) and (
        insert := place_for(document, reading.section, text, exists=exists)
    ):
        await write(turn, await new_section(turn, opened, insert, text), text)
        return
    sections = _sections(opened, reading)
    if reading.removal and len(sections) == 1:
        await editing.delete(turn, citation(document, sections[0]))
    elif reading.remarks:
        async with turn.services.store.reading() as records:
            cited = reading.label or (citation(document, sections[0]) if sections else "")
            reviewed, _ = await last_reviewed(turn, records, cited)
        await write(turn, reviewed, text if intent.has_condition(text) else "", per_remarks=True)
    elif reading.removal and sections:
        raise Refusal("section-one-only")
    elif sections[1:] or any(one.kind in (Kind.PART, Kind.CHAPTER) for one in sections):
        await draft_several(turn, opened, sections, text)
    elif subject := await _subject(turn, opened, reading, sections):
        writable(subject.section)
        await write(turn, subject, text)
    else:
        raise Refusal("draft-usage")


async def _draft_whole(turn: Turn, reading: Reading, text: str) -> None:
    if reading.mentioned and intent.has_condition(text):
        raise Refusal("draft-all-except")
    if reading.remarks:
        await fix_all(turn)
    else:
        # "Draft everything" says nothing about any one section, and would only mislead the Lawyer.
        await draft_all(turn, text if intent.amends(text) else "")


async def _review(turn: Turn, opened: Opened, reading: Reading, text: str) -> None:
    sections = _sections(opened, reading)
    question = text if intent.says_more(text) else ""
    if sections[1:] or (reading.whole and not sections):
        await review_all(turn, question, sections)
    elif subject := await _subject(turn, opened, reading, sections):
        await criticise(turn, subject, question)
    else:
        raise Refusal("review-usage").offering("button-review-all", "/review all")


async def _show(turn: Turn, opened: Opened, reading: Reading, _: str) -> None:
    if sections := _sections(opened, reading):
        await viewing.show_sections(turn, opened, *sections)
    elif reading.whole and not reading.outline:
        await export(turn, "md")
    elif reading.outline or not (subject := await _subject(turn, opened, reading, [])):
        await viewing.show_outline(turn, "")
    elif subject.draft:
        await viewing.show_section(turn, subject.draft.label)
    else:
        await viewing.show_sections(turn, opened, subject.section)


async def _summarize(turn: Turn, opened: Opened, reading: Reading, text: str) -> None:
    sections = _sections(opened, reading)
    if sections[1:]:
        raise Refusal("section-one-only")
    is_it = not (sections or reading.whole) and (reading.label or not intent.says_more(text))
    subject = await _subject(turn, opened, reading, []) if is_it else None
    await summarize_part(turn, opened, subject.section if subject else next(iter(sections), None), text)


def _sections(opened: Opened, reading: Reading) -> list[Section]:
    def section(number: str) -> Section:
        division = find(opened.document, f"раздел {number}") if reading.division else []
        return division[0] if len(division) == 1 else only_section(opened.document, number)

    return [section(number) for number in (reading.section, *reading.also) if number]


async def _subject(turn: Turn, opened: Opened, reading: Reading, sections: list[Section]) -> Subject | None:
    """What is named, else the caller's pending draft, else the section that they last looked at."""
    async with turn.services.store.reading() as records:
        if reading.label:
            return await of_proposal(turn, records, await meant_proposal(turn, records, reading.label))
        if sections:
            return await of_section(turn, records, opened, sections[0])
        focus, pending = await focus_of(turn, records), await latest_pending(turn, records, opened.card)
        section = opened.document.get(focus.section or -1) if focus.document == opened.card.id else None
        seen = await of_section(turn, records, opened, section) if section else None
        if pending and not (seen and seen.draft):
            return await of_proposal(turn, records, pending)
        return seen
