"""A document as it stands on the page, whatever file it is written to."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from core.documents.tree import Section

LINE_BREAK = "\u2028"
DEEPEST = 8  # levels of headings and of indents

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff\ufffe\uffff]")


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    raised: bool = False
    blank: bool = False  # still to be filled in
    note: bool = False  # an amendment note in a heading
    url: str = ""


class Run(NamedTuple):
    text: str
    look: Look = Look()


Runs = tuple[Run, ...]


class Role(StrEnum):
    TITLE = "title"
    COVER = "cover"  # a short line next to the title
    HEADING = "heading"
    CAPTION = "caption"  # a heading that is no part of the outline
    CLAUSE = "clause"
    TEXT = "text"
    SPREAD = "spread"  # a place and a date, or an office and a name, on either side of a tab; a line to sign
    BULLET = "bullet"
    QUOTE = "quote"
    ENTRY = "entry"  # of a table of contents that the text itself has
    CELL = "cell"
    COLUMN_HEAD = "column-head"


@dataclass(eq=False)
class Paragraph:
    role: Role
    runs: Runs
    level: int = 0  # a heading's rank, or how many steps in from the margin the text stands
    label: str = ""  # the number in front, as written: "Статья 5.", "(a)"
    section: Section | None = None  # the innermost one it lies in
    opens: bool = False  # it is the first of its section
    parent: "Paragraph | None" = None  # what a clause is numbered under
    target: "Paragraph | None" = None  # the heading that an entry names
    keeps_with_next: bool = False
    starts_page: bool = False

    @property
    def words(self) -> str:
        return plain(self.runs)

    @property
    def text(self) -> str:
        return f"{self.label} {self.words}".strip()

    @property
    def hangs(self) -> bool:
        """A bare number stands in the indent; "Section 1.1." is too wide for that."""
        return bool(self.label) and len(self.label.split()) == 1


Row = tuple[Paragraph, ...]


@dataclass(eq=False)
class Table:
    rows: list[Row]  # all of one length
    shares: list[float]  # of the width, by column
    banners: set[Paragraph]  # first cells that take their whole row
    is_ruled: bool = True
    stays_whole: bool = False  # on one page

    def shown(self, row: Row) -> Row:
        return row[:1] if row[0] in self.banners else row


Block = Paragraph | Table


@dataclass
class Layout:
    title: str
    language: str
    blocks: list[Block]
    article_level: int  # headings above it are those of parts and chapters
    indents: list[int]  # in points, by level
    contents: list[Paragraph] = field(default_factory=list)  # the headings to list, if a list is wanted
    contents_at: int = 0  # the block before which they go

    @property
    def shows_title(self) -> bool:
        return any(paragraph.role is Role.TITLE for paragraph in paragraphs(self.blocks))

    @property
    def contents_fill_page(self) -> bool:
        return len(self.contents) > 20


def paragraphs(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    """In reading order, with the cells of tables."""
    for block in blocks:
        if isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row)
        else:
            yield block


def plain(runs: Runs) -> str:
    return "".join(run.text for run in runs)


def cut(runs: Runs, start: int, end: int | None = None) -> Runs:
    """The runs of a slice of the text."""
    pieces = []
    offset = 0
    for text, look in runs:
        if piece := text[max(start - offset, 0) : None if end is None else max(end - offset, 0)]:
            pieces.append(Run(piece, look))
        offset += len(text)
    return tuple(pieces)


def parted(runs: Runs, space: int) -> Runs:
    """With a tab in place of the space at this offset."""
    return (*cut(runs, 0, space), Run("\t"), *cut(runs, space + 1))


def restyled(runs: Runs, start: int, end: int, look: Look) -> Runs:
    """Adds a look to a slice of the text."""
    inside = (
        Run(text, Look._make(new or old for new, old in zip(look, own, strict=True)))
        for text, own in cut(runs, start, end)
    )
    return merged((*cut(runs, 0, start), *inside, *cut(runs, end)))


def merged(runs: Iterable[Run]) -> Runs:
    return tuple(Run(plain(tuple(alike)), look) for look, alike in groupby(runs, lambda run: run.look))


def printable(text: str) -> str:
    """XML has no way to write control characters. The length stays the same."""
    return _UNPRINTABLE.sub(" ", text)
