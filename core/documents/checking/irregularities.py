"""Gaps, duplicates and disorder in a document's numbering."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from core.documents.numbers import own_label, unit_spelling, unit_word
from core.documents.parsing.labels import follows, is_first, readings
from core.documents.tree import Document, Kind, Section


class Fault(StrEnum):
    GAP = "gap"
    DUPLICATE = "duplicate"
    DISORDER = "disorder"


@dataclass(frozen=True)
class Irregularity:
    fault: Fault
    section: Section
    previous: Section | None  # the section before it, or the earlier bearer of its number; None at the start


def irregularities(document: Document) -> list[Irregularity]:
    """Gaps, duplicates and disorder among articles, divisions, annexes and sibling clauses, in order."""
    series: dict[object, list[Section]] = {}
    for parent in [None, *document.walk()]:
        for section in parent.children if parent else document.sections:
            if not section.number:
                continue
            if section.kind is Kind.CLAUSE:
                name: object = (
                    parent and parent.id,
                    section.number.endswith(")"),
                    own_label(section)[0].isdigit(),
                )
            else:
                name = (section.kind, section.kind is not Kind.ARTICLE and unit_spelling(section))
            series.setdefault(name, []).append(section)
    places = {section.id: place for place, section in enumerate(document.walk())}
    found = [
        fault
        for sections in series.values()
        for fault in _faults(sorted(sections, key=lambda one: places[one.id]))
    ]
    return sorted(found, key=lambda irregularity: places[irregularity.section.id])


def _faults(sections: list[Section]) -> Iterator[Irregularity]:
    seen: dict[str, Section] = {}
    previous: Section | None = None
    highest = ""
    for section in sections:
        label = own_label(section)
        first = any(is_first(key[-1:]) for _, key in readings(label))
        if previous is None:
            if not first and section.kind is Kind.CLAUSE:
                yield Irregularity(Fault.GAP, section, None)
        elif first and _may_restart(section, previous) and not follows(highest, label):
            seen, highest = {}, ""
        elif label in seen:
            yield Irregularity(Fault.DUPLICATE, section, seen[label])
        elif not follows(highest, label) and not follows(own_label(previous), label):
            yield Irregularity(Fault.GAP if _precedes(highest, label) else Fault.DISORDER, section, previous)
        if not highest or _precedes(highest, label):
            highest = label
        seen.setdefault(label, section)
        previous = section


def _precedes(one: str, other: str) -> bool:
    pairs = [(a.key, b.key) for a in readings(one) for b in readings(other) if a.style is b.style]
    before, after = min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]), default=((), (0,)))
    return before < after


def _may_restart(section: Section, previous: Section) -> bool:
    """Chapters may start again in each part, and a list after a paragraph of its own, as in definitions."""
    if section.kind is Kind.CLAUSE:
        return "." not in own_label(section) and "\n" in list(previous.walk())[-1].body.strip()
    if section.kind is Kind.CHAPTER and unit_word(section) != "chapter":
        return True  # a chapter's own sections, of which it may have only one
    return section.kind in (Kind.PART, Kind.CHAPTER) and own_label(section) != own_label(previous)
