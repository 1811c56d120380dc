"""Highlights the blanks that the check reports."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import groupby

from adapters.formats.writing.blocks import LINE_BREAK, Block, Look, Paragraph, Role, Row, Table, restyled
from core.documents.blanks import blanks_in, link_names
from core.documents.tree import Document


def highlight_blanks(blocks: Iterable[Block], document: Document) -> None:
    """A section at a time: whether a ruled line is a blank depends on the lines around it."""
    links = link_names(document.source)
    rows = (row for block in blocks for row in (block.rows if isinstance(block, Table) else [(block,)]))
    for _, own in groupby(rows, lambda row: row[0].section and row[0].section.id):
        text, places = _joined(own)
        body_start = next((start for start, one in places if one.role is not Role.HEADING), len(text))
        for start, end in blanks_in(text, body_start, links):
            offset, paragraph = places[max(bisect_right(places, start, key=lambda place: place[0]) - 1, 0)]
            paragraph.runs = restyled(paragraph.runs, max(start - offset, 0), end - offset, Look(blank=True))


def _joined(rows: Iterable[Row]) -> tuple[str, list[tuple[int, Paragraph]]]:
    """The paragraphs as one text, and where the words of each begin in it."""
    text, places = "", []
    for row in rows:
        for paragraph in row:
            is_cell = paragraph.role in (Role.CELL, Role.COLUMN_HEAD)
            lead = "|" if is_cell else "-" if paragraph.role is Role.BULLET else paragraph.label
            text += f"{lead} " if lead else ""
            places.append((len(text), paragraph))
            text += paragraph.words.replace(LINE_BREAK, " ") + " " * is_cell
        text += "\n\n"
    return text, places
