"""Keeps a typed table of contents, or a contract's list of its annexes, in step with the sections."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.documents.prose import Span
from core.documents.readable import inline
from core.documents.references import Reference
from core.documents.restructuring import heads
from core.documents.restructuring.surgery import Patches, line_end
from core.documents.tree import Document, Kind, Markup, Section

_LINE = re.compile(r"^[^\S\n]*+\S[^\r\n]{0,600}+(?![^\r\n])", re.MULTILINE)
_PAGE_OR_LINK = re.compile(r"\]\(|[\s.…][0-9]{1,4}\W*\Z")
_CELL = re.compile(r"(?<=\|)[^|]++(?=\|)")
_COMPARED = 12  # letters of a title


@dataclass(frozen=True)
class _Entry:
    section: Section
    start: int
    end: int
    source: str


def follow_contents(
    before: Document, after: Document, found: list[Reference], placed: set[int]
) -> tuple[Patches, bool]:
    """The changes, and whether they leave page numbers or links that a person must see to."""
    named: dict[str, list[Section]] = {}
    for section in before.walk():
        if section.number and (section.title or section.kind is not Kind.CLAUSE):
            named.setdefault(heads.label_of(section), []).append(section)
    citing = {(one.section, number.start) for one in found for number in one.numbers}
    patches: Patches = {}
    stale = False
    for holder in before.walk():
        entries = list(_entries(holder, named, citing, before.markup))
        if len(entries) > 1 or any(entry.section.kind is Kind.ANNEX for entry in entries):
            patches[holder.id] = _Table(holder, entries, after, placed).changes()
            stale |= bool(patches[holder.id]) and any(_has_page_or_link(entry) for entry in entries)
    return patches, stale


def _entries(
    holder: Section, named: dict[str, list[Section]], citing: set[tuple[int, int]], markup: Markup
) -> Iterator[_Entry]:
    text = holder.head + holder.body
    lines = list(_LINE.finditer(text, len(holder.head)))
    listed: set[int] = set()
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        marker = heads.marker_of(line[0])
        span = heads.label_span(line[0]) if marker and marker.label in named else None
        if not marker or not span or (holder.id, line.start() + span[0]) in citing:
            continue
        words = _letters(inline(line[0], markup).partition(marker.label)[2])
        candidates = [one for one in named[marker.label] if one.id not in listed and one is not holder]
        section = next(
            (one for one in candidates if one.title and words.startswith(_letters(one.title)[:_COMPARED])),
            None,
        )
        if not section and holder.kind is Kind.PREAMBLE and marker.word and (listed or not words):
            section = next(
                (one for one in candidates if (own := heads.marker(one)) and own.word == marker.word), None
            )
        if section:
            listed.add(section.id)
            rest = _letters(section.title).removeprefix(words)
            wraps = below and rest and words and rest == _letters(inline(below[0], markup))
            end = below.end() if below and wraps else line.end()
            yield _Entry(section, line.start(), end, text[line.start() : end])


class _Table:
    def __init__(self, holder: Section, entries: list[_Entry], after: Document, placed: set[int]) -> None:
        self.text = holder.head + holder.body
        self.entries = entries
        self.markup = after.markup
        self.sections = {section.id: section for section in after.walk()}
        self.placed = placed
        self.kept = [
            one for one in entries if one.section.id in self.sections and one.section.id not in placed
        ]

    def changes(self) -> dict[Span, str]:
        changes: dict[Span, str] = {}
        for entry in self.entries:
            if entry in self.kept or not self.kept:
                if (line := self._updated(entry)) != entry.source:
                    changes[entry.start, entry.end] = line
            elif entry.start > self.kept[-1].start:
                changes[entry.start - len(self._gap_before(entry)), entry.end] = ""
            else:
                changes[entry.start, entry.end + len(self._gap_after(entry))] = ""
        kept = {entry.section.id: entry for entry in self.kept}
        waiting: list[str] = []
        for section in self.sections.values() if kept else ():
            if section.id in self.placed and (line := self._added(section)):
                waiting.append(line)
            elif waiting and (following := kept.get(section.id)):
                changes[following.start, following.start] = "".join(line + self._gap() for line in waiting)
                waiting = []
        if waiting:
            changes[self.kept[-1].end, self.kept[-1].end] = "".join(self._gap() + line for line in waiting)
        return changes

    def _updated(self, entry: _Entry) -> str:
        old, new = entry.section, self.sections.get(entry.section.id)
        if new is None:
            return ""
        line = entry.source
        if new.title != old.title:
            line = self._titled(line, old.title, new.title)
        label = heads.label_of(new)
        return line if label == heads.label_of(old) else heads.relabelled(line, label)

    def _added(self, section: Section) -> str:
        """Its own entry if it has moved; else one like its peers', if they are listed."""
        if own := next((entry for entry in self.entries if entry.section.id == section.id), None):
            return self._updated(own)
        peers = (entry for entry in self.entries if _level(entry.section) == _level(section))
        model = next(peers, None) if section.title or section.kind is not Kind.CLAUSE else None
        if model is None or not section.number:
            return ""
        line = heads.without_anchors(model.source)
        if title := heads.title_span(line, model.section.title):
            line = line[: title[1]] + _CELL.sub(" ", line[title[1] :])  # the other cells describe the model
        return heads.relabelled(
            self._titled(line, model.section.title, section.title), heads.label_of(section)
        )

    def _titled(self, line: str, old: str, title: str) -> str:
        span = heads.title_span(line, old)
        if span is None:
            marker = heads.marker_of(line)
            return f"{line[: marker.end] if marker else line} {title}".rstrip()
        written = line[slice(*span)]
        cased = (
            title.upper()
            if written.isupper()
            else title.capitalize()
            if old.isupper() and title.isupper()
            else title
        )
        return line[: span[0]] + cased + line[span[1] :]

    def _gap(self) -> str:
        return self._gap_after(self.entries[0]) if len(self.entries) > 1 else line_end(self.text)

    def _gap_before(self, entry: _Entry) -> str:
        above = self.text[: entry.start]
        return above[len(above.rstrip()) :].lstrip(" \t")

    def _gap_after(self, entry: _Entry) -> str:
        below = self.text[entry.end :]
        return below[: len(below) - len(below.lstrip())].rstrip(" \t")


def _level(section: Section) -> object:
    marker = heads.marker(section)
    return (
        section.kind,
        marker and marker.word,
        section.kind is Kind.CLAUSE and len(re.split(r"[.(]", section.number)),
    )


def _has_page_or_link(entry: _Entry) -> bool:
    marker = heads.marker_of(entry.source)
    return bool(_PAGE_OR_LINK.search(entry.source, marker.end if marker else 0))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
