"""Reads pipe tables and HTML tables."""

import re
from math import sqrt
from statistics import fmean

from adapters.formats.writing.blocks import Paragraph, Role, Row, Table
from adapters.formats.writing.layout.inline import read_cell
from adapters.formats.writing.layout.passages import Passage
from core.documents.tree import Markup

_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"(?=.*-)[-:|\s]++")
_HTML_ROW = re.compile(r"<tr\b[^<>]*+>", re.IGNORECASE)
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*+>", re.IGNORECASE)
_HTML_FRAME = re.compile(r"</?(?:caption|colgroup|col|tfoot)\b[^<>]*+>", re.IGNORECASE)
_MOST_COLUMNS = 63  # that Word allows
_LONGEST_HEAD = 150


def read_table(passage: Passage, markup: Markup) -> Table | None:
    is_html = passage.source.lstrip().lower().startswith("<table")
    sources, has_head = _html_rows(passage.source, markup) if is_html else _pipe_rows(passage.lines)
    if not sources:
        return None
    count = min(max(map(len, sources)), _MOST_COLUMNS)
    has_head = has_head and all(len(cell) <= _LONGEST_HEAD for cell in sources[0])
    rows: list[Row] = []
    for index, cells in enumerate(sources):
        role = Role.COLUMN_HEAD if has_head and not index else Role.CELL
        cells = [*cells[: count - 1], " ".join(cells[count - 1 :]), *[""] * count][:count]
        rows.append(
            tuple(Paragraph(role, read_cell(cell, markup), section=passage.section) for cell in cells)
        )
    if has_head and len(rows) > 1 and not any(cell.runs for cell in rows[0]):
        del rows[0]  # Markdown cannot leave the head out, only empty
    banners = _banners(rows)
    weights = [
        _weight(column) for column in zip(*(row for row in rows if row[0] not in banners), strict=True)
    ]
    return Table(rows, [weight / sum(weights) for weight in weights], banners)


def _banners(rows: list[Row]) -> set[Paragraph]:
    """Markdown has no merged cells. A long text alone in its row was one, unless the table is a form."""
    alone = [first for first, *others in rows if not any(cell.runs for cell in others)]
    return {cell for cell in alone if len(cell.words) > 50} if 2 * len(alone) < len(rows) else set()


def _pipe_rows(lines: list[str]) -> tuple[list[list[str]], bool]:
    rows = [
        _PIPE.split(re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
        for index, line in enumerate(lines)
        if not (index == 1 and _RULE.fullmatch(line))
    ]
    return [[cell.strip() for cell in row] for row in rows], len(rows) > 1


def _html_rows(source: str, markup: Markup) -> tuple[list[list[str]], bool]:
    """Words outside any cell, such as a caption, get a cell of their own."""
    rows = []
    for row in _HTML_ROW.split(_HTML_FRAME.sub("", source)):
        outside, *cells = _HTML_CELL.split(row)
        rows += [[outside]] if read_cell(outside, markup) else []
        rows += [cells] if cells else []
    return rows, bool(re.search(r"<th\b", source, re.IGNORECASE))


def _weight(column: Row) -> float:
    """Room for the longest word, and more for long texts, though not in proportion."""
    longest_word = max((len(word) for cell in column for word in cell.words.split()), default=0)
    lengths = [len(cell.words) for cell in column if cell.runs and cell.role is Role.CELL]
    return max(min(longest_word, 20) + 4.0, 3 * sqrt(min(fmean(lengths or [30]), 300)))
