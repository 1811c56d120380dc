"""Sets aside the lines that only mention units: tables of contents and quoted amendments."""

import re
from itertools import groupby, takewhile

from core.documents.parsing.lines import BOLD, PLAIN, Line
from core.documents.parsing.titles import CONTENTS_HEADING, reads_as_sentence

_PAGE_NUMBER = re.compile(r"(?:(?:\. ?){4}|…|_{4}|\t)\s*+\d{1,4}\W{0,3}$")
_ANCHOR_LINK = re.compile(r"\]\(#[^()]*+\)\W*+$")
_OPENS_QUOTATION = re.compile(r"[\s*_]*+(?:[\"«“‘']|``)")
_CLOSES_QUOTATION = re.compile(r"(?:[\"»”’]|'')[.;,)]{0,2}(?: and| or)?[*_]*+$")
_LONGEST_QUOTATION = 400  # lines


def set_aside(lines: list[Line]) -> None:
    _quotations(lines)
    _contents(lines)


def _quotations(lines: list[Line]) -> None:
    """A quotation opens after a colon or a dash, and counts only if it is closed."""
    opened: int | None = None
    depth = 0
    for index, line in enumerate(lines):
        introduced = index > 0 and lines[index - 1].source.rstrip("*_ ").endswith((":", "—", "-"))
        if introduced and (opened is None or not depth) and _OPENS_QUOTATION.match(line.source):
            opened, depth = index, 0
        if opened is None:
            continue
        source = line.source
        depth += sum(map(source.count, "«“")) - sum(map(source.count, "»”"))
        if index == opened and depth <= 0 and _is_closed_term(source):
            opened = None
        elif _CLOSES_QUOTATION.search(source[-12:]) and _is_outermost(source, depth, index == opened):
            for quoted in lines[opened : index + 1]:
                quoted.inert = True
            opened = None
        elif index - opened > _LONGEST_QUOTATION:
            opened = None


def _is_closed_term(source: str) -> bool:
    """A definition opens with a quotation mark too, but closes it on the same line."""
    mark = source.lstrip(" \t*_")[:1]
    if mark in "\"'":
        return source.count(mark) > 1 and (mark == "'" or source.count(mark) % 2 == 0)
    return mark in "«“" or "’" in source or "''" in source


def _is_outermost(source: str, depth: int, first: bool) -> bool:
    if '"' in source[-8:]:
        return first or source.count('"') % 2 == 1
    return depth <= 0 or "”" in source[-8:]  # English reopens each paragraph and closes only the last


def _contents(lines: list[Line]) -> None:
    """Entries carry a page number or a link, or stand in a row with no text and recur further on."""
    heads = [(index, line) for index, line in enumerate(lines) if line.marker and not line.inert]
    last = {name: index for index, line in heads for name in _names(line)}
    first = {name: index for index, line in reversed(heads) for name in _names(line)}
    recurring = []
    listed = []
    in_rows = []
    for index, line in heads:
        ending = line.source[-200:]
        linked = line.level > BOLD and (line.alone or line.word) and _ANCHOR_LINK.search(ending)
        if (linked and _is_one_link(line)) or (len(line.source) < 300 and _PAGE_NUMBER.search(ending[-30:])):
            line.inert = True
            listed.append(index)
        elif line.alone and any(last[name] > index for name in _names(line)):
            recurring.append(index)
    for row in _rows(recurring, lines):
        entries = _until_repeated([lines[index] for index in row])
        enough = len(entries) > 2 or (len(entries) == 2 and entries[0].word == entries[1].word != "")
        if enough and len({entry.label for entry in entries}) > 1:
            # A bill's contents lie inside its first section, and list that one too.
            above = lines[row[0] - 1]
            if row[0] and above.alone and any(first.get(name, row[0]) < row[0] - 1 for name in _names(above)):
                entries.append(above)
            for entry in entries:
                entry.inert = True
            in_rows.append(row[: len(entries)][-1])
    _headings_among(listed, lines, last)
    _entries_before(sorted(listed + in_rows), lines, last)


def _entries_before(entries: list[int], lines: list[Line], last: dict[tuple[str, str], int]) -> None:
    """An entry that is wrapped or worded unlike its heading breaks the row, and those above are missed."""
    reached = len(lines)
    for end in reversed(entries):
        if end >= reached:
            continue
        for reached in reversed(range(end)):
            line = lines[reached]
            if (
                len(line.source) > 200
                or reads_as_sentence(line.source)
                or CONTENTS_HEADING.fullmatch(line.title)
            ):
                break
            if line.alone and any(last.get(name, 0) > end for name in _names(line)):
                line.inert = True


def _headings_among(entries: list[int], lines: list[Line], last: dict[tuple[str, str], int]) -> None:
    """Contents list divisions and annexes too, often without a link or a page number."""
    for index, following in zip(entries, [*entries[1:], len(lines)], strict=False):
        above = lines[index - 1]
        if index and above.word and _ANCHOR_LINK.search(above.source[-200:]):
            above.inert = above.inert or any(last.get(name, 0) > index for name in _names(above))
        between = list(takewhile(lambda line: line.alone, lines[index + 1 : min(following, index + 8)]))
        if following < len(lines) and len(between) == following - index - 1:
            for line in between:
                line.inert = True
        elif between and between[0].word == "annex":
            between[0].inert |= any(last.get(name, 0) > index + 1 for name in _names(between[0]))


def _is_one_link(line: Line) -> bool:
    assert line.marker
    return line.source.index("[") <= line.marker.rest if "[" in line.source else False


def _until_repeated(row: list[Line]) -> list[Line]:
    """The text itself may begin right under its contents."""
    again = (
        place
        for place, line in enumerate(row)
        if place and _names(line) == _names(row[0]) and line.word == row[0].word
    )
    return row[: next(again, None)]


def _names(line: Line) -> list[tuple[str, str]]:
    names = [(line.word, line.label)] if line.word and not line.title else []
    if line.title and (line.word or line.label[:1].isdigit() or line.label.isupper()):
        names.append((line.label, re.sub(r"[\W\d]", "", line.title.casefold())[:12]))
    return names


def _rows(indexes: list[int], lines: list[Line]) -> list[list[int]]:
    """Groups lines with nothing between them but other headings or the tail of a wrapped entry."""
    row = 0
    rows = {}
    for previous, index in zip([-1, *indexes], indexes, strict=False):
        between = lines[previous + 1 : index]
        row += len(between) > 3 or any(_is_text(line) for line in between)
        rows[index] = row
    return [list(run) for _, run in groupby(indexes, rows.get)]


def _is_text(line: Line) -> bool:
    is_tail = (
        line.level == PLAIN and not line.spaced and len(line.source) < 80 and line.source[-1] not in ".;"
    )
    return not (is_tail or line.source.strip().isdigit() or (line.alone and line.title))
