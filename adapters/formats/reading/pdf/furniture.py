"""Lifts off the pages what interrupts the text: running headers and footers, page numbers, footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from adapters.formats.reading.blocks import Look
from adapters.formats.reading.pdf.geometry import Line, Page
from core.documents.parsing.markers import read_marker

PAGE_NUMBER = re.compile(
    r"[-–—\[\s]*(?:(?:page|p\.|стр\.?|страница|лист)[\s|:]*)?(?:\d{1,4}|(?-i:[ivx]{1,5}))"
    r"(?:\s*(?:/|of|из)\s*\d{1,4})?[-–—\]\s]*",
    re.IGNORECASE,
)
_MARGIN = 0.17  # of the page's height
_DEEPEST = 6  # lines
_DRIFT = 2  # points


def remove_running_lines(pages: list[Page]) -> list[str]:
    """A running line recurs at one height, where little else stands, with no text outside it."""
    heights: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for page in pages:
        for end in (0, -1):
            for line in _outermost(page, end):
                place = _height(page, line, end)
                for near in range(place - _DRIFT, place + _DRIFT + 1):
                    heights[near][_pattern(line)] += 1
    removed = []
    for page in pages:
        for end in (0, -1):
            for depth, line in enumerate(list(_outermost(page, end))):
                patterns = heights[_height(page, line, end)]
                recurring = sum(count for count in patterns.values() if count > 1) / (patterns.total() or 1)
                recurs = patterns[_pattern(line)] > 1 and recurring > 0.6
                is_usual = patterns.total() >= len(pages) / 3 or _stands_apart(page, end)
                if not ((recurs and is_usual) or (depth < 2 and _is_page_number(line, len(pages)))):
                    break
                removed.append(page.lines.pop(end).text)
    return removed


def _is_page_number(line: Line, pages: int) -> bool:
    """And not the year at the foot of a title page."""
    is_year = line.text.isdecimal() and len(line.text) == 4 and int(line.text) > pages
    return bool(PAGE_NUMBER.fullmatch(line.text)) and not is_year


def _outermost(page: Page, end: int) -> Iterator[Line]:
    for line in (page.lines if end == 0 else page.lines[::-1])[:_DEEPEST]:
        if abs(_height(page, line, end)) > _MARGIN * (page.bottom - page.top) or _is_in_table(page, line):
            return
        yield line


def _is_in_table(page: Page, line: Line) -> bool:
    """A table's header row recurs too. A boxed running header differs in having no rows below the margin."""
    walls = [
        rule.at
        for rule in page.verticals
        if rule.start < line.y < rule.end and line.left < rule.at < line.right
    ]
    margin = _MARGIN * (page.bottom - page.top)
    return any(
        abs(rule.at - wall) < _DRIFT and rule.end > page.top + margin and rule.start < page.bottom - margin
        for wall in walls[:1]
        for rule in page.verticals
    )


def _height(page: Page, line: Line, end: int) -> int:
    return round(line.y - (page.top if end == 0 else page.bottom))


def _pattern(line: Line) -> str:
    """Page numbers vary, but "Article 2" and "Article 3" are different lines."""
    marker = read_marker(line.text)
    kept = marker.end if marker and (marker.word or marker.shape) else 0
    return line.text[:kept] + re.sub(r"\d+|\s", "", line.text[kept:])


def _stands_apart(page: Page, end: int) -> bool:
    pair = page.lines[:2] if end == 0 else page.lines[-2:]
    return len(pair) < 2 or pair[1].y - pair[0].y > 2.5 * pair[0].size


def remove_footnotes(pages: list[Page], body_size: float) -> dict[str, list[Line]]:
    """Small print at the foot of a page, each note opening with a mark that is raised in the text above."""
    notes: dict[str, list[Line]] = {}
    for page in pages:
        foot = len(page.lines)
        while foot and page.lines[foot - 1].size < 0.95 * body_size:
            foot -= 1
        marks = {word.text: word for line in page.lines[:foot] for word in line.words if line.is_raised(word)}
        small_print, note = page.lines[foot:], None
        del page.lines[foot:]
        for line in small_print:
            if len(line.words) > 1 and (mark := marks.pop(line.words[0].text, None)):
                mark.text, mark.look, mark.spaced = str(len(notes) + 1), Look(footnote=True), False
                note = notes[mark.text] = [Line(line.words[1:], line.y)]
            else:
                (page.lines if note is None else note).append(line)
    return notes
