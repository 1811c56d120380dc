"""Word-level differences."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Indel

from core.richtext import RichText, Span, Style

_GROUPED = r"\d{1,3}(?:[ \xa0\u202f]\d{3}){1,5}(?:[.,]\d+)?(?!\w)"  # 500 000 is one figure
_TOKEN = re.compile(rf"{_GROUPED}|\(\w+\)|\w+(?:[.,'’-]\w+)*|\s+|.")
LONGEST_AT_ONCE = 40_000  # characters; the cost is quadratic, so longer texts are compared by lines first
CONTEXT = 100  # characters kept on each side of a change


@dataclass(frozen=True)
class Piece:
    """A stretch of both texts: unchanged if the two sides are equal."""

    old: str
    new: str

    @property
    def same(self) -> bool:
        return self.old == self.new


class Step(NamedTuple):
    """New words for a stretch of the old text."""

    start: int
    end: int
    words: str

    def touches(self, other: "Step") -> bool:
        return self.start <= other.end and other.start <= self.end


def steps(old: str, new: str) -> list[Step]:
    found, position = [], 0
    for piece in word_diff(old, new):
        if not piece.same:
            found.append(Step(position, position + len(piece.old), piece.new))
        position += len(piece.old)
    return found


def with_steps(old: str, taken: Iterable[Step]) -> str:
    """The steps must be in order, and apart."""
    text, position = "", 0
    for start, end, words in taken:
        text, position = text + old[position:start] + words, end
    return text + old[position:]


def word_diff(old: str, new: str) -> list[Piece]:
    """Pieces whose sides join up to exactly `old` and `new`."""
    if len(old) + len(new) <= LONGEST_AT_ONCE:
        return _pieces(_TOKEN.findall(old), _TOKEN.findall(new))
    lines = _pieces(old.splitlines(keepends=True), new.splitlines(keepends=True))
    return [
        piece
        for run in lines
        for piece in ([run] if run.same else _pieces(_TOKEN.findall(run.old), _TOKEN.findall(run.new)))
    ]


def _pieces(a: list[str], b: list[str]) -> list[Piece]:
    steps = Indel.opcodes(a, b)
    pieces: list[Piece] = []
    for index, step in enumerate(steps):
        piece = Piece("".join(a[step.src_start : step.src_end]), "".join(b[step.dest_start : step.dest_end]))
        # A space or an "of" shared by chance between two changes only chops them up.
        stray = 0 < index < len(steps) - 1 and len(piece.old.strip()) <= 3 and "\n" not in piece.old
        if pieces and not pieces[-1].same and (stray or not piece.same):
            pieces[-1] = Piece(pieces[-1].old + piece.old, pieces[-1].new + piece.new)
        else:
            pieces.append(piece)
    return pieces


def is_rewrite(pieces: list[Piece]) -> bool:
    """Whether so little is kept that the new text reads better alone than marked up."""
    kept = sum(len(piece.old) for piece in pieces if piece.same)
    old, new = sum(len(piece.old) for piece in pieces), sum(len(piece.new) for piece in pieces)
    return max(old, new) > CONTEXT and 2 * kept < max(old, new) and 10 * kept < 9 * min(old, new)


def marked_up(pieces: list[Piece]) -> RichText:
    """The changes in their context; long unchanged stretches are left out."""
    spans = []
    for index, piece in enumerate(pieces):
        if piece.same:
            spans.append(Span(_context(piece.old, after=index > 0, before=index < len(pieces) - 1)))
        else:
            spans.append(Span(piece.old, frozenset({Style.DELETED})))
            spans.append(Span(piece.new, frozenset({Style.INSERTED})))
    return RichText.merged(spans)


def _context(text: str, *, after: bool, before: bool) -> str:
    first, *others = text.split("\n")
    skipped = others[:-1] if before else others
    skipped = skipped if after else [first, *skipped]
    if others and any(line.startswith("|") for line in skipped):
        # In or beside a table, the line itself is the context.
        above = [_context(first, after=True, before=False)] if after else []
        below = [_context(others[-1], after=False, before=True)] if before else []
        return "\n".join([*above, "…", *below])
    if len(text) <= (after + before + 1) * CONTEXT:
        return text
    head = text[:CONTEXT].rsplit(" ", 1)[0] + " " if after else ""
    tail = " " + text[-CONTEXT:].split(" ", 1)[-1] if before else ""
    return f"{head}…{tail}"
