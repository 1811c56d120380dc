"""Finds ruled tables."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from adapters.formats.reading.pdf.geometry import Page, Rule, Word

_SLACK = 3  # points by which rules may miss each other
_NARROWEST_TABLE = 150
_TALLEST_ROW = 120  # on average; rules further apart divide a page, not a table
_MOST_RULES = 2000  # more make a drawing


@dataclass
class Cell:
    right: float
    words: list[Word]


@dataclass
class Grid:
    left: float
    right: float
    y: float
    rows: list[list[Cell]]


def split_off_grids(page: Page) -> tuple[list[Grid], list[Word]]:
    """The page's tables, and the words that are in none."""
    words = [word for line in page.lines for word in line.words]
    horizontals, verticals = _merged(page.horizontals), _merged(page.verticals)
    if len(horizontals + verticals) > _MOST_RULES:
        return [], words
    verticals = [*verticals, *_implied_walls(horizontals, verticals, words)]
    grids = []
    for across, down in _frames(horizontals, verticals):
        xs = _distinct([*(rule.at for rule in down), *_extent(across)])
        ys = _distinct([*(rule.at for rule in across), *_extent(down)])
        if len(xs) < 3 or len(ys) < 2:
            continue  # a box around a paragraph
        rows = [_row(xs, down, (top + bottom) / 2) for top, bottom in pairwise(ys)]
        outside = []
        for word in words:
            x, y = (word.left + word.right) / 2, word.y - word.size / 3
            if xs[0] < x < xs[-1] and ys[0] < y < ys[-1]:
                next(cell for cell in rows[bisect_left(ys, y) - 1] if x < cell.right).words.append(word)
            else:
                outside.append(word)
        if len(outside) < len(words):
            grids.append(Grid(xs[0], xs[-1], ys[0], rows))
        words = outside
    return grids, words


def _merged(rules: list[Rule]) -> list[Rule]:
    """Borders are drawn cell by cell."""
    places = _distinct([rule.at for rule in rules])
    snapped = (rule._replace(at=places[bisect_left(places, rule.at - _SLACK)]) for rule in rules)
    merged: list[Rule] = []
    for rule in sorted(snapped):
        if merged and merged[-1].at == rule.at and rule.start <= merged[-1].end + _SLACK:
            merged[-1] = merged[-1]._replace(end=max(rule.end, merged[-1].end))
        else:
            merged.append(rule)
    return merged


def _implied_walls(horizontals: list[Rule], verticals: list[Rule], words: list[Word]) -> Iterator[Rule]:
    """Where only the rows are ruled, columns show as empty strips that run down several of them."""
    by_extent = defaultdict(list)
    for rule in horizontals:
        if rule.end - rule.start > _NARROWEST_TABLE and not any(_spans(wall, rule.at) for wall in verticals):
            by_extent[round(rule.start / _SLACK), round(rule.end / _SLACK)].append(rule.at)
    for (start, end), ys in by_extent.items():
        between = [word for word in words if (start - 1) * _SLACK < word.left < end * _SLACK]
        runs: list[tuple[list[float], list[Word]]] = []
        for top, bottom in pairwise(ys):
            row = [word for word in between if top < word.y < bottom]
            if runs and runs[-1][0][-1] == top and _strips(runs[-1][1] + row):
                runs[-1][0].append(bottom)
                runs[-1][1].extend(row)
            elif _strips(row):
                runs.append(([top, bottom], row))
        for run, inside in runs:
            if len(run) > 2 and run[-1] - run[0] < _TALLEST_ROW * (len(run) - 1):
                yield from (Rule(x, run[0], run[-1]) for x in _strips(inside))


def _strips(words: list[Word]) -> list[float]:
    """The middles of the wide gaps that no word crosses."""
    ordered = sorted(words, key=lambda word: word.left)
    reaches = accumulate((word.right for word in ordered), max)
    gaps = zip(reaches, ordered[1:], strict=False)
    return [(reach + word.left) / 2 for reach, word in gaps if word.left - reach > 0.9 * word.size]


def _frames(horizontals: list[Rule], verticals: list[Rule]) -> list[tuple[list[Rule], set[Rule]]]:
    """Groups of rules that meet, the smallest first. An underline meets none."""
    frames: list[tuple[list[Rule], set[Rule]]] = []
    for horizontal in horizontals:
        met = {rule for rule in verticals if _spans(rule, horizontal.at) and _spans(horizontal, rule.at)}
        if not met:
            continue
        across = [horizontal]
        for frame in [frame for frame in frames if frame[1] & met]:
            frames.remove(frame)
            across += frame[0]
            met |= frame[1]
        frames.append((across, met))
    return sorted(frames, key=lambda frame: max(rule.end - rule.start for rule in frame[1]))


def _row(xs: list[float], verticals: set[Rule], y: float) -> list[Cell]:
    """A merged cell reaches to the next rule, and leaves the places that it covers empty."""
    walls = sorted({xs[-1], *(rule.at for rule in verticals if _spans(rule, y))})
    return [Cell(walls[bisect_left(walls, x - _SLACK)], []) for x in xs[1:]]


def _spans(rule: Rule, place: float) -> bool:
    return rule.start - _SLACK <= place <= rule.end + _SLACK


def _extent(rules: list[Rule] | set[Rule]) -> tuple[float, float]:
    return min(rule.start for rule in rules), max(rule.end for rule in rules)


def _distinct(places: list[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > _SLACK:
            kept.append(place)
    return kept
