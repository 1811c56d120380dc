"""A document's definitions, and where each term is used."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.documents.passages import Passage
from core.documents.terms.definitions import Definition, Style, definitions, opens_glossary
from core.documents.terms.names import Name, Occurrence, name_of, occurrences
from core.documents.terms.titles import act_titles
from core.documents.tree import Document, Kind, Section

_TITLE_REACH = 150  # characters


@dataclass(frozen=True)
class Term:
    name: str
    section: int


class Glossary:
    def __init__(self, document: Document) -> None:
        self.passages: list[Passage] = []
        self.definitions: list[Definition] = []
        for section in document.sections:
            self._read(document, section, in_glossary=False)
        self.names = {definition.name: name_of(definition.name) for definition in self.definitions}
        self._defining: dict[Passage, set[int]] = {}
        for definition in self.definitions:
            self._defining.setdefault(definition.passage, set()).update(range(*definition.span))

    def _read(self, document: Document, section: Section, in_glossary: bool) -> None:
        passage = Passage(section, document.markup)
        self.passages.append(passage)
        in_glossary = in_glossary or opens_glossary(passage)
        self.definitions += definitions(passage, in_glossary)
        for child in section.children:
            self._read(document, child, in_glossary and child.kind is Kind.CLAUSE)

    @cached_property
    def capitalised(self) -> set[Name]:
        """The terms that their capitals tell from ordinary words. "Child means…" only starts a line."""
        names = {name for name in self.names.values() if not name.text.islower()}
        found = {self.names[one.name] for one in self.definitions if _capital_is_meant(one)}
        return {name for name in names if name in found or self._is_used_capitalised(name)}

    def _is_used_capitalised(self, name: Name) -> bool:
        return any(
            use.words[0][0].isupper()
            and use.start >= passage.body_start
            and not passage.opens_sentence(use.start)
            for passage in self.passages
            for use in occurrences(name, passage)
        )

    def mentions(self, passage: Passage) -> list[Occurrence]:
        """Every term in the passage, in order; at one place, the longest first."""
        found = (mention for name in self.names.values() for mention in self._mentions(name, passage))
        return sorted(found, key=lambda mention: (mention.start, -mention.end))

    def is_used(self, name: Name) -> bool:
        holders = (passage for passage in self.passages if name.stem in passage.folded)
        return any(self.is_use(passage, one) for passage in holders for one in self._mentions(name, passage))

    def is_use(self, passage: Passage, mention: Occurrence) -> bool:
        """Whether the mention is neither the name being defined nor part of another act's title."""
        if mention.start in self._defining.get(passage, ()):
            return False
        if mention.words[0].islower() and mention.words[0].isascii():
            return True
        floor = max(0, mention.start - _TITLE_REACH)
        own = mention.start - floor, mention.end - floor
        titles = act_titles(passage.text[floor : mention.end + _TITLE_REACH])
        return not any(title != own and title[0] <= own[0] and own[1] <= title[1] for title in titles)

    def _mentions(self, name: Name, passage: Passage) -> Iterable[Occurrence]:
        if name.stem not in passage.folded:
            return ()
        found = occurrences(name, passage)
        return (
            (one for one in found if name.has_capitals_of(one.words)) if name in self.capitalised else found
        )


def _capital_is_meant(definition: Definition) -> bool:
    passage, start = definition.passage, definition.span[0]
    if definition.style is Style.COINED or not passage.opens_sentence(start):
        return True
    first, _, rest = definition.name.partition(" ")
    is_sentence_case = first.isascii() and rest.islower()  # "Object code" means…
    return passage.text.endswith(tuple("\"“«„'‘"), 0, start) and not is_sentence_case


def defined_terms(document: Document) -> list[Term]:
    """In document order. A term that is defined twice is listed twice."""
    return [Term(one.name, one.passage.section.id) for one in Glossary(document).definitions]


def term_uses(document: Document) -> dict[str, list[int]]:
    """The ids of the sections whose own text uses each term, other than as part of a longer term."""
    glossary = Glossary(document)
    uses: dict[str, dict[int, None]] = {name: {} for name in glossary.names}
    for passage in glossary.passages:
        outer = (0, 0)
        for mention in glossary.mentions(passage):
            if mention.end > outer[1] or (mention.start, mention.end) == outer:
                outer = mention.start, mention.end
                if glossary.is_use(passage, mention):
                    uses[mention.name.text][passage.section.id] = None
    return {name: list(sections) for name, sections in uses.items()}
