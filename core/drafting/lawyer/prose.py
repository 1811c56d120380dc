"""The Lawyer writes or rewrites a section's text. `amending` has its smaller changes."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from textwrap import shorten

from core.documents.readable import readable
from core.documents.tree import Document, Section
from core.drafting.lawyer.borrowing import retells_notes
from core.drafting.lawyer.cleaning import clean_draft, finished
from core.drafting.lawyer.numbering import in_own_numbers, is_numbered
from core.drafting.lawyer.targeted import with_own_paragraphs
from core.drafting.parts import in_parts, in_place_of
from core.drafting.prompt import Frame, note, prompts
from core.model.asker import Asker
from core.model.port import Answer, ModelFailure, Request
from core.model.prompts import LANGUAGE_NAMES
from core.model.roles import Agent
from core.model.window import Window
from core.richtext import RichText
from core.texts import Phrase

TEMPERATURE, BOLDER_TEMPERATURE = 0.2, 0.8
_DOUBLE_SPACE = re.compile(r"(?<=\S)  (?=\S)")
_JSON = re.compile(r'\s*(?:```\w*\s*)?\[?\s*\{\s*"\w+"\s*:')


@dataclass(frozen=True)
class Lawyer:
    asker: Asker
    frame: Frame
    document: Document
    section: Section
    doing: Phrase
    reference: str = ""  # other sections that the instruction names
    warnings: list[Phrase] = field(default_factory=list)  # what a person should know about the answers

    async def write(self, instruction: str, facts: str = "") -> str:
        """The facts are in the notes too, but a small model uses only what stands beside its task."""
        answer = await self._ask("", [note("use", facts), *self.task("write", instruction)])
        text = _DOUBLE_SPACE.sub(" ", self.wording("", answer))
        return finished(text) if answer.cut_off else text

    async def rewrite(self, text: str, instruction: str) -> str:
        """It asks again: more boldly if nothing has changed, and without the notes if they are retold."""
        parts = in_parts(text, await self.asker.window(Agent.LAWYER))
        for task, temperature in (("rewrite", TEMPERATURE), ("again", BOLDER_TEMPERATURE)):
            new = ""
            for number, part in enumerate(parts, 1):
                asked = self.task(task, instruction, number, len(parts))
                answer = await self._ask(part, asked, temperature)
                if retells_notes(answer.text, "\n".join((text, *asked)), "\n".join(self.frame.notes)):
                    unaided = replace(self, frame=replace(self.frame, notes=()))
                    answer = await unaided._ask(part, asked, temperature)
                new += self.in_place(part, answer)
            if not same_words(new, text):
                return new
        return text

    def task(self, name: str, instruction: str, number: int = 1, count: int = 1) -> list[str]:
        return [
            self.reference,
            prompts("part", number=number, count=count) if count > 1 else "",
            prompts(name, instruction=instruction, language=LANGUAGE_NAMES[self.frame.language]),
        ]

    def request(
        self, text: str, task: list[str], window: Window, temperature: float = TEMPERATURE
    ) -> Request:
        answer = window.count(text) + window.answer_room
        return self.frame.request(window, text, *task, answer=answer, temperature=temperature)

    def in_place(self, part: str, answer: Answer) -> str:
        return in_place_of(part, with_own_paragraphs(part, self.wording(part, answer), self.document.markup))

    def wording(self, old: str, answer: Answer) -> str:
        if _JSON.match(answer.text) and not _JSON.match(old):  # the form of another task's example
            if not old.strip():
                raise ModelFailure("draft-empty")
            return old
        # Numbers first: under the heading "1. Scope", a clause "2." would be taken for the next section.
        has_own = bool(self.section.children) or is_numbered(old)
        text = self.cleaned(
            answer.text if has_own else in_own_numbers(self.document, self.section, answer.text)
        )
        if not any(character.isalnum() for character in text):
            raise ModelFailure("draft-empty")
        if answer.cut_off:
            self.warnings.append(Phrase("draft-cut-off"))
        return text

    def cleaned(self, words: str) -> str:
        cleaned = clean_draft(self.document, self.section, words)
        for left_out in cleaned.left_out:
            self.warnings.append(Phrase("draft-left-out", words=shorten(left_out, 120, placeholder=" …")))
        return cleaned.text

    async def _ask(self, text: str, task: list[str], temperature: float = TEMPERATURE) -> Answer:
        return await self.asker.ask(
            partial(self.request, text, task, temperature=temperature),
            agent=Agent.LAWYER,
            doing=self.doing,
            show=lambda written: RichText.of(readable(written, self.document.markup)),
        )


def same_words(one: str, other: str) -> bool:
    return "".join(one.split()) == "".join(other.split())
