"""Asking the Expert about one section or draft, and keeping its remarks."""

import re
from collections.abc import Container
from functools import partial

from core.commands.table import split_word
from core.documents.focus import focus_of, shift_focus
from core.documents.keeper import ALL
from core.documents.numbers import citation
from core.documents.proposals import LABEL, latest_pending, meant_proposal
from core.documents.readable import readable
from core.documents.shelf import cited_section, open_document
from core.documents.tree import Kind
from core.documents.views import name_of
from core.drafting.assignment import Assignment, Sheet, Stage
from core.drafting.department import carry_out
from core.drafting.expert.objections import review_view
from core.drafting.expert.remarks import store_remarks
from core.drafting.expert.stances import stance_in
from core.drafting.jobs.reviewing import review_all
from core.drafting.requests.subject import Subject, of_proposal, of_section
from core.model.roles import Agent
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

_LABELS = re.compile(r"C(\d{1,9})(?:-C(\d{1,9}))?")
_KEEP = re.compile(r"((?:\d{1,4}[\s,]*)*)(?:(?:on\s+(?:the\s+)?|к\s+)?(document|документу?))?", re.IGNORECASE)


async def review(turn: Turn, words: str) -> None:
    first, rest = split_word(words)
    if first.lower().rstrip(":,") in ALL:
        await review_all(turn, rest)
        return
    async with turn.services.store.reading() as records:
        if LABEL.fullmatch(first):
            subject = await of_proposal(turn, records, await meant_proposal(turn, records, first))
        elif words and not (stance_in(words) and words.lower().startswith(("as ", "как "))):
            opened = await open_document(turn, records)
            section, rest = cited_section(opened.document, words)
            subject = await of_section(turn, records, opened, section)
            rest = rest or (await focus_of(turn, records)).asked
        elif proposal := await latest_pending(turn, records):
            subject, rest = await of_proposal(turn, records, proposal), words
        else:
            await open_document(turn, records)
            raise Refusal("review-usage").offering("button-review-all", "/review all")
    await criticise(turn, subject, rest)


async def criticise(turn: Turn, subject: Subject, question: str) -> None:
    """Ends the turn."""
    async with turn.services.store.reading() as records:
        await require(
            turn, records, subject.saved.card, Role.EDITOR
        )  # a review replaces the last one's remarks
    if any(child.kind is not Kind.CLAUSE for child in subject.section.children):
        await review_all(turn, question, [subject.section])
        return
    if not readable(subject.text, subject.opened.document.markup):
        raise Refusal("section-empty")
    sheet, keep = Sheet(subject.text, Stage.EXPERT), partial(_tell, turn, subject)
    await carry_out(
        Assignment(turn, subject.opened, subject.section, sheet, keep, question, stance_in(question))
    )


async def keep_remarks(turn: Turn, words: str) -> None:
    labelled = _LABELS.fullmatch(words)  # a button's, so that it keeps no later review's
    if not (asked := _KEEP.fullmatch("" if labelled else words)):
        raise Refusal("keep-usage")
    async with turn.commit() as records:
        card, shown = (await open_document(turn, records)).card, (await focus_of(turn, records)).remarks
        await require(turn, records, card, Role.EDITOR)
        numbers = [int(number) for number in re.findall(r"\d+", asked[1])]
        if shown and any(not 1 <= number <= len(shown) for number in numbers):
            raise Refusal("keep-usage")
        wanted: Container[int] = [shown[number - 1] for number in numbers if shown] or shown
        if labelled:
            wanted = range(int(labelled[1]), int(labelled[2] or labelled[1]) + 1)
        remarks = [one for one in await records.comments.of(card) if one.id in wanted and one.model]
        if not remarks:
            raise Refusal("keep-nothing")
        for remark in remarks:
            await records.comments.keep(card, remark, None if asked[2] else remark.section)
        turn.say(Phrase("keep-done", count=len(remarks), on="document" if asked[2] else "section"))


async def _tell(turn: Turn, subject: Subject, assignment: Assignment) -> None:
    found, draft, card = assignment.sheet.review, subject.draft, subject.saved.card
    name, stance = name_of(subject.section), assignment.stance or card.rules.stance
    objections = found.remarks
    named = draft.label if draft else citation(subject.opened.document, subject.section)
    buttons = [turn.button(f"button-{verb}", f"/{verb} {named}") for verb in ("save", "discard") if draft]
    model = (await turn.window(Agent.EXPERT)).model
    async with turn.commit() as records:
        ids = await store_remarks(
            records,
            card,
            subject.section.id,
            objections,
            proposal=draft.id if draft else None,
            model=model,
            at=turn.services.now(),
            language=turn.language,
        )
        await shift_focus(turn, records, document=card.id, section=subject.section.id, remarks=ids)
        if draft:
            await shift_focus(turn, records, proposal=draft.id)
        if ids:
            buttons[:0] = [
                turn.button("button-fix", f"/fix {named}" if len(named) < 20 else "/fix"),
                turn.button("button-keep", f"/keep C{min(ids)}" + f"-C{max(ids)}" * bool(ids[1:])),
            ]
        heading = (
            Phrase("expert-on-draft", name=name, label=draft.label)
            if draft
            else Phrase("expert-on-text", name=name)
        )
        turn.say(
            turn.lines([heading, *([Phrase("expert-stance", stance=stance)] if stance else [])]),
            *review_view(found, turn.language),
            buttons=buttons,
        )
