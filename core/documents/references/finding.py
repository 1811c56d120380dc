"""Puts the rules together: from a document to its internal references."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, product

from core.documents.parsing.markers import read_marker
from core.documents.parsing.titles import dangles, is_caption
from core.documents.passages import Passage, passages_of
from core.documents.prose import Span
from core.documents.references.grammar import Citation, Group, Item, Reader
from core.documents.references.index import Index, Place, Step
from core.documents.references.ownership import (
    Asides,
    Owner,
    Qualifier,
    is_named_before,
    qualifier,
)
from core.documents.references.reference import Number, Reference
from core.documents.references.words import Rank, Word
from core.documents.tree import Document

_End = tuple[list[Step], Place]

_MOST_PER_CITATION = 400
_LINE_REACH = 300
_OPENS_LINE = re.compile(r"(?:\A|\n)[\s#>|•+-]*+\Z")
_CAPTION = re.compile(r"[A-ZА-ЯЁ][^0-9\"“«]*+")


def references(document: Document) -> list[Reference]:
    """In the order of the text: one for each member of a list, and one for a whole range."""
    return [one for one in references_in(passages_of(document), Index(document)) if not one.stray]


def references_in(passages: Iterable[Passage], index: Index) -> list[Reference]:
    """With the stray ones, which only a check has a use for."""
    finders = [_Finder(passage, index) for passage in passages]
    foreign = {_unit(citation) for finder in finders for citation in finder.foreign}
    return [
        reference for finder in finders for reference in sorted(finder.references(foreign), key=_position)
    ]


def article_references(document: Document) -> dict[int, list[str]]:
    """For each article's id, the numbers of the other articles that it cites: in order, once each."""
    homes = {inner.id: article for article in document.articles for inner in article.walk()}
    cited: dict[int, dict[str, None]] = {article.id: {} for article in document.articles}
    for reference in references(document):
        if home := homes.get(reference.section):
            others = (homes[target] for target in reference.targets if homes.get(target, home) is not home)
            cited[home.id] |= dict.fromkeys(other.number for other in others)
    return {article: list(numbers) for article, numbers in cited.items()}


class _Finder:
    def __init__(self, passage: Passage, index: Index) -> None:
        self.passage = passage
        self.section = passage.section
        self.text = passage.text
        self.index = index
        self.own: list[tuple[Citation, Qualifier]] = []
        self.foreign: list[Citation] = []
        self._read()

    def references(self, foreign: set[tuple[Word, str]]) -> Iterator[Reference]:
        """A bare number that leads nowhere is only stray if it is given elsewhere as another act's."""
        for citation, said in self.own:
            for reference in self._resolved(citation, said):
                is_bare = not reference.targets and said == Qualifier(Owner.UNSTATED, citation.end)
                if is_bare and (_unit(citation) in foreign or self._may_be_in_model_clauses(citation)):
                    yield replace(reference, stray=True)
                else:
                    yield reference

    def _read(self) -> None:
        found = Reader(self.passage, self.index.labels).enumerations(0, len(self.text))
        enumerations = [cited for cited in found if not self._is_heading(cited[0])]
        if not enumerations:
            return
        amending = self.index.amends(self.section)
        asides = Asides(self.text, amending)
        for enumeration in enumerations:
            if enumeration[0].start in asides:
                continue
            leans_out = amending or is_named_before(self.text, enumeration[0].start)
            for citation, said in self._qualified(enumeration):
                if said.owner is Owner.OTHER or (
                    said.owner is Owner.UNSTATED and (leans_out or self._is_model_clause(citation, said))
                ):
                    self.foreign.append(citation)
                else:
                    self.own.append((citation, said))

    def _may_be_in_model_clauses(self, citation: Citation) -> bool:
        word, label = _unit(citation)
        return word.name in ("clause", "annex") and "." not in label and self.index.adopts_model_clauses

    def _is_model_clause(self, citation: Citation, said: Qualifier) -> bool:
        return (
            self.text.startswith("Clause", citation.groups[0].start)
            and said.end == citation.end
            and self._may_be_in_model_clauses(citation)
            and self.index.is_about_model_clauses(self.section)
        )

    def _is_heading(self, citation: Citation) -> bool:
        """The section's own label, an entry in the contents, or a heading that opens no section."""
        start = citation.start
        opening = _OPENS_LINE.search(self.text, max(start - 80, 0), start)
        if not opening:
            return False
        if self.section.head and not self.text[: opening.start()].strip():
            return True
        line = self.text[start : start + _LINE_REACH].partition("\n")[0]
        marker = read_marker(line)
        if not marker or not marker.word or line[marker.rest :][:1] in ("(", "«"):
            return False
        above = self.text[max(opening.start() - _LINE_REACH, 0) : opening.start()].rpartition("\n")[2].strip()
        if opening[0].count("\n") > 1 or not above or above[-1] in ".:;":
            return True
        # After a full line of a wrapped sentence, "Section 5. The next sentence" only looks like one.
        is_entry = read_marker(above) and is_caption(line[marker.rest :].rstrip(". "))
        return not dangles(above) and (len(above) < 40 or bool(is_entry))

    def _qualified(self, enumeration: list[Citation]) -> list[tuple[Citation, Qualifier]]:
        """A qualifier, and a unit such as "статьи 6", reach back over the citations that have none."""
        found: list[tuple[Citation, Qualifier]] = []
        for citation in reversed(enumeration):
            said = qualifier(self.text, citation, self.index.names)
            if found and said == Qualifier(Owner.UNSTATED, citation.end):
                following, theirs = found[-1]
                word = citation.groups[0].word
                shares = not self.text[citation.start].isascii() or word == following.groups[-1].word
                outer = tuple(
                    group for group in following.groups[:-1] if shares and group.word.rank < word.rank
                )
                if word.rank >= Rank.PARAGRAPH and outer:
                    citation, said = replace(citation, groups=outer + citation.groups), theirs
                elif (word.rank < Rank.PARAGRAPH) == (following.groups[0].word.rank < Rank.PARAGRAPH):
                    said = theirs
                said = said._replace(end=citation.end)
            found.append((citation, said))
        return found[::-1]

    def _resolved(self, citation: Citation, said: Qualifier) -> Iterator[Reference]:
        groups = [group for group in citation.groups if group.word.rank is not Rank.UNNUMBERED]
        if len(groups) > 1 and groups[0].word.name == "part" and groups[0].items[0].first[0].spelled:
            del groups[0]  # a code's volume
        if not groups:
            return
        wording = " ".join(self.text[citation.start : max(said.end, citation.end)].split())
        for above, item in islice(product(_paths(groups[:-1]), groups[-1].items), _MOST_PER_CITATION):
            if not (ends := self._ends(above, groups[-1].word, item, said)):
                continue
            reference = self._reference(wording, item, ends)
            if ends[0][1].relative and len(groups[0].items) == 1 and groups[0].end == citation.end:
                reference = replace(reference, context_span=self._context(citation, said))
            yield reference

    def _ends(self, above: list[Step], word: Word, item: Item, said: Qualifier) -> list[_End]:
        """Where an item leads: two places for a range, and none for a blank."""
        ends: list[_End] = []
        holder = self.section
        for path in filter(None, (item.first, item.last)):
            steps = [*above, *(Step(word, label) for label in path)]
            is_blank = any("_" in step.label.text for step in steps)
            if not is_blank and (place := self.index.resolve(steps, holder, said)):
                ends.append((steps, place))
                if place.relative and place.sections[0]:
                    # Both ends of "(a) to (c)" are in one list, wherever else a (c) may be.
                    holder = self.index.parents[place.sections[0].id]
        return ends

    def _reference(self, wording: str, item: Item, ends: list[_End]) -> Reference:
        first, last = ends[0][1].deepest, ends[-1][1].deepest
        members = self.index.between(first, last) if first and last else list(filter(None, (first, last)))
        caption = " ".join(self.text[slice(*item.aside)].split()) if item.aside else ""
        if not _CAPTION.fullmatch(caption) and not (first and caption.strip('"“”') == first.title != ""):
            caption = ""
        return Reference(
            section=self.section.id,
            text=wording,
            cited="–".join(_cited(steps, place) for steps, place in ends),
            targets=tuple(member.id for member in members),
            exact=all(place.exact for _, place in ends),
            caption=caption.strip('"“”'),
            numbers=self._numbers(*ends[0]),
            range_end=self._numbers(*ends[1]) if len(ends) > 1 else (),
            caption_span=self.passage.span(*item.aside) if caption and item.aside else None,
            stray=any(place.stray for _, place in ends),
        )

    def _numbers(self, steps: list[Step], place: Place) -> tuple[Number, ...]:
        return tuple(
            Number(*self.passage.span(label.start, label.end), label.text, section.id if section else None)
            for (_, label), section in zip(steps, place.sections, strict=True)
        )

    def _context(self, citation: Citation, said: Qualifier) -> Span:
        start = self.passage.span(citation.start, citation.end)[1]
        return start, self.passage.span(citation.start, max(said.end, citation.end))[1]


def _paths(groups: list[Group]) -> Iterator[list[Step]]:
    """Every way down through the groups, as each may list several units."""
    choices = [
        [
            [Step(group.word, label) for label in path]
            for item in group.items
            for path in filter(None, (item.first, item.last))
        ]
        for group in groups
    ]
    return (list(chain(*paths)) for paths in islice(product(*choices), _MOST_PER_CITATION))


def _unit(citation: Citation) -> tuple[Word, str]:
    group = citation.groups[0]
    return group.word, group.items[0].first[0].text


def _position(reference: Reference) -> int:
    return reference.numbers[-1].start


def _cited(steps: list[Step], place: Place) -> str:
    missing = [step.label.text for step, section in zip(steps, place.sections, strict=True) if not section]
    if place.deepest is None or (not place.relative and not place.sections[0]):
        return missing[0] + "".join(f"({label})" for label in missing[1:])
    return place.deepest.number + "".join(f"({label})" for label in missing)
