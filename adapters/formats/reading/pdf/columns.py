"""Puts a page's lines and tables in reading order."""

from bisect import bisect
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from adapters.formats.reading.pdf.geometry import Line, Word, in_lines
from adapters.formats.reading.pdf.grids import Cell, Grid
from core.texts import language_of

_FEWEST_LINES = 4
_GUTTER = 4  # points on either side of its middle


class Column(NamedTuple):
    items: list[Line | Grid]
    narrow: bool = False  # one of several side by side
    translation: bool = False  # of the column beside it


def in_columns(words: list[Word], grids: list[Grid], narrow: bool = False) -> Iterator[Column]:
    lines = in_lines(words)
    items: list[Line | Grid] = [*lines, *grids]
    items.sort(key=lambda item: item.y)
    gutter = _gutter(lines)
    if gutter is None:
        yield Column(items, narrow)
        return
    whole: list[Line | Grid] = []
    for crosses, run in groupby(items, lambda item: _crosses(item, gutter)):
        band = list(run)
        sides = _sides([word for item in band if isinstance(item, Line) for word in item.words], gutter)
        if crosses:
            whole += band
            continue
        if not (_is_running_text(sides[0], _FEWEST_LINES) and _is_running_text(sides[1], 1)):
            whole += _tabulated(band, gutter)
            continue
        yield Column(whole, narrow)
        whole = []
        tables = [item for item in band if isinstance(item, Grid)]
        yield from in_columns(sides[0], [grid for grid in tables if grid.left < gutter], narrow=True)
        translated = len({language_of(" ".join(word.text for word in side)) for side in sides}) > 1
        for column in in_columns(sides[1], [grid for grid in tables if grid.left >= gutter], narrow=True):
            yield column._replace(translation=translated)
    yield Column(whole, narrow)


def _gutter(lines: list[Line]) -> float | None:
    """The middle of the empty strip that runs down the most lines with text on both sides of it."""
    if len(lines) < _FEWEST_LINES:
        return None
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    places = [left + (right - left) * step / 200 for step in range(56, 145)]
    runs, longest = dict.fromkeys(places, 0), dict.fromkeys(places, 0)
    for line in lines:
        gaps = [
            (before.right + _GUTTER, word.left - _GUTTER)
            for before, word in zip(line.words, line.words[1:], strict=False)
            if word.left - before.right > 2 * _GUTTER
        ]
        gaps += [(left, line.left - _GUTTER), (line.right + _GUTTER, right)]
        free = {place for start, end in gaps for place in places[bisect(places, start) : bisect(places, end)]}
        reach = line.right
        for place in places:
            runs[place] = runs[place] + 1 + (reach > place) if place in free else 0
            if runs[place] > longest[place] and reach > place:
                longest[place] = runs[place]
    best = max(longest.values(), default=0)
    return min(place for place in places if longest[place] == best) if best >= 2 * _FEWEST_LINES else None


def _crosses(item: Line | Grid, gutter: float) -> bool:
    parts: list[Word] | list[Grid] = item.words if isinstance(item, Line) else [item]
    return any(part.left - _GUTTER < gutter < part.right + _GUTTER for part in parts)


def _tabulated(band: list[Line | Grid], gutter: float) -> list[Line | Grid]:
    """Short entries side by side, such as the two parties' details, are a table with no rules."""
    lines = [item for item in band if isinstance(item, Line)]
    paired = [place for place, line in enumerate(lines) if line.left < gutter < line.right]
    if len(paired) < _FEWEST_LINES or len(lines) < len(band):
        return band
    start, end = paired[0], max(place for place, line in enumerate(lines) if line.right > gutter) + 1
    right = max(line.right for line in lines)
    rows: list[list[Cell]] = []
    for line in lines[start:end]:
        sides = _sides(line.words, gutter)
        is_wrapped = not sides[0] or any(side[0].text[:1].islower() for side in sides if side)
        if not (rows and is_wrapped):
            rows.append([Cell(gutter, []), Cell(right, [])])
        for cell, side in zip(rows[-1], sides, strict=True):
            cell.words += side
    return [*lines[:start], Grid(lines[start].left, right, lines[start].y, rows), *lines[end:]]


def _sides(words: list[Word], gutter: float) -> tuple[list[Word], list[Word]]:
    return [word for word in words if word.left < gutter], [word for word in words if word.left >= gutter]


def _is_running_text(words: list[Word], fewest: int) -> bool:
    """Unlike the terms of a glossary or the figures of a price list, its lines fill their width."""
    lines = in_lines(words)
    if not lines:
        return False
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    full = sum(line.right > right - 0.2 * (right - left) and len(line.text) > 22 for line in lines)
    return full >= max(fewest, 0.4 * len(lines))
