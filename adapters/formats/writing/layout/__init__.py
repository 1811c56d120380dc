"""Lays a document out as typed blocks, with the words of `readable` and the structure of the tree."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from adapters.formats.writing.blocks import (
    DEEPEST,
    Block,
    Layout,
    Look,
    Paragraph,
    Role,
    Run,
    Runs,
    cut,
    paragraphs,
    parted,
    plain,
    printable,
    restyled,
)
from adapters.formats.writing.layout.front import with_front
from adapters.formats.writing.layout.highlights import highlight_blanks
from adapters.formats.writing.layout.inline import read_paragraphs
from adapters.formats.writing.layout.passages import Passage, Shape, passages
from adapters.formats.writing.layout.signing import set_signatures
from adapters.formats.writing.layout.tables import read_table
from core.documents.parsing.labels import follows
from core.documents.parsing.markers import read_marker
from core.documents.parsing.titles import NOTE
from core.documents.readable import inline
from core.documents.tree import Document, Kind, Section
from core.texts import language_of

_BULLET = re.compile(r"[-*+•]\s(?=\S)")
_SPREAD = re.compile(r"\s*+(\S.{0,70}?)(?<=\S)(?:\s{5,}+|\s*\t\s*+)(\S(?:\S|\s(?!\s{4})){0,70}?)\s*+")
_PLACE_BEFORE_DATE = re.compile(
    r"(?:(?:г|гор|с|пос|пгт)\.\s?|город\s|(?=Москва|Санкт-Петербург))[А-ЯЁ_\[][^\d«\"“,]{2,50}?,?"
    r"(?=\s(?:[«\"“][\d_\s]{1,5}[»\"”]|\d{1,2}[\s.]|\[дата)[^,;]{1,35}\Z)"
)
_AFTER_TITLE = re.compile(r"[.:]?(?: ?[-–—])?(?=\s)")
_FILE_NAME = re.compile(r"[a-z\d][-\w.]*")  # stands in for a missing title, but is not fit to print
_PLAIN_NUMBER = re.compile(r"\d+\.")
_LAST_NUMBER = re.compile(r"(\w+)\)?$")


def lay_out(document: Document) -> Layout:
    setter = _Setter(document)
    blocks = [block for passage in passages(document) for block in setter.blocks(passage)]
    highlight_blanks(blocks, document)
    set_signatures(blocks)
    sample = " ".join(paragraph.words[:40] for paragraph in paragraphs(blocks[:: len(blocks) // 120 + 1]))
    language = language_of(sample or document.title)
    title = "" if _FILE_NAME.fullmatch(document.title) else printable(document.title)
    layout = Layout(title, language, blocks, setter.article_level, _indents(blocks))
    return with_front(layout, document)


class _Setter:
    """Gives each paragraph its role and level, by the place of its section in the tree."""

    def __init__(self, document: Document) -> None:
        self.markup = document.markup
        self.parents = document.parents()
        self.successors = {
            one.id: other for section in document.walk() for one, other in pairwise(section.children)
        }
        self.article_level = min(max(map(self._rank, document.articles), default=1), DEEPEST - 1)
        self.openings: dict[int, Paragraph] = {}
        self.bullets: list[int] = []  # the source's indents of the open bulleted lists

    def blocks(self, passage: Passage) -> Iterator[Block]:
        if passage.shape is Shape.TABLE:
            yield from filter(None, [read_table(passage, self.markup)])
            return
        lines = read_paragraphs(passage.source, self.markup)
        if lines and passage.shape is Shape.HEAD:
            lines = [tuple(run for line in lines for run in (Run(" "), *line))[1:]]
        if lines and passage.opens and passage.section.head.strip():
            opening, *rest = self._opening(lines.pop(0), passage)
            self.openings[passage.section.id] = opening
            self.bullets = []
            yield from (opening, *rest)
        for runs in lines:
            yield self._paragraph(runs, passage)

    def _rank(self, section: Section) -> int:
        parent = self.parents.get(section.id)
        return self._rank(parent) + 1 if parent else 1

    def _opening(self, runs: Runs, passage: Passage) -> list[Paragraph]:
        section = passage.section
        label, runs = _labelled(runs, section)
        above = self._opening_above(section)
        opening = Paragraph(Role.CLAUSE, runs, 1, label, section, opens=True, parent=above)
        title_end = _title_end(plain(runs), section.title)
        is_alone = passage.shape in (Shape.HEAD, Shape.HEADING)
        if section.kind is Kind.CLAUSE:
            opening.level = _clause_level(label, above)
            opening.runs = restyled(runs, 0, title_end, Look(bold=True))
            opening.keeps_with_next = is_alone and bool(section.content.strip())
            return [opening]
        if not (is_alone or title_end):
            return [opening]
        level = self.article_level if section.kind is Kind.ARTICLE else min(self._rank(section), DEEPEST)
        heading = replace(opening, role=Role.HEADING, level=level, starts_page=section.kind is Kind.ANNEX)
        heading.runs = _unbolded(runs if is_alone else cut(runs, 0, title_end))
        if (note := NOTE.search(heading.words)) and note[0].startswith(("(", "[")):
            heading.runs = restyled(heading.runs, note.start(), len(heading.words), Look(note=True))
        run_in = () if is_alone else cut(runs, title_end + 1)
        return [heading, Paragraph(Role.TEXT, run_in, section=section)] if run_in else [heading]

    def _opening_above(self, section: Section) -> Paragraph | None:
        parent = self.parents.get(section.id)
        if section.kind is not Kind.CLAUSE or parent is None:
            return None
        return self.openings.get(parent.id) or self._opening_above(parent)

    def _paragraph(self, runs: Runs, passage: Passage) -> Paragraph:
        section, words = passage.section, plain(runs)
        level = self._text_level(passage)
        if passage.shape is Shape.HEADING:
            return Paragraph(Role.CAPTION, _unbolded(runs), section=section)
        if bullet := _BULLET.match(words):
            self.bullets = [indent for indent in self.bullets if indent < passage.indent] + [passage.indent]
            level = min(level + len(self.bullets), DEEPEST)
            return Paragraph(Role.BULLET, cut(runs, bullet.end()), level, section=section)
        self.bullets = [] if not passage.indent else self.bullets
        if passage.shape is Shape.QUOTE:
            return Paragraph(Role.QUOTE, runs, section=section)
        if gap := self._gap(words, passage):
            return Paragraph(Role.SPREAD, parted(runs, gap), section=section)
        is_bold_line = len(words) < 120 and all(run.look.bold for run in runs)
        return Paragraph(Role.TEXT, runs, level, section=section, keeps_with_next=is_bold_line)

    def _text_level(self, passage: Passage) -> int:
        """Text lines up with its clause's, but what follows a whole list belongs to the clause above."""
        section = passage.section
        opening = self.openings.get(section.id)
        if opening is None or opening.role is not Role.CLAUSE:
            return 0
        successor = self.successors.get(section.id)
        goes_on = bool(section.children) or (successor and follows(_own(section), _own(successor)))
        is_inside = goes_on or passage.opens or opening.keeps_with_next or opening.words.endswith(":")
        stays = is_inside or not opening.label.endswith(")")
        level = opening.level if stays else opening.level - 1
        return level if opening.hangs or not opening.label else opening.level - 1

    def _gap(self, words: str, passage: Passage) -> int:
        """Where the source pushed the line's two halves apart, or custom does, or 0."""
        if passage.section.kind is not Kind.CLAUSE and (place := _PLACE_BEFORE_DATE.match(words)):
            return place.end()
        for line in passage.lines if len(words) < 140 and len(passage.lines) < 10 else ():
            if len(line) < 300 and (halves := _SPREAD.fullmatch(line)):
                left, right = (inline(half, self.markup) for half in halves.groups())
                if " ".join(words.split()) == f"{left} {right}" and len(left) > 6:
                    return len(left)
        return 0


def _clause_level(label: str, above: Paragraph | None) -> int:
    if above and above.role is Role.CLAUSE:
        return min(above.level + 1, DEEPEST)
    # A "1." right under the heading "1." would look like its equal.
    return 2 if above and _PLAIN_NUMBER.fullmatch(above.label) and _PLAIN_NUMBER.fullmatch(label) else 1


def _own(section: Section) -> str:
    """The section's number without those of the sections around it."""
    last = _LAST_NUMBER.search(section.number)
    return last[1] if last else ""


def _labelled(runs: Runs, section: Section) -> tuple[str, Runs]:
    """Parts a number from the words after it, if there is a space to part them at."""
    words = plain(runs)
    marker = read_marker(words) or read_marker(words.partition(" ")[0] + " A")
    if not (marker and marker.label) or _BULLET.match(words):
        return "", runs
    label = words[: marker.end] + re.split(r"\s", words[marker.end :], maxsplit=1)[0]
    if len(label) > marker.end and not re.fullmatch(r"(?:\(\w{1,4}\))+", label):
        return "", runs
    rest = cut(runs, len(label) + 1)
    # Markdown lets every item be written "1.", and counts for itself.
    return (f"{_own(section)}." if label == "1." and _own(section).isdigit() else label), rest


def _title_end(words: str, title: str) -> int:
    """Where a title at the start of the words ends, with its punctuation, or 0."""
    start = words.replace("\xa0", " ").find(title, 0, len(title) + 24) if title else -1
    ending = _AFTER_TITLE.match(words + " ", start + len(title)) if start >= 0 else None
    return ending.end() if ending else 0


def _unbolded(runs: Runs) -> Runs:
    return tuple(Run(text, look._replace(bold=False)) for text, look in runs)


def _indents(blocks: list[Block]) -> list[int]:
    """Each level is as wide as its numbers need."""
    steps = [0, 28, *[24] * (DEEPEST - 1)]
    for paragraph in paragraphs(blocks):
        if paragraph.role is Role.CLAUSE and paragraph.hangs:
            needed = sum(3 if character in ".()il" else 7 for character in paragraph.label) + 8
            steps[paragraph.level] = max(steps[paragraph.level], min(needed, 56))
    return list(accumulate(steps))
