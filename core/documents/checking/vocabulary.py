"""Banned words, and terms that are defined twice or never used."""

from collections.abc import Iterator, Sequence

from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.terms.definitions import Definition, Style
from core.documents.terms.glossary import Glossary
from core.documents.terms.names import WORD, Finder, name_of
from core.documents.terms.passages import Passage
from core.documents.tree import Document, Kind
from core.texts import Phrase


def banned_words(passages: Sequence[Passage], words: Sequence[str]) -> Iterator[Finding]:
    """One finding for each banned word in each section."""
    finder = Finder({name_of(word, verbs=True) for word in words if WORD.search(word)})
    for passage in passages:
        seen = set()
        for use in finder.occurrences(passage):
            if use.name not in seen:
                seen.add(use.name)
                message = Phrase("check-banned-word", words=quoted(passage.text, use.start, use.end))
                yield Finding("banned-word", Severity.ERROR, passage.section.id, message)


def unused_terms(glossary: Glossary) -> Iterator[Finding]:
    used = {mention.name.key for _, mention in glossary.outside_definitions() if glossary.is_term(mention)}
    # Of "we", "us" or "our", one in use is enough.
    in_use = {_sentence(one) for one in glossary.definitions if glossary.names[one.name].key in used}
    for definition in glossary.definitions:
        key = glossary.names[definition.name].key
        if key in used or definition.style is Style.MENTIONED or _sentence(definition) in in_use:
            continue
        used.add(key)
        message = Phrase("check-unused-term", name=definition.name)
        yield Finding("unused-term", Severity.WARNING, definition.passage.section.id, message)


def _sentence(definition: Definition) -> tuple[int, int]:
    return definition.passage.section.id, definition.group


def twice_defined(document: Document, glossary: Glossary) -> Iterator[Finding]:
    """An annex may have terms of its own, and so may a section that says "in this section"."""
    annexes = {
        inner.id: outer.id
        for outer in document.sections
        if outer.kind is Kind.ANNEX
        for inner in outer.walk()
    }
    firsts: dict[tuple[str, int | None], Definition] = {}
    for definition in glossary.definitions:
        if definition.style is Style.MENTIONED or definition.is_local:
            continue
        section = definition.passage.section.id
        first = firsts.setdefault((definition.name, annexes.get(section)), definition)
        if _sentence(first) != _sentence(definition):
            message = Phrase(
                "check-twice-defined", name=definition.name, first=quoted(first.meaning, limit=80)
            )
            yield Finding("twice-defined-term", Severity.WARNING, section, message)
