"""Sets signature blocks: with room for a pen, on one page, and never on a page without any of the text."""

import re
from itertools import groupby

from adapters.formats.writing.blocks import LINE_BREAK, Block, Paragraph, Role, Table, paragraphs, parted
from core.documents.signatures import signature_lines

_SIGNATURE_ROW = re.compile(r"(?:signature|signed|by|подпись)\W*", re.IGNORECASE)
_LINES = (Role.TEXT, Role.SPREAD, Role.CAPTION)
_LONGEST_LINE = 160  # characters
_MOST_LINES = 30  # that are sure to fit on a page
_CELL_LINE = 40  # characters
_MOST_PARTIES = 3  # side by side; a wider table is a register


def set_signatures(blocks: list[Block]) -> None:
    above: Block | None = None
    for is_short, alike in groupby(blocks, _is_short_line):
        stretch = list(alike)
        if is_short:
            _set_lines(list(paragraphs(stretch)), above)
        for block in stretch:
            if isinstance(block, Table):
                _set_table(block, above)
            above = block


def _is_short_line(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.role in _LINES and len(block.words) <= _LONGEST_LINE


def _set_lines(lines: list[Paragraph], above: Block | None) -> None:
    text = "".join(f"{line.words}\n" for line in lines)
    signed = [
        (text.count("\n", 0, end), end - text.rfind("\n", 0, end) - 1) for _, end in signature_lines(text)
    ]
    for index, alike in groupby(signed, lambda place: place[0]):
        line, ends = lines[index], [end for _, end in alike]
        if line.role is Role.TEXT:
            line.role, line.level = Role.SPREAD, 0
            if len(ends) == 2 and line.words[ends[0]] == " " and line.words[ends[0] + 1].isalpha():
                line.runs = parted(line.runs, ends[0])  # two parties side by side
    if signed and len(lines) <= _MOST_LINES:
        _keep_with_next([above, *lines[:-1]])


def _set_table(table: Table, above: Block | None) -> None:
    texts = [[cell.words.replace(LINE_BREAK, "\n") for cell in row] for row in table.rows]
    has_lines = any(signature_lines("\n".join(" | ".join(row) for row in texts)))
    if not has_lines and not any(_SIGNATURE_ROW.fullmatch(row[0]) for row in texts):
        return
    # An empty cell is there to be written in, and only the grid shows it.
    if has_lines and len(table.shares) <= _MOST_PARTIES and all(map(all, texts)):
        table.is_ruled, table.shares = False, [1 / len(table.shares)] * len(table.shares)
    if sum(max(map(_height, row)) for row in texts) <= _MOST_LINES:
        table.stays_whole = True
        _keep_with_next([above, *(cell for row in table.rows[:-1] for cell in row)])


def _height(cell: str) -> int:
    return sum(len(line) // _CELL_LINE + 1 for line in cell.split("\n"))


def _keep_with_next(blocks: list[Block | None]) -> None:
    for block in blocks:
        if isinstance(block, Paragraph):
            block.keeps_with_next = True
