"""A document as a value: a tree of sections whose sources, in order, are the whole text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from core.texts import Refusal


class Kind(StrEnum):
    PREAMBLE = "preamble"  # all before the first numbered section: title page, contents, recitals
    PART = "part"  # any division above a chapter
    CHAPTER = "chapter"  # the divisions directly around articles
    ARTICLE = "article"  # the unit people cite: an article, a §, a contract's top-level section
    CLAUSE = "clause"  # a numbered division of an article, at any depth
    ANNEX = "annex"
    CLOSING = "closing"  # unnumbered matter after an article: signatures, notes, trailing recitals


class Markup(StrEnum):
    MARKDOWN = "markdown"
    TEXT = "text"


@dataclass(frozen=True)
class Section:
    """`head`, `body` and the children's sources are exact slices of the text; nothing is normalised."""

    id: int  # stable through edits, moves and renumbering; unique within the document
    kind: Kind
    number: str  # a label as cited, without its word: "312.4", "IV", "4.2", "312.4(d)(1)"; may be empty
    title: str  # without markup, amendment notes or a closing full stop; may be empty
    head: str  # the label and title, with their markup and the white space after them
    body: str  # from the head to the first child or the next section
    children: tuple["Section", ...] = ()

    @property
    def content(self) -> str:
        """Everything below the head."""
        return self.body + "".join(child.source for child in self.children)

    @property
    def source(self) -> str:
        return self.head + self.content

    def walk(self) -> Iterator["Section"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Document:
    title: str
    markup: Markup
    sections: tuple[Section, ...]
    in_force: bool = False  # enacted, adopted or signed: its numbers never change

    @property
    def source(self) -> str:
        return "".join(section.source for section in self.sections)

    def walk(self) -> Iterator[Section]:
        for section in self.sections:
            yield from section.walk()

    @property
    def articles(self) -> list[Section]:
        """The article-level units in order. Annexes number their own divisions, which are clauses."""
        return [section for section in self.walk() if section.kind is Kind.ARTICLE]

    def get(self, section_id: int) -> Section | None:
        return next((section for section in self.walk() if section.id == section_id), None)

    def present(self, section_id: int) -> Section:
        """`get`, for a request that cannot go on without the section."""
        if (section := self.get(section_id)) is None:
            raise Refusal("section-gone")
        return section

    def parents(self) -> dict[int, Section]:
        """By the child's id."""
        return {child.id: section for section in self.walk() for child in section.children}

    def starts(self) -> Iterator[tuple[int, Section]]:
        """Each section with its offset in the source."""
        offset = 0
        for section in self.walk():
            yield offset, section
            offset += len(section.head) + len(section.body)

    def replacing(self, new: Section) -> "Document":
        """The document with `new` in place of the section that has its id."""

        def swap(section: Section) -> Section:
            if section.id == new.id:
                return new
            return (
                replace(section, children=tuple(map(swap, section.children))) if section.children else section
            )

        return replace(self, sections=tuple(map(swap, self.sections)))
