"""Writes blocks as Markdown."""

import re
from collections.abc import Iterator, Mapping

from adapters.formats.reading.blocks import BULLET, TITLE, Block, Paragraph, Span, Table, paragraphs
from adapters.formats.reading.emphasis import marked_lines
from adapters.formats.reading.layout import without_layout_tables

_BLOCK_MARK = re.compile(r"^(?=[#>|]|\+ |[-=]{3,}$)")
_TYPED_BULLET = re.compile(r"^[•·▪●◦■\uf0b7\uf0a7\uf02d] ?")


def to_markdown(blocks: list[Block], footnotes: Mapping[str, list[Block]]) -> tuple[str, dict[str, int]]:
    """The text, and the offset in it of each comment's anchor."""
    blocks = list(without_layout_tables(blocks))
    has_title = any(isinstance(block, Paragraph) and block.heading == TITLE for block in blocks)
    pieces: list[str] = []
    anchors: dict[str, int] = {}
    offset = 0
    ones: set[int] = set()  # the depths at which the latest paragraph was numbered "1."
    for block in blocks:
        anchors |= {anchor: offset for inner in paragraphs([block]) for anchor in inner.anchors}
        if not (piece := _table(block) if isinstance(block, Table) else _paragraph(block, has_title)):
            continue
        depth = block.depth if isinstance(block, Paragraph) else 0
        is_one = piece.lstrip().startswith("1. ")
        if is_one and depth in ones:
            piece = piece.replace("1.", "1\\.", 1)  # or Markdown would count it as 2
        ones = {other for other in ones if other < depth} | ({depth} if is_one else set())
        pieces.append(piece)
        offset += len(piece) + 2
    pieces += [f"[^{name}]: {' '.join(_lines_within(note))}" for name, note in footnotes.items()]
    return "\n\n".join(pieces) + "\n", anchors


def _paragraph(paragraph: Paragraph, has_title: bool) -> str:
    if paragraph.heading is not None and not paragraph.quoted:
        spans = [Span(text, look._replace(bold=False, underlined=False)) for text, look in paragraph.spans]
        if all(look.italic for text, look in spans if text.strip()):
            spans = [Span(text, look._replace(italic=False)) for text, look in spans]
        words = " ".join(filter(None, _lines(Paragraph(spans, paragraph.label))))
        return words and f"{'#' * min(paragraph.heading + has_title, 6)} {words}"
    margin = "> " if paragraph.quoted else "    " * paragraph.depth
    lines = [line and margin + _BLOCK_MARK.sub(r"\\", line) for line in _lines(paragraph)]
    return re.sub(r"(?:  \n){2,}", "\n\n", "  \n".join(lines)).rstrip().removeprefix("  \n").lstrip("\n")


def _lines(paragraph: Paragraph) -> list[str]:
    lines = [_TYPED_BULLET.sub(f"{BULLET} ", line) for line in marked_lines(paragraph.spans)]
    while len(lines) > 1 and not lines[0]:
        del lines[0]
    if paragraph.label and (lines[0] or paragraph.label != BULLET):
        gap = "" if lines[0][:1] in ("", ".", ":", ")") else " "
        lines[0] = " ".join(marked_lines([Span(paragraph.label)])) + gap + lines[0]
    return lines


def _table(table: Table) -> str:
    rows = [["<br>".join(_lines_within(cell)).replace("|", "\\|") for cell in row] for row in table.rows]
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell})
    if not used:
        return ""
    rows = [[row[place] if place < len(row) else "" for place in used] for row in rows]
    rows.insert(1, ["---"] * len(used))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _lines_within(blocks: list[Block]) -> Iterator[str]:
    """Markdown has no table inside a cell, so each of its rows becomes a line."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from filter(None, _lines(block))
            continue
        for row in block.rows:
            if line := "; ".join(filter(None, (" ".join(_lines_within(cell)) for cell in row))):
                yield line
