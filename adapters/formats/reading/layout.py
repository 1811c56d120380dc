"""Takes apart the tables that only arrange text on the page, so that their clauses become sections."""

import re
from collections.abc import Iterator
from dataclasses import replace

from adapters.formats.reading.blocks import Block, Paragraph, Table, paragraphs
from core.documents.parsing.markers import read_marker
from core.texts import language_of

Cell = list[Block]

_LONE_LABEL = re.compile(r"\(?(?:\d{1,3}(?:\.\d{1,3})*[.)]?|\w{1,4}[.)])|[-–—•]")
_NUMBER_COLUMN = re.compile(r"(?:№|#|n[or]?\b|item\b|п/п)", re.IGNORECASE)
_CLAUSE_LENGTH = 60  # rows that are shorter on average are entries of a list, such as goods


def without_layout_tables(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
            continue
        rows = [cells for row in block.rows if (cells := _with_labels_joined(row))]
        if not _is_layout(block, rows):
            yield block
            continue
        bilingual = _is_bilingual(rows)
        for row in rows:
            yield from without_layout_tables(row[0])
            for cell in row[1:]:
                # A translation stays with its clause, and is not numbered a second time.
                for inner in without_layout_tables(cell):
                    yield replace(inner, quoted=True) if bilingual and isinstance(inner, Paragraph) else inner


def _with_labels_joined(row: list[Cell]) -> list[Cell]:
    """The cells that hold something, where a number in a cell of its own opens the next one."""
    cells: list[Cell] = []
    for cell in filter(_text, row):
        first = cell[0]
        if cells and _LONE_LABEL.fullmatch(label := _text(cells[-1])) and isinstance(first, Paragraph):
            anchors = [anchor for inner in paragraphs([*cells.pop(), first]) for anchor in inner.anchors]
            label += "." if label.isdigit() else ""
            cell = [replace(first, label=f"{label} {first.label}".strip(), anchors=anchors), *cell[1:]]
        cells.append(cell)
    return cells


def _is_layout(table: Table, rows: list[list[Cell]]) -> bool:
    if not rows or max(map(len, rows)) > 2:
        return False
    if table.headed and not _is_bilingual(rows):
        return False
    if all(len(row) == 1 for row in table.rows):
        return len(rows) == 1 or any(len(row[0]) > 1 or _is_clause(row[0]) for row in rows)
    if len(rows[0]) > 1 and _NUMBER_COLUMN.match(_text(rows[0][0])):
        return False
    if len(rows) == 1 and len(rows[0]) == 1:
        return True
    lengths = [sum(len(_text(cell)) for cell in row) for row in rows]
    numbered = [length for length, row in zip(lengths, rows, strict=True) if _is_clause(row[0])]
    share = 4 if _is_bilingual(rows) else 2
    return share * sum(numbered) > sum(lengths) > _CLAUSE_LENGTH * len(rows)


def _is_clause(cell: Cell) -> bool:
    return any(read_marker(paragraph.shown) for paragraph in paragraphs(cell))


def _is_bilingual(rows: list[list[Cell]]) -> bool:
    pairs = [row for row in rows if len(row) == 2]
    left, right = (" ".join(_text(pair[side]) for pair in pairs) for side in (0, 1))
    return language_of(left) != language_of(right)


def _text(cell: Cell) -> str:
    return " ".join(paragraph.shown for paragraph in paragraphs(cell)).strip()
