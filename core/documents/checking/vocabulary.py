"""Banned words, and terms that are defined twice or never used."""

import re
from collections.abc import Iterator, Sequence

from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.passages import Passage
from core.documents.terms.definitions import Definition, Style
from core.documents.terms.glossary import Glossary
from core.documents.terms.names import WORD, name_of, occurrences
from core.documents.tree import Document, Kind
from core.texts import Phrase

_LOCAL = re.compile(
    r"\b(?:purposes?\s+of|used\s+in|^\W*in)\s+this\s+(?:section|article|clause|paragraph|chapter|part)"
    r"|\b(?:целей|целях|далее\s+в|^\W*в)\s+настоящ\w+\s+(?:стать|пункт|глав|раздел)",
)
_QUALIFIED = ("For ", "In the case of ", "With respect to ", "In relation to ")
_LEAD_IN = 200  # characters


def banned_words(passages: Sequence[Passage], words: Sequence[str]) -> Iterator[Finding]:
    """One finding for each banned word in each section."""
    names = dict.fromkeys(name_of(word, verbs=True) for word in words if WORD.search(word))
    for passage in passages:
        for name in names:
            if use := next(occurrences(name, passage), None):
                message = Phrase("check-banned-word", words=quoted(passage.text, use.start, use.end))
                yield Finding("banned-word", Severity.ERROR, passage.section.id, message)


def unused_terms(glossary: Glossary) -> Iterator[Finding]:
    settled = {name.key for name in glossary.names.values() if glossary.is_used(name)}
    # Of "we", "us" or "our", one in use is enough.
    in_use = {_sentence(one) for one in glossary.definitions if glossary.names[one.name].key in settled}
    for definition in glossary.definitions:
        key = glossary.names[definition.name].key
        if key in settled or definition.style is Style.MENTIONED or _sentence(definition) in in_use:
            continue
        settled.add(key)
        message = Phrase("check-unused-term", name=definition.name)
        yield Finding("unused-term", Severity.WARNING, definition.passage.section.id, message)


def _sentence(definition: Definition) -> tuple[int, int]:
    return definition.passage.section.id, definition.group


def _is_local(words: str) -> bool:
    words = words.lower()
    return ("this" in words or "настоящ" in words) and bool(_LOCAL.search(words))


def twice_defined(document: Document, glossary: Glossary) -> Iterator[Finding]:
    """An annex may have terms of its own, and so may a section that says "in this section"."""
    scopes: dict[int, int] = {}
    for section in document.walk():
        if section.kind in (Kind.ANNEX, Kind.CLOSING) or _is_local(section.body[:_LEAD_IN]):
            scopes |= {inner.id: section.id for inner in section.walk()}
    firsts: dict[tuple[str, int | None], Definition] = {}
    for definition in glossary.definitions:
        if definition.style is Style.MENTIONED or _is_local(definition.meaning):
            continue
        place = definition.passage.section.id
        first = firsts.setdefault((definition.name, scopes.get(place)), definition)
        if first.passage is definition.passage and definition.meaning.startswith(_QUALIFIED):
            continue  # a special case of the same definition
        if _sentence(first) != _sentence(definition):
            message = Phrase(
                "check-twice-defined", name=definition.name, first=quoted(first.meaning, limit=80)
            )
            yield Finding("twice-defined-term", Severity.WARNING, place, message)
