"""The steps that read the open document, with the rights of the chat that runs the command."""

import asyncio
import re
from dataclasses import replace

from core.commands.table import split_word
from core.documents.keeper import ALL
from core.documents.numbers import citation, split_citation
from core.documents.pointing import quoted_section
from core.documents.readable import readable
from core.documents.shelf import cited_section, open_document
from core.documents.tree import Document, Section
from core.documents.views import name_of
from core.texts import Phrase, Refusal
from core.workflows.placeholders import QUOTE, REST
from core.workflows.steps import Run, StepKind, Takes

SHORT_REST, LONGEST_REST = 2, 6  # words; with more after it, "3 days' notice …" is a text and not section 3
_NUMBER = re.compile(r"§?\d\S*")
_AND = re.compile(r"(?:[,&]|(?:and|и)\b)\s*", re.IGNORECASE)
_LISTED = re.compile(r"\A(?:\d\S*,\s+)+")
_NUMBERED = re.compile(r"\d|\b[IVXLC]+\b")


async def _read(run: Run, template: str) -> str:
    words = run.fill(template)
    if words and words == run.values[QUOTE]:  # it points at a section, or else at nothing
        document = (await open_document(run.turn)).document
        section = await asyncio.to_thread(quoted_section, document, replace(run.turn.event, quote=words))
        words = citation(document, section) if section else ""
    return await _cited(run, words)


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
        sections, rest = await asyncio.to_thread(_sections, document, words)
        source = "\n\n".join(one.source for one in sections if one.content.strip() or one.title)
        run.sources += map(name_of, sections)
    run.values[REST] = rest
    if not (text := await asyncio.to_thread(readable, source, document.markup)):
        raise Refusal("section-empty")
    return text


def _sections(document: Document, words: str) -> tuple[list[Section], str]:
    """All those of "2, 3 and 5", and the words after them."""
    section, rest = cited_section(document, words)
    sections = {section.id: section}
    while True:
        joined = _AND.match(rest)
        more = rest[joined.end() :] if joined else rest
        is_listed = joined or words.removesuffix(rest).rstrip().endswith(",")
        if not (is_listed and (_NUMBER.fullmatch(more) or _cites_number(document, more))):
            return list(sections.values()), rest
        section, rest = cited_section(document, more)
        if section.id in sections:  # so the document's size bounds the work
            return list(sections.values()), rest
        sections[section.id] = section


def _cites_number(document: Document, words: str) -> bool:
    found, rest = split_citation(document, words)
    return bool(found and _NUMBERED.search(words.removesuffix(rest)))


async def _is_citation(run: Run, words: str) -> bool:
    first, rest = split_word(words)
    # With a capital and more words, it is "All rights reserved".
    if (first in ALL or words.lower() in ALL or _NUMBER.fullmatch(first)) and len(rest.split()) <= SHORT_REST:
        return True  # even of a section that does not exist: that is to be said, not translated
    try:
        document = (await open_document(run.turn)).document
    except Refusal:
        return False
    found, rest = split_citation(document, words)
    if not _cites_number(document, words):
        return bool(found) and not rest
    if len(_LISTED.sub("", rest).split()) > LONGEST_REST:
        run.notes.append(Phrase("step-taken-as-text", name=name_of(found[0])))
        return False
    return True


STEPS = (
    StepKind(("read", "прочитать"), _read, Phrase("step-read"), Takes.LINE, "", (REST,), answers=False),
    StepKind(("take", "взять"), _take, Phrase("step-take"), Takes.LINE, "{input}", (REST,), answers=False),
)
