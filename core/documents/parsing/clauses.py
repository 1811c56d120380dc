"""Nests the numbered divisions of one article or annex, by their numbering first and their indent second."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.documents.parsing.labels import Key, Reading, Style, follows, order, readings, succeeds
from core.documents.parsing.lines import Line
from core.documents.parsing.markers import DIVISIONS, STATUTORY
from core.documents.parsing.openings import Opening
from core.documents.tree import Kind

MAX_DEPTH = 12

_INSERTED = re.compile(r"(?<=\d)-?[^\W\d]+$")
_NOTES = re.compile(r"[\s*_]*+(?:Примечани[ея]|Notes?)[*_]*+[.:][*_\s]*+(?:(?P<first>1\.)|$)")


@dataclass(frozen=True, slots=True)
class _Clause:
    line: Line
    reading: Reading
    number: str
    path: Key  # the number as a decimal such as 4.2, if it is one
    decimal: bool  # its own label spells out the path

    def is_sibling(self, line: Line, style: Style) -> bool:
        assert self.line.marker and line.marker
        return not self.decimal and self.reading.style is style and self.line.marker.form == line.marker.form


def find_clauses(unit: Line | None, lines: list[Line], depth: int) -> Iterator[Opening]:
    """`unit` opens the article. It is None for an annex, whose numbering starts afresh."""
    nest = _Nest(unit)
    marked = list(_marked(lines, unit))
    found = []
    for place, (index, line) in enumerate(marked):
        following = marked[place + 1][1] if place + 1 < len(marked) else None
        adjacent = place > 0 and not any(other.spaced for other in lines[marked[place - 1][0] + 1 : index])
        if nest.add(line, following, adjacent):
            found.append((index, len(nest.open), nest.open[-1].number))
    for (index, level, number), (next_index, next_level, _) in pairwise([*found, (len(lines), 0, "")]):
        is_empty = next_index == index + 1 and next_level <= level
        yield Opening.at(
            lines[index].untitled() if is_empty else lines[index], Kind.CLAUSE, depth + level, number
        )


def _marked(lines: list[Line], unit: Line | None) -> Iterator[tuple[int, Line]]:
    """The lines that may open a clause. Numbered notes under an article do not."""
    note: Key | None = None
    for index, line in enumerate(lines):
        if notes := _NOTES.match(line.source):
            note = (1,) if notes["first"] else ()
        if line.inert or not line.marker or not line.label or line.word == "annex":
            continue
        if (
            note is not None
            and (line.marker.shape != "." or succeeds(note, order(line.label)))
            and not line.word
        ):
            note = order(line.label) if line.marker.shape == "." else note
        elif not (unit and line.word and line.word in (unit.word, *DIVISIONS) and "." not in line.label):
            note = None
            yield index, line


class _Nest:
    def __init__(self, unit: Line | None) -> None:
        self.open: list[_Clause] = []
        self.number = unit.label if unit else ""
        self.path = order(self.number)
        self.statute = unit is not None and unit.word in STATUTORY

    def add(self, line: Line, following: Line | None, adjacent: bool) -> bool:
        """Opens a clause at this line, unless its label has no place here."""
        options = readings(line.label)
        if (
            "." in line.label
            and not self._is_inserted(line, options[0])
            and self._add_decimal(line, options[0])
        ):
            return True
        place = self._continued(line, options, following.label if following else "")
        if place is None and not (_is_doubtful(line) and not _leads_list(line, following)):
            place = self._begun(line, options, adjacent) or self._irregular(line, options, following)
        if place is None or place[0] >= MAX_DEPTH:
            return False
        depth, reading = place
        del self.open[depth:]
        self.open.append(self._numbered(line, reading))
        return True

    def _is_inserted(self, line: Line, reading: Reading) -> bool:
        assert line.marker
        beside = any(clause.is_sibling(line, reading.style) for clause in self.open)
        return beside and (self.statute or line.marker.shape in (")", "()"))

    def _add_decimal(self, line: Line, reading: Reading) -> bool:
        key = reading.key
        if line.wrapped and not (
            line.source[line.head_end - line.start :][:1].isupper() and self._expects(key)
        ):
            return False
        base = order(_INSERTED.sub("", line.label))  # 4.2A stands beside 4.2
        depth = max(
            (place + 1 for place, clause in enumerate(self.open) if _is_inside(base, clause.path)), default=0
        )
        if not depth:
            # A misnumbered 5.3 in section 4 is kept, but "1.5 million" is no clause.
            belongs = _is_inside(key, self.path) or not self.path or self.statute
            if not belongs and not line.source[line.head_end - line.start :][:1].isupper() and not line.title:
                return False
            depth = next((place for place, clause in enumerate(self.open) if clause.decimal), 0)
        if depth >= MAX_DEPTH:
            return False
        del self.open[depth:]
        foreign = self.statute and not self.open and not _is_inside(key, self.path)
        number = (
            f"{self.number}({line.label})" if foreign and not line.word and len(self.path) > 1 else line.label
        )
        self.open.append(_Clause(line, reading, number, key, decimal=True))
        return True

    def _expects(self, key: Key) -> bool:
        return any(
            succeeds(path, key) for path in [self.path, *(clause.path for clause in self.open)] if path
        )

    def _continued(
        self, line: Line, options: tuple[Reading, ...], following: str
    ) -> tuple[int, Reading] | None:
        if line.label.lower() == "i" and following.lower() == "ii":
            return None  # not the letter after (h)
        places = [
            (depth, reading)
            for depth, clause in reversed(list(enumerate(self.open)))
            for reading in options
            if clause.is_sibling(line, reading.style) and succeeds(clause.reading.key, reading.key)
        ]
        if len(places) > 1:
            return min(places, key=lambda place: abs(self.open[place[0]].line.indent - line.indent) // 2)
        return places[0] if places else None

    def _begun(self, line: Line, options: tuple[Reading, ...], adjacent: bool) -> tuple[int, Reading] | None:
        reading = next((reading for reading in options if reading.key in ((0,), (1,))), None)
        if reading is None:
            return None
        for depth, clause in reversed(list(enumerate(self.open))):
            if clause.is_sibling(line, reading.style):
                nested = line.indent > clause.line.indent + 1 or (adjacent and depth + 1 < len(self.open))
                return (len(self.open) if nested else depth), reading
        return len(self.open), reading

    def _irregular(
        self, line: Line, options: tuple[Reading, ...], following: Line | None
    ) -> tuple[int, Reading] | None:
        """A gap or a duplicate in an open list, or a list whose first items are gone."""
        places = [
            (abs(reading.key[0] - clause.reading.key[0]), -depth, index)
            for depth, clause in enumerate(self.open)
            for index, reading in enumerate(options)
            if clause.is_sibling(line, reading.style)
        ]
        if places and (nearest := min(places))[0] <= 20:
            return -nearest[1], options[nearest[2]]
        reading = min(options, key=lambda reading: reading.key)
        stands_out = line.spaced or line.title or not line.source.isascii()
        is_item = line.word or _leads_list(line, following) or (reading.key[0] <= 5 and stands_out)
        return (len(self.open), reading) if is_item else None

    def _numbered(self, line: Line, reading: Reading) -> _Clause:
        assert line.marker
        parent, path = (self.open[-1].number, self.open[-1].path) if self.open else (self.number, self.path)
        counts = reading.style is Style.ARABIC and line.marker.shape in (".", "")
        if not parent and (counts or line.marker.shape in (".", "")):
            return _Clause(line, reading, line.label, reading.key, decimal=False)
        if counts and not self.statute and re.fullmatch(r"[\d.]+", parent):
            return _Clause(line, reading, f"{parent}.{line.label}", path + reading.key, decimal=False)
        return _Clause(line, reading, f"{parent}({line.label})", (), decimal=False)


def _is_doubtful(line: Line) -> bool:
    """It may be part of a sentence: wrapped onto this line, or a number with no punctuation or title."""
    assert line.marker
    opens_subclause = line.source.startswith("(1)", line.marker.rest)
    return line.wrapped or not (line.word or line.title or line.marker.shape or opens_subclause)


def _leads_list(line: Line, following: Line | None) -> bool:
    if not (following and following.marker and line.marker) or following.wrapped:
        return False
    return following.marker.form == line.marker.form and follows(line.label, following.label)


def _is_inside(key: Key, path: Key) -> bool:
    return 0 < len(path) < len(key) and key[: len(path)] == path
