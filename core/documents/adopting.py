"""Puts the other side's words into our source, so that only what they changed differs."""

import re
from dataclasses import dataclass, replace

from core.documents.aligning import aligned
from core.documents.changes import clauses, parts, units
from core.documents.evident import evident, own_words, unseen
from core.documents.parsing import parse
from core.documents.passages import Passage
from core.documents.restructuring.surgery import under_label_of
from core.documents.splicing import differences, spliced
from core.documents.tree import Document, Kind, Markup, Section

LONGEST_SPLICE = 20_000  # characters; a longer section is taken from them whole


@dataclass(frozen=True)
class Adopted:
    mixed: Document  # their words, in our bytes wherever the words are the same; for comparing
    theirs: Document  # as it was read, with our ids

    def document(self) -> Document:
        """For keeping. A new "4.3" may not fit into our nested list; then their layout stands."""
        reread = parse(self.mixed.source, self.mixed.markup)
        return self.mixed if _skeleton(reread) == _skeleton(self.mixed) else self.theirs


def adopted(ours: Document, theirs: Document, as_sent: Document | None = None) -> Adopted:
    """`as_sent` is our export, read back. Against that, what the conversion itself altered cancels out."""
    sent = aligned(ours, as_sent) if as_sent else ours
    theirs = aligned(sent, theirs, taken=[section.id for section in ours.walk()])
    mixer = _Mixer(ours, sent, theirs)
    never_sent = [
        unit
        for unit in ours.sections
        if unit.id not in units(sent) and unit.kind in (Kind.PREAMBLE, Kind.CLOSING)
    ]
    sections = (
        *(unit for unit in never_sent if unit.kind is Kind.PREAMBLE),
        *filter(None, map(mixer.unit, theirs.sections)),
        *(unit for unit in never_sent if unit.kind is Kind.CLOSING),
    )
    return Adopted(replace(ours, sections=sections), theirs)


class _Mixer:
    def __init__(self, ours: Document, sent: Document, theirs: Document) -> None:
        self._markup, self._sent_markup, self._their_markup = ours.markup, sent.markup, theirs.markup
        self._ours, self._sent = ({part.id: part for part in one.walk()} for one in (ours, sent))

    def unit(self, unit: Section) -> Section | None:
        inner = tuple(
            filter(None, (self.unit(child) for child in unit.children if child.kind is not Kind.CLAUSE))
        )
        own, sent = self._ours.get(unit.id), self._sent.get(unit.id)
        if sent and _ids(sent) == _ids(unit) and all(map(self._untouched, parts(unit))):
            if own:
                return replace(own, children=(*clauses(own), *inner))
            if not inner:
                return None  # the export added it, such as a title
        # Where the conversion cut the unit into other clauses than ours, they cannot be paired.
        mixed = self._part(unit, pair=bool(own and sent and _ids(own) == _ids(sent)))
        return replace(mixed, children=(*mixed.children, *inner))

    def _part(self, part: Section, *, pair: bool) -> Section:
        own = self._ours.get(part.id) if pair else None
        kept = (
            own
            if own and self._untouched(part)
            else (own and self._spliced(own, part)) or self._carried(part)
        )
        return replace(kept, children=tuple(self._part(clause, pair=pair) for clause in clauses(part)))

    def _untouched(self, part: Section) -> bool:
        sent = self._sent.get(part.id)
        return sent is not None and self._same(sent, self._sent_markup, part)

    def _same(self, section: Section, markup: Markup, theirs: Section) -> bool:
        return (
            section.number == theirs.number
            and own_words(section, markup).split() == own_words(theirs, self._their_markup).split()
            and unseen(theirs.head + theirs.body, self._their_markup)
            <= unseen(section.head + section.body, markup)
        )

    def _spliced(self, own: Section, theirs: Section) -> Section | None:
        """Ours with only their number and changed words written in, if that gives their wording."""
        if own.number != theirs.number:
            own = under_label_of(theirs, own)
        passage, other = Passage(own, self._markup), Passage(theirs, self._their_markup)
        old, new = passage.text[passage.start :].rstrip(), other.text[other.start :].rstrip()
        if not old or max(len(old), len(new)) > LONGEST_SPLICE:
            return None
        edits = differences(passage, (passage.start, passage.start + len(old)), _spaced(old), _spaced(new))
        worded = [edit for edit in edits if edit.words.split() != passage.text[edit.start : edit.end].split()]
        [result] = spliced(Document("", self._markup, (own,)), {passage: worded}).sections
        return replace(result, title=theirs.title) if self._same(result, self._markup, theirs) else None

    def _carried(self, part: Section) -> Section:
        """Markdown's marks would be literal in a text file."""
        if self._markup is Markup.MARKDOWN or self._their_markup is Markup.TEXT:
            return part
        head, body = (
            evident(text, Markup.MARKDOWN) + text[len(text.rstrip()) :] for text in (part.head, part.body)
        )
        return replace(part, head=head, body=body)


def _spaced(text: str) -> str:
    """Token for token the same, with hard wraps, indents and bullets made alike."""
    text = re.sub(r"(?m)^([ \t]*)[*+•](?= )", r"\1-", text)
    return re.sub(r"\s+", lambda space: "\n\n" if space[0].count("\n") > 1 else " ", text)


def _ids(unit: Section) -> list[int]:
    return [part.id for part in parts(unit)]


def _skeleton(document: Document) -> list[tuple[Kind, str]]:
    return [(section.kind, section.number) for section in document.walk() if section.number]
