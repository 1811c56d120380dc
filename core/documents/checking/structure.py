"""Faults in a document's skeleton: numbering, nesting and sections without text."""

from collections.abc import Iterator, Sequence

from core.documents.checking.findings import Finding, Severity
from core.documents.checking.irregularities import Fault, irregularities
from core.documents.numbers import own_label
from core.documents.parsing.labels import follows
from core.documents.parsing.titles import reads_as_sentence
from core.documents.passages import Passage
from core.documents.repeals import is_repealed, stands_for_several
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase


def numbering(document: Document) -> Iterator[Finding]:
    continuations = _continuations(document)
    for found in irregularities(document):
        number = found.section.number
        if found.fault is Fault.GAP and any(map(stands_for_several, (found.previous, found.section))):
            continue
        if found.previous is None and found.section.id in continuations:
            continue
        if found.fault is Fault.DUPLICATE:
            message = Phrase("check-duplicate-number", number=number)
        elif found.previous is None:
            message = Phrase("check-late-start", number=number)
        elif found.fault is Fault.GAP:
            message = Phrase("check-gap", number=number, previous=found.previous.number)
        else:
            message = Phrase("check-disorder", number=number, previous=found.previous.number)
        severity = Severity.WARNING if found.fault is Fault.DISORDER else Severity.ERROR
        yield Finding("numbering", severity, found.section.id, message)


def _continuations(document: Document) -> set[int]:
    """The first items of the lists that take up the count where the last list at their depth stopped."""
    found = set()
    lasts: dict[int, Section] = {}
    for section in document.walk():
        if clauses := [child for child in section.children if child.kind is Kind.CLAUSE]:
            depth = clauses[0].number.count("(")
            if depth in lasts and follows(own_label(lasts[depth]), own_label(clauses[0])):
                found.add(clauses[0].id)
            lasts[depth] = clauses[-1]
    return found


def nesting(document: Document, limit: int) -> Iterator[Finding]:
    """One finding for each list that is too deep, at its first item."""

    def visit(section: Section, level: int) -> Iterator[Finding]:
        clauses = [child for child in section.children if child.kind is Kind.CLAUSE]
        if clauses and level >= limit:
            message = Phrase("check-too-deep", depth=level + _height(section), limit=limit)
            yield Finding("nesting", Severity.WARNING, clauses[0].id, message)
            return
        for child in section.children:
            yield from visit(child, level + 1 if child.kind is Kind.CLAUSE else _level(child))

    for section in document.sections:
        yield from visit(section, _level(section))


def _level(section: Section) -> int:
    """An annex's own top clauses stand where articles do."""
    return int(section.kind is Kind.ARTICLE)


def _height(section: Section) -> int:
    return max((1 + _height(child) for child in section.children), default=0)


def empty_sections(passages: Sequence[Passage]) -> Iterator[Finding]:
    for passage in passages:
        section = passage.section
        if section.children or section.kind in (Kind.PREAMBLE, Kind.CLOSING):
            continue
        if passage.text[passage.body_start :].strip(" \t\r\n\xa0-=*") or is_repealed(section):
            continue
        is_a_heading = section.number or section.kind is Kind.ARTICLE
        is_a_provision = section.kind is Kind.CLAUSE and reads_as_sentence(section.title)  # set in bold
        if is_a_heading and not is_a_provision:
            yield Finding("empty-section", Severity.WARNING, section.id, Phrase("check-empty"))
