"""What a page shows, whichever format it came from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

BULLET = "-"
TITLE = 0  # the heading level above the first


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    raised: bool = False
    link: str = ""
    footnote: bool = False  # the text is the name of a footnote


class Span(NamedTuple):
    text: str
    look: Look = Look()


@dataclass(slots=True)
class Paragraph:
    spans: list[Span]
    label: str = ""  # an automatic number, or BULLET
    heading: int | None = None
    depth: int = 0  # given only where the labels alone do not show how lists nest
    quoted: bool = False
    anchors: list[str] = field(default_factory=list)  # of the comments that begin here

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans if not span.look.footnote).strip()

    @property
    def shown(self) -> str:
        return f"{self.label} {self.text}".strip()


@dataclass(slots=True)
class Table:
    rows: list[list[list["Block"]]]  # the places that a merged cell covers are empty
    headed: bool = False  # its first row is marked as the heads of its columns


Block = Paragraph | Table


def paragraphs(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        else:
            yield from paragraphs(inner for row in block.rows for cell in row for inner in cell)
