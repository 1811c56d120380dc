"""A document's definitions, and where each term is used."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from core.documents.terms.definitions import Definition, Style, definitions, opens_glossary
from core.documents.terms.names import Finder, Name, Occurrence, name_of
from core.documents.terms.passages import Passage
from core.documents.tree import Document, Kind, Section


@dataclass(frozen=True)
class Term:
    name: str
    section: int
    definition: str  # the sentence that defines it


class Glossary:
    def __init__(self, document: Document) -> None:
        self.passages: list[Passage] = []
        self.definitions: list[Definition] = []
        for section in document.sections:
            self._read(document, section, in_glossary=False)
        self.names = {definition.name: name_of(definition.name) for definition in self.definitions}

    def _read(self, document: Document, section: Section, in_glossary: bool) -> None:
        passage = Passage(section, document.markup)
        self.passages.append(passage)
        in_glossary = in_glossary or opens_glossary(passage)
        self.definitions += definitions(passage, in_glossary)
        for child in section.children:
            self._read(document, child, in_glossary and child.kind is Kind.CLAUSE)

    @cached_property
    def mentions(self) -> dict[Passage, list[Occurrence]]:
        """Every term in any capitalisation, its definitions included."""
        finder = Finder(self.names.values())
        return {passage: list(finder.occurrences(passage)) for passage in self.passages}

    @cached_property
    def capitalised(self) -> set[Name]:
        """The terms that their capitals tell from ordinary words. "Child means…" only starts a line."""
        found = {
            self.names[one.name]
            for one in self.definitions
            if one.passage.text[one.span[0] - 1 : one.span[0]] in tuple("\"“«„'‘")
            or one.style is Style.COINED
            or not one.passage.opens_sentence(one.span[0])
        }
        for passage, mentions in self.mentions.items():
            for one in mentions:
                if one.name not in found and one.words[0].istitle() and one.start >= passage.body_start:
                    if not passage.opens_sentence(one.start):
                        found.add(one.name)
        return {name for name in found if not name.text.islower()}

    def is_term(self, mention: Occurrence) -> bool:
        return mention.name not in self.capitalised or mention.name.has_capitals_of(mention.words)

    def outside_definitions(self) -> Iterator[tuple[Passage, Occurrence]]:
        """The mentions that are not the name being defined."""
        defined: dict[Passage, set[int]] = {}
        for definition in self.definitions:
            defined.setdefault(definition.passage, set()).update(range(*definition.span))
        for passage, mentions in self.mentions.items():
            skipped = defined.get(passage, ())
            yield from ((passage, mention) for mention in mentions if mention.start not in skipped)


def defined_terms(document: Document) -> list[Term]:
    """In document order. A term that is defined twice is listed twice."""
    return [Term(one.name, one.passage.section.id, one.meaning) for one in Glossary(document).definitions]


def term_uses(document: Document) -> dict[str, list[int]]:
    """The ids of the sections whose own text uses each term, other than as part of a longer term."""
    glossary = Glossary(document)
    uses: dict[str, dict[int, None]] = {name: {} for name in glossary.names}
    longest: dict[Passage, Occurrence] = {}
    for passage, mention in glossary.outside_definitions():
        outer = longest.get(passage)
        is_inner = outer and mention.end <= outer.end and len(mention.words) < len(outer.words)
        if glossary.is_term(mention) and not is_inner:
            longest[passage] = mention
            uses[mention.name.text][passage.section.id] = None
    return {name: list(sections) for name, sections in uses.items()}
