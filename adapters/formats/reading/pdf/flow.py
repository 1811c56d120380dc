"""Joins lines into paragraphs, across columns and pages."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from adapters.formats.reading.blocks import Block, Paragraph, Span, Table
from adapters.formats.reading.pdf.geometry import Line, in_lines, usual_size
from adapters.formats.reading.pdf.grids import Cell, Grid
from adapters.formats.reading.pdf.hyphens import Hyphens
from core.documents.parsing.markers import read_marker
from core.documents.parsing.titles import dangles

CONTENTS_ENTRY = re.compile(r"(?:[.·…_] ?){4}\s*(\d{1,4})$")

_BULLET = re.compile(r"[•·▪●◦■‣\uf000-\uf0ff]")
_BREAKS_UNSPACED = re.compile(r"(?:(?<! )-|\xad|[\w/]/|\w[–—])$")
_DASH = re.compile(r"[-–—−] ")
_ENDS_SENTENCE = re.compile(r"(?:[.:;!?—][\"'»”’)\]]*|[;,] (?:and|or|и|или))$")
_AWAITS_NUMBER = re.compile(
    r"(?:\b(?:пп?|ст|ч|гл|no|art|sec|para)\.|№|§"
    r"|\b(?:(?:sub)?(?:section|clause|paragraph)s?|articles?|(?:под)?пункт\w*|стать\w+|част[иья]\w*))$",
    re.IGNORECASE,
)


@dataclass
class Passage:
    """The lines of one paragraph."""

    lines: list[Line]
    right: float  # the margin at its last line
    quoted: bool = False

    @property
    def size(self) -> float:
        return usual_size(word for line in self.lines for word in line.words)


def usual_leading(columns: list[list[Line]]) -> float:
    """The distance between the lines of a paragraph, in font sizes."""
    distances = Counter(
        round((line.y - above.y) / line.size, 1)
        for lines in columns
        for above, line in pairwise(lines)
        if len(above.text) > 25 and not _ENDS_SENTENCE.search(above.text[-8:]) and line.text[:1].islower()
    )
    return max(distances, key=distances.__getitem__, default=1.3)


class Flow:
    def __init__(self, leading: float, hyphens: Hyphens) -> None:
        self.items: list[Passage | list[list[Flow]]] = []  # paragraphs, and tables as rows of cells
        self._leading, self._hyphens = leading, hyphens

    def add(self, items: list[Line | Grid], right: float, quoted: bool = False) -> None:
        """A column, whose first paragraph or table may continue the one before."""
        for place, item in enumerate(items):
            last = self.items[-1] if self.items else None
            if isinstance(item, Grid):
                if place or not isinstance(last, list) or len(last[0]) != len(item.rows[0]):
                    self.items.append(last := [])
                self._add_rows(last, item.rows)
            elif (
                isinstance(last, Passage) and last.quoted == quoted and self._continues(last, item, not place)
            ):
                last.lines.append(item)
                last.right = right
            else:
                self.items.append(Passage([item], right, quoted))

    def block(self, item: "Passage | list[list[Flow]]") -> Block:
        if isinstance(item, Passage):
            return Paragraph(self.spans(item.lines), quoted=item.quoted)
        return Table([[[cell.block(inner) for inner in cell.items] for cell in row] for row in item])

    def spans(self, lines: list[Line]) -> list[Span]:
        spans = lines[0].spans()
        for above, line in pairwise(lines):
            if not _BREAKS_UNSPACED.search(above.text[-2:]):
                spans.append(Span(" "))
            elif not self._hyphens.belongs(above.text, line.text):
                spans[-1] = spans[-1]._replace(text=spans[-1].text.removesuffix("-"))
            spans += line.spans()
        return spans

    def _add_rows(self, table: list[list["Flow"]], rows: list[list[Cell]]) -> None:
        is_carried_over = bool(table)
        if table and [_letters(cell) for cell in rows[0]] == [cell._letters() for cell in table[0]]:
            rows = rows[1:]  # the header again
        for place, row in enumerate(rows):
            openings = [_letters(cell)[:1] for cell in row]
            if place or not is_carried_over or (openings[0] and not any(map(str.islower, openings))):
                table.append([Flow(self._leading, self._hyphens) for _ in row])
            for flow, cell in zip(table[-1], row, strict=True):
                flow.add([*in_lines(cell.words)], cell.right - 6)

    def _letters(self) -> str:
        passages = (item for item in self.items if isinstance(item, Passage))
        return "".join(word.text for passage in passages for line in passage.lines for word in line.words)

    def _continues(self, passage: Passage, line: Line, after_break: bool) -> bool:
        above = passage.lines[-1]
        size, ending = above.size, above.text[-40:]
        if abs(line.size - size) > 0.12 * size or _BULLET.match(line.text) or CONTENTS_ENTRY.search(ending):
            return False
        is_item = bool(read_marker(line.text) or _DASH.match(line.text))
        is_closed = _is_closed(ending, line)
        runs_on = line.text[:1].islower() and not is_item and not is_closed
        if not after_break and line.y - above.y > (self._leading + (0.8 if runs_on else 0.22)) * size:
            return False
        if runs_on:
            return len(above.text) > 20 or above.bold == line.bold
        if is_item:
            return not (is_closed or _opens_item(passage, line))
        is_short = _stops_short(passage, line)
        if above.bold and line.bold and not is_closed and not after_break:
            return not _is_lone_label(above) and (len(above.text) > 30 or not is_short)  # a wrapped heading
        if is_short:
            return not is_closed and (dangles(ending) or _is_nearly_full(passage))
        if is_closed:
            return after_break or len(passage.lines) == 1 or abs(line.left - above.left) < size / 2
        was_heading = all(earlier.bold for earlier in passage.lines) and not line.words[0].look.bold
        return not was_heading


def _is_closed(ending: str, line: Line) -> bool:
    return bool(_ENDS_SENTENCE.search(ending)) and not _awaits_number(ending, line)


def _awaits_number(ending: str, line: Line) -> bool:
    return bool(_AWAITS_NUMBER.search(ending)) and line.text[:1] in "0123456789("


def _opens_item(passage: Passage, line: Line) -> bool:
    """Whether a number at the start of a line is a label, though no sentence has ended before it."""
    above, first = passage.lines[-1], line.words[0]
    if _awaits_number(above.text[-40:], line):
        return False
    if len(line.words) > 1 and line.words[1].left - first.right > line.size > _word_gap(line):
        return True
    if dangles(above.text):
        return False
    is_outdented = len(passage.lines) > 1 and line.left < above.left - line.size
    turns_bold = first.look.bold and not above.words[-1].look.bold
    follows_note = above.text.endswith(")") and line.text[0] not in "(-–—"
    return is_outdented or turns_bold or follows_note or above.bold or _stops_short(passage, line)


def _word_gap(line: Line) -> float:
    """At the end of the line, where only justification widens it."""
    return line.words[-1].left - line.words[-2].right if len(line.words) > 2 else 0


def _stops_short(passage: Passage, line: Line) -> bool:
    """Whether the paragraph's last line had room for the next word, or is not justified like the rest."""
    *earlier, last = passage.lines
    room = passage.right - last.right
    is_justified = len(earlier) > 1 and all(passage.right - other.right < 1 for other in earlier)
    return room > (last.size if is_justified else _first_word_width(line) + 0.65 * last.size)


def _first_word_width(line: Line) -> float:
    end = next((before for before, word in pairwise(line.words) if word.spaced), line.words[-1])
    return end.right - line.left


def _is_nearly_full(passage: Passage) -> bool:
    """As in a block with a margin of its own. A long heading looks the same, and is told by its label."""
    last, marker = passage.lines[-1], read_marker(passage.lines[0].text)
    if marker and marker.word and len(passage.lines) == 1:
        return False
    fills = last.right - last.left > 0.8 * (passage.right - last.left)
    return fills and len(last.text) > 60 and not last.bold and not last.text.endswith(")")


def _is_lone_label(line: Line) -> bool:
    marker = read_marker(line.text)
    return marker is not None and marker.rest == len(line.text)


def _letters(cell: Cell) -> str:
    return "".join(word.text for line in in_lines(cell.words) for word in line.words)
