"""The steps that read the open document, with the rights of the chat that runs the command."""

import asyncio
import re

from core.commands.table import split_word
from core.documents.keeper import ALL
from core.documents.numbers import split_citation
from core.documents.readable import readable
from core.documents.shelf import cited_section, open_document
from core.documents.views import name_of
from core.texts import Phrase, Refusal
from core.workflows.placeholders import QUOTE, REST
from core.workflows.steps import Run, StepKind, Takes

SHORT_REST, LONGEST_REST = 2, 6  # words; with more after it, "3 days' notice …" is a text and not section 3
_NUMBER = re.compile(r"§?\d\S*")
_NUMBERED = re.compile(r"\d|\b[IVXLC]+\b")


async def _read(run: Run, template: str) -> str:
    return await _cited(run, run.fill(template))


async def _take(run: Run, template: str) -> str:
    words, quote = run.fill(template), run.values[QUOTE]
    if not words:
        raise Refusal("step-take-nothing")
    if words != quote and await _is_citation(run, words):
        return await _cited(run, words)
    run.values[REST] = words if quote and words != quote else ""
    return quote or words


async def _cited(run: Run, words: str) -> str:
    opened, (first, rest) = await open_document(run.turn), split_word(words)
    document = opened.document
    if not words or first.lower() in ALL:
        source = document.source
        run.sources.append(opened.card.title)
    else:
        section, rest = cited_section(document, words)
        source = section.source if section.content.strip() or section.title else ""
        run.sources.append(name_of(section))
    run.values[REST] = rest
    if not (text := await asyncio.to_thread(readable, source, document.markup)):
        raise Refusal("section-empty")
    return text


async def _is_citation(run: Run, words: str) -> bool:
    first, rest = split_word(words)
    if (first in ALL or _NUMBER.fullmatch(first)) and len(rest.split()) <= SHORT_REST:
        return True  # even of a section that does not exist: that is to be said, not translated
    try:
        document = (await open_document(run.turn)).document
    except Refusal:
        return False
    found, rest = split_citation(document, words)
    is_numbered = bool(_NUMBERED.search(words.removesuffix(rest)))
    return bool(found) and len(rest.split()) <= (LONGEST_REST if is_numbered else 0)


STEPS = (
    StepKind(("read", "прочитать"), _read, Phrase("step-read"), Takes.LINE, "", (REST,), answers=False),
    StepKind(("take", "взять"), _take, Phrase("step-take"), Takes.LINE, "{input}", (REST,), answers=False),
)
