"""Reading the open document, and what waits to go into it."""

from dataclasses import replace

from core.documents.focus import shift_focus
from core.documents.proposals import (
    LABEL,
    document_of,
    meant_proposal,
    outdated,
    pending_for,
    prepare,
    present,
)
from core.documents.readable import readable
from core.documents.shelf import Opened, cited_section, open_document
from core.documents.tree import Section
from core.documents.views import action_of, file_name, name_of, outline, title_line, with_overflow
from core.drafting.expert.objections import listed
from core.drafting.expert.remarks import as_objection, open_objections
from core.paging import say_page
from core.richtext import RichText, Style
from core.texts import Phrase, Refusal
from core.turn import Turn


async def show_outline(turn: Turn, page: str) -> None:
    opened = await open_document(turn)
    lines = turn.lines(outline(opened.document, turn.language))
    await say_page(turn, RichText.of(opened.card.title, Style.BOLD), lines, "/outline", page)


async def show_section(turn: Turn, words: str) -> None:
    if LABEL.fullmatch(words):
        await _show_proposal(turn, words)
        return
    opened = await open_document(turn)
    if not words:
        raise Refusal("show-usage")
    await show_sections(turn, opened, cited_section(opened.document, words)[0])


async def show_sections(turn: Turn, opened: Opened, *sections: Section) -> None:
    async with turn.commit() as records:
        for section in sections:
            text = RichText.of(readable(section.content, opened.document.markup))
            draft = await pending_for(turn, records, opened, section.id)
            turn.say(
                title_line(section, turn.language),
                text or Phrase("section-empty"),
                *([Phrase("section-has-draft", label=draft.label)] if draft else []),
            )
        await shift_focus(turn, records, document=opened.card.id, section=sections[-1].id)


async def list_proposals(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        pending = [
            p for p in await records.proposals.pending(turn.conversation) if p.document == opened.card.id
        ]
        stale = await outdated(records, opened, pending)
    sections, lines = {section.id: section for section in opened.document.walk()}, []
    for proposal in reversed(pending):
        section = sections.get(proposal.wording.section) if proposal.wording else None
        what = name_of(section) if section else action_of(proposal.stamp)
        line = Phrase("proposal-line", label=proposal.label, what=what, name=proposal.stamp.name)
        lines.append(turn.text(Phrase("proposal-line-outdated", line=line) if proposal.id in stale else line))
    text, file = with_overflow(lines, "\n", file_name(opened.card, "proposals.md"), turn.language)
    first = [turn.button("button-first", f"/show {proposal.label}") for proposal in pending[-1:]]
    turn.say(
        Phrase("proposals-waiting", title=opened.card.title, count=len(pending)),
        text,
        buttons=first,
        file=file,
    )


async def _show_proposal(turn: Turn, label: str) -> None:
    async with turn.services.store.reading() as records:
        proposal = await meant_proposal(turn, records, label)
        opened = await document_of(turn, records, proposal)
        base = Opened(opened.card, await records.documents.load(opened.card, proposal.base))
        remarks = [one for one in await open_objections(records, opened) if one.proposal == proposal.id]
        is_stale = bool(await outdated(records, opened, [proposal]))
    prepared = await prepare(turn, base, proposal.edit, redline=True)
    if is_stale:
        warning = Phrase("proposal-outdated", label=proposal.label)
        prepared = replace(prepared, warnings=(warning, *prepared.warnings))
    objections = listed(list(map(as_objection, remarks)), turn.language)
    async with turn.commit() as records:
        await present(
            turn, records, prepared, proposal, [Phrase("objections-open"), *objections] if remarks else []
        )
