"""A document's units, cut into the passages that are searched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.documents.readable import readable
from core.documents.repeals import is_repealed
from core.documents.tree import Document, Kind, Markup, Section
from core.search.ranking import Entry, Index

LONGEST = 450  # characters; with its headings a passage fits the 128 tokens of the smallest models
_LONGEST_HEADING = 150
_DIVISIONS = (Kind.PART, Kind.CHAPTER)
_OPERATIVE = (Kind.ARTICLE, Kind.ANNEX)
_ASIDE = 1.0  # what recitals, contents and signatures lose from their score
# Where to cut, from the best place to the worst. A word of three letters and a stop may be "ст." or "No."
_BREAKS = tuple(map(re.compile, (r"\n", r"(?<=[^\s(]{4}[.!?])\s(?=[^a-zа-я\d])", r"[;:]\s", r",\s", r"\s")))
_AMENDMENT_NOTE = re.compile(
    r"\((?=[^()]{0,80}?(?:\bв ред(?:\.|акции)|\bвведен|\bдополн(?:ен|ение)|\bутратил|\bas amended by))"
    r"[^()]{0,600}+\)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Excerpt:
    clause: Section
    words: str  # as a reader sees them
    entry: Entry


class Clauses:
    """One wording of a document. It takes over the work done on the units that an earlier one also had."""

    def __init__(self, document: Document, earlier: "Clauses | None" = None) -> None:
        self.document = document
        done = earlier._cut if earlier and earlier.document.markup is document.markup else {}
        self._cut: dict[Section, list[Excerpt]] = {}
        self.units: list[tuple[Section, list[Excerpt]]] = []
        for unit in units_of(document.sections):
            known = done.get(unit)
            excerpts = self._cut[unit] = excerpts_of(unit, document.markup) if known is None else known
            if excerpts and not (unit.kind is Kind.PREAMBLE and excerpts[-1].words == document.title):
                self.units.append((unit, excerpts))
        self.handicaps = [0 if unit.kind in _OPERATIVE else _ASIDE for unit, _ in self.units]
        groups = [[excerpt.entry for excerpt in excerpts] for _, excerpts in self.units]
        self.index = Index(groups) if groups else None


def operative(document: Document) -> Document:
    """Only its articles and annexes, if it has any."""
    units = tuple(unit for unit in units_of(document.sections) if unit.kind in _OPERATIVE)
    return replace(document, sections=units or document.sections)


def units_of(sections: Sequence[Section]) -> Iterator[Section]:
    """Articles, annexes and other matter. A chapter's own words are a unit; its articles are others."""
    for section in sections:
        if section.kind not in _DIVISIONS:
            yield section
            continue
        if section.body.strip():
            yield section
        yield from units_of(section.children)


def excerpts_of(unit: Section, markup: Markup) -> list[Excerpt]:
    return list(_excerpts(unit, markup, ()))


def _excerpts(section: Section, markup: Markup, above: tuple[str, ...]) -> Iterator[Excerpt]:
    if is_repealed(section):
        return
    titles = (*above, section.title) if section.title else above
    text = readable(section.body, markup)
    if section.kind is Kind.CLAUSE and not section.children and not _AMENDMENT_NOTE.sub("", text).strip():
        text, titles = section.title, above  # a clause of a few words reads like a title
    # Notes are blanked in place, so that a cut falls at the same place in both texts.
    operative = _AMENDMENT_NOTE.sub(lambda note: "\0" * len(note[0]), text)
    headings = ". ".join(title[:_LONGEST_HEADING] for title in titles)
    for start, end in _cut(operative, 0, len(text), 0):
        words = " ".join(operative[start:end].replace("\0", "").split())
        if any(map(str.isalnum, words)):
            yield Excerpt(section, text[start:end].strip(), Entry.of(headings, words))
    for child in section.children:
        if section.kind not in _DIVISIONS:
            yield from _excerpts(child, markup, titles)


def _cut(text: str, start: int, end: int, level: int) -> Iterator[tuple[int, int]]:
    def fits(first: int, last: int) -> bool:
        return last - first - text.count("\0", first, last) <= LONGEST

    if fits(start, end):
        yield start, end
    elif level == len(_BREAKS):
        yield from ((first, min(first + LONGEST, end)) for first in range(start, end, LONGEST))
    else:
        reached = start
        for stop in (*(found.end() for found in _BREAKS[level].finditer(text, start, end)), end):
            if not fits(start, stop) and reached > start:
                yield from _cut(text, start, reached, level + 1)
                start = reached
            reached = stop
        yield from _cut(text, start, end, level + 1)
