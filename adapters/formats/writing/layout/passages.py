"""Cuts a document's source into passages: stretches of lines that are all of one kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from core.documents.parsing.markers import read_marker
from core.documents.readable import BOXED, COMMENT, FRONT_MATTER
from core.documents.tree import Document, Markup, Section

_STARTS_ANEW = re.compile(r"[\s>]*+(?:[-*+•]\s++\S|\*\*[^*]{1,40}(?::\*\*|\*\*:))")  # a bullet, "**Date:**"
_HEADING = re.compile(r"\s*+(?:#{1,6}\s|<h[1-6]\b)")
_FENCE = re.compile(r"\s*+(?:```|~~~)")
_UNDERLINE = re.compile(r"\s*+(?:={3,}+|-{3,}+)\s*+")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|\s]++")
_ENDS_PARAGRAPH = re.compile(r"(?:\S {2}|</(?:p|li|div)>)\s*$")
_FORM_LINE = "_" * 20  # to be written on, so it keeps the line that it was given
_WIDEST_WRAP = 100


class Shape(Enum):
    HEAD = auto()  # a section's label and title, on lines of their own
    HEADING = auto()  # marked as one, but opening no section
    TEXT = auto()
    QUOTE = auto()
    TABLE = auto()


@dataclass
class Passage:
    shape: Shape
    lines: list[str]
    section: Section
    opens: bool = False

    @property
    def source(self) -> str:
        return "\n".join(self.lines)

    @property
    def indent(self) -> int:
        line = self.lines[0].expandtabs(4)
        return len(line) - len(line.lstrip())


def passages(document: Document) -> Iterator[Passage]:
    markdown = document.markup is Markup.MARKDOWN
    width = _wrap_width(document.source)
    for section, source in _sources(document):
        found = []
        if markdown:
            source = FRONT_MATTER.sub("", source) if section is document.sections[0] else source
        if _has_own_lines(section) and source.startswith(section.head):
            found.append(Passage(Shape.HEAD, _lines(section.head), section))
            source = source.removeprefix(section.head)
        lines = _lines(COMMENT.sub("", source) if markdown else source)
        found += _grouped(lines, section, markdown)
        for index, passage in enumerate(found):
            passage.opens = not index
            if passage.shape is Shape.TEXT:
                passage.lines = _unwrapped(passage.lines, width)
            yield passage


def _sources(document: Document) -> Iterator[tuple[Section, str]]:
    """Each section's own text. One that starts in mid-line, as in "(a)(1) The", stays on that line."""
    owner, source = None, ""
    for section in document.walk():
        if owner and source.rpartition("\n")[2].strip():
            source += section.head + section.body
            continue
        if owner:
            yield owner, source
        owner, source = section, section.head + section.body
    if owner:
        yield owner, source


def _lines(source: str) -> list[str]:
    """A typewriter's box of asterisks around a warning is no part of its words."""
    return [boxed[1] if (boxed := BOXED.fullmatch(line)) else line for line in source.splitlines()]


def _has_own_lines(section: Section) -> bool:
    is_whole = section.head.rstrip(" \t").endswith("\n") or not section.content
    if not (section.head.strip() and is_whole):
        return False
    marker = read_marker(section.head.strip())
    return bool(section.title or not marker or marker.word or _HEADING.match(section.head))


def _grouped(lines: list[str], section: Section, markdown: bool) -> list[Passage]:
    found: list[Passage] = []
    current: Passage | None = None
    fenced = in_html_table = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        in_html_table = in_html_table or (markdown and line.lstrip().lower().startswith("<table"))
        if markdown and _FENCE.match(line):
            fenced, current = not fenced, None
            continue
        if not line.strip() and not in_html_table:
            # A number alone on its line waits for its text.
            if not (current and len(found) == 1 and section.head.strip().startswith(current.source.strip())):
                current = None
            continue
        in_table = bool(current and current.shape is Shape.TABLE and "|" in line)
        if in_html_table or in_table or ("|" in line and _TABLE_RULE.fullmatch(following)):
            shape = Shape.TABLE
        elif fenced or (markdown and line.lstrip().startswith(">")):
            shape = Shape.QUOTE
        elif (markdown and _HEADING.match(line)) or (not current and _UNDERLINE.fullmatch(following)):
            shape = Shape.HEADING
        else:
            shape = Shape.TEXT
        if (
            not current
            or current.shape is not shape
            or (shape is not Shape.TABLE and _STARTS_ANEW.match(line))
        ):
            current = Passage(shape, [], section)
            found.append(current)
        current.lines.append(line)
        is_form = _FORM_LINE in (line.rstrip()[-20:], following.lstrip()[:20])
        breaks = shape is not Shape.TABLE and (is_form or (markdown and _is_last(line)))
        if "</table>" in line.lower():
            in_html_table, current = False, None
        elif fenced or shape is Shape.HEADING or breaks:
            current = None
    return found


def _is_last(line: str) -> bool:
    """Whether the line ends in a hard break, with no emphasis left open."""
    return bool(_ENDS_PARAGRAPH.search(line[-12:])) and line.count("**") % 2 == 0 and len(line.strip()) > 8


def _wrap_width(source: str) -> int:
    """The column at which the text was wrapped, or 0 if each paragraph is one line."""
    lengths = sorted(len(line.rstrip()) for line in source.splitlines() if line.strip())
    if len(lengths) < 10:
        return 0
    width, median = lengths[len(lengths) * 9 // 10], lengths[len(lengths) // 2]
    return width if 55 < width <= _WIDEST_WRAP and median > 0.8 * width else 0


def _unwrapped(lines: list[str], width: int) -> list[str]:
    """Joins each line to one before it that had no room for its first word."""
    joined: list[list[str]] = []
    for line in lines:
        above = joined[-1][-1].rstrip() if joined else ""
        is_full = (
            above and width and width - 9 < len(above) + len(line.split()[0]) and len(above) <= width + 10
        )
        if is_full and above[-1] not in "\\-=*_" and not _UNDERLINE.fullmatch(line):
            joined[-1].append(line)
        else:
            joined.append([line])
    return [" ".join([first, *map(str.strip, others)]) for first, *others in joined]
