"""The Lawyer writes or amends one section. What it writes is only ever a proposal."""

from functools import partial

from core.documents.edits import SetText
from core.documents.proposals import applied, pending_for, prepare, propose
from core.documents.readable import readable
from core.documents.records import ProposalState
from core.documents.shelf import cited_section, open_document, stamp, writable
from core.documents.tree import Section
from core.documents.views import name_of
from core.drafting.cleaning import clean_draft
from core.drafting.prompt import LANGUAGE_NAMES, about_section, prompts
from core.model.port import ModelFailure, Request
from core.model.window import Window
from core.richtext import RichText
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

TEMPERATURE = 0.2


async def draft(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        if not words:
            raise Refusal("draft-usage")
        section, instruction = cited_section(opened.document, words)
        writable(section)
        # A second instruction continues the caller's pending draft, unless the text has moved on under it.
        earlier = await pending_for(turn, records, opened, section.id)
        continued = earlier if earlier and await applied(records, opened, earlier) else None
    document, text = (
        opened.document,
        continued.wording.text if continued and continued.wording else section.content,
    )
    instruction = instruction.lstrip(" :,—–")
    if not instruction and text.strip():
        raise Refusal("draft-usage")
    language = language_of(readable(text, document.markup) or document.source)
    answer = await turn.ask(
        partial(_request, opened.card.title, section, text, instruction or section.title, language),
        doing=Phrase("lawyer-working", name=name_of(section)),
        show=lambda written: RichText.of(readable(written, document.markup)),
    )
    new_text = clean_draft(document, section, answer.text)
    if not any(character.isalnum() for character in new_text):
        raise ModelFailure("draft-empty")
    if new_text.split() == text.split():
        raise Refusal("draft-unchanged")
    reason = f"{continued.stamp.reason}; {instruction}" if continued else instruction
    made = stamp(turn, "instruction", reason, (await turn.window()).model)
    prepared = await prepare(turn, opened, SetText(section.id, new_text))
    async with turn.commit() as records:
        if earlier:
            await records.proposals.decide(earlier, ProposalState.SUPERSEDED, made.at)
        warnings = [Phrase("draft-cut-off")] if answer.cut_off else []
        await propose(turn, records, prepared, made, *warnings)


def _request(
    title: str, section: Section, text: str, instruction: str, language: str, window: Window
) -> Request:
    task = prompts(
        "amend" if text.strip() else "write", instruction=instruction, language=LANGUAGE_NAMES[language]
    )
    messages = about_section(title, section, text, task)
    spare, length = window.size - window.count_prompt(messages), window.count(text)
    if spare < max(length, window.answer_room):  # the answer is about as long as the text
        raise too_long(section)
    return Request(messages, min(spare, 2 * length + window.answer_room // 2), TEMPERATURE)


def too_long(section: Section) -> Refusal:
    if section.children:
        return Refusal("section-too-long-try", name=name_of(section), part=section.children[0].number)
    return Refusal("section-too-long", name=name_of(section))
