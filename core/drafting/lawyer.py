"""The Lawyer writes or amends one section. What it writes is only ever a proposal."""

from dataclasses import dataclass, replace
from textwrap import shorten

from core.documents.edits import SetText
from core.documents.proposals import applied, pending_for, prepare, propose
from core.documents.readable import readable
from core.documents.records import ProposalState
from core.documents.shelf import Opened, cited_section, open_document, stamp, writable
from core.documents.tree import Section
from core.documents.views import name_of
from core.drafting.cleaning import clean_draft
from core.drafting.prompt import LANGUAGE_NAMES, about_section, prompts
from core.model.port import ModelFailure, Request
from core.model.window import Window
from core.richtext import RichText
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

TEMPERATURE, BOLDER_TEMPERATURE = 0.2, 0.8
LONGEST_TITLE = 200


@dataclass(frozen=True)
class _Brief:
    opened: Opened
    section: Section
    text: str
    instruction: str
    again: bool = False  # the model has already given the text back unchanged

    def request(self, window: Window) -> Request:
        document = self.opened.document
        language = language_of(readable(self.text, document.markup) or document.source)
        task = prompts(
            "again" if self.again else "amend" if self.text.strip() else "write",
            instruction=self.instruction or self.section.title,
            language=LANGUAGE_NAMES[language],
            title=self.opened.card.title[:LONGEST_TITLE],
        )
        messages = about_section(self.section, self.text, language, task)
        spare, length = window.size - window.count_prompt(messages), window.count(self.text)
        if spare < max(length, window.answer_room):  # the answer is about as long as the text
            raise too_long(self.section)
        temperature = BOLDER_TEMPERATURE if self.again else TEMPERATURE
        return Request(messages, min(spare, 2 * length + window.answer_room), temperature)


async def draft(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        if not words:
            raise Refusal("draft-usage")
        section, instruction = cited_section(opened.document, words)
        # A second instruction continues the caller's pending draft, unless the text has moved on under it.
        earlier = await pending_for(turn, records, opened, writable(section).id)
        continued = earlier if earlier and await applied(records, opened, earlier) else None
    text = continued.wording.text if continued and continued.wording else section.content
    instruction = instruction.lstrip(" :,—–")
    if not instruction and text.strip():
        raise Refusal("draft-usage")
    new_text, warnings = await _write(turn, _Brief(opened, section, text, instruction))
    reason = f"{continued.stamp.reason}; {instruction}" if continued else instruction or section.title
    made = stamp(turn, "instruction", reason, (await turn.window()).model)
    prepared = await prepare(turn, opened, SetText(section.id, new_text))
    async with turn.commit() as records:
        if earlier:
            await records.proposals.decide(earlier, ProposalState.SUPERSEDED, made.at)
        await propose(turn, records, prepared, made, *warnings)


def too_long(section: Section) -> Refusal:
    if section.children:
        return Refusal("section-too-long-try", name=name_of(section), part=section.children[0].number)
    return Refusal("section-too-long", name=name_of(section))


async def _write(turn: Turn, brief: _Brief) -> tuple[str, list[Phrase]]:
    """The new text, and what a person should know about it."""
    document = brief.opened.document
    answer = await turn.ask(
        brief.request,
        doing=Phrase("lawyer-working", name=name_of(brief.section)),
        show=lambda written: RichText.of(readable(written, document.markup)),
    )
    cleaned = clean_draft(document, brief.section, answer.text)
    if not any(character.isalnum() for character in cleaned.text):
        raise ModelFailure("draft-empty")
    if "".join(cleaned.text.split()) == "".join(brief.text.split()):
        if brief.again:
            raise Refusal("draft-unchanged")
        return await _write(turn, replace(brief, again=True))
    warnings = [
        Phrase("draft-left-out", words=shorten(words, 120, placeholder=" …")) for words in cleaned.left_out
    ]
    return cleaned.text, [Phrase("draft-cut-off"), *warnings] if answer.cut_off else warnings
