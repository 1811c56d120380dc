"""Things on a page. Distances are in points, and `y` grows downwards."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from adapters.formats.reading.blocks import Look, Span

_SPACE = Span(" ")


@dataclass(slots=True)
class Word:
    """Or the part of one that is set in one font."""

    text: str
    left: float
    right: float
    y: float  # of the baseline
    size: float
    look: Look
    spaced: bool  # the file has a space before it


class Rule(NamedTuple):
    """A straight line: where it lies across its direction, and where it starts and ends along it."""

    at: float
    start: float
    end: float


@dataclass
class Line:
    words: list[Word]
    y: float

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @cached_property
    def size(self) -> float:
        return usual_size(self.words)

    @cached_property
    def bold(self) -> bool:
        return all(word.look.bold for word in self.words if any(map(str.isalpha, word.text)))

    @cached_property
    def text(self) -> str:
        return "".join(span.text for span in self.spans() if not span.look.footnote)

    def is_raised(self, word: Word) -> bool:
        return word.look.raised or (word.size < 0.9 * self.size and word.y < self.y - 0.15 * self.size)

    def spans(self) -> list[Span]:
        """One for each change of look, as the rest of the import pays by the span."""
        runs = groupby(self._pieces(), itemgetter(1))
        return [Span("".join([piece.text for piece in run]), look) for look, run in runs]

    def _pieces(self) -> list[Span]:
        spans: list[Span] = []
        for before, word in zip([None, *self.words], self.words, strict=False):
            if before and word.left - before.right > (-0.3 if word.spaced else 0.15) * word.size:
                spans.append(_SPACE)
            is_raised = self.is_raised(word) and not word.look.footnote
            spans.append(Span(word.text, word.look._replace(raised=True) if is_raised else word.look))
        return spans


@dataclass
class Page:
    width: float
    top: float
    bottom: float
    lines: list[Line]
    horizontals: list[Rule]
    verticals: list[Rule]
    pictures: int
    askew: str  # text that runs another way than the rest: a watermark, or a stamp in the margin


def usual_size(words: Iterable[Word]) -> float:
    sizes: Counter[float] = Counter()
    for word in words:
        sizes[word.size] += len(word.text)
    return max(sizes, key=lambda size: (sizes[size], size), default=1)


def in_lines(words: Iterable[Word]) -> list[Line]:
    """From the top down, whatever order the file draws them in."""
    rows: list[tuple[Word, list[Word]]] = []  # the largest word gives the baseline
    for word in sorted(words, key=lambda word: word.y):
        if rows and word.y - rows[-1][0].y < 0.55 * max(word.size, rows[-1][0].size):
            largest, row = rows[-1]
            row.append(word)
            rows[-1] = (word if word.size > largest.size else largest, row)
        else:
            rows.append((word, [word]))
    return [Line(sorted(row, key=lambda word: word.left), largest.y) for largest, row in rows]
