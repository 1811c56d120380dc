"""The mechanical check before a document is issued. No model is needed.

A rule is a function that yields `Finding`s, a line in `check` and its texts. What a house style may set is
in `findings.Rules`.
"""

from collections.abc import Iterable
from itertools import chain

from core.documents.checking import citations, figures, manner, playbook, structure, unfilled, vocabulary
from core.documents.checking.findings import Finding, Position, Rules, Severity
from core.documents.checking.playbook import positions_for
from core.documents.checking.undefined import undefined_terms
from core.documents.passages import passages_of
from core.documents.terms.glossary import Glossary
from core.documents.tree import Document

__all__ = ["Finding", "Position", "Rules", "Severity", "blanks", "check", "empty_sections", "positions_for"]


def check(document: Document, rules: Rules = Rules()) -> list[Finding]:  # noqa: B008 (it is frozen)
    """Every finding, in document order."""
    glossary = Glossary(document)
    passages = glossary.passages
    findings = chain(
        structure.numbering(document),
        structure.nesting(document, rules.max_depth),
        structure.empty_sections(passages),
        citations.faulty_references(document, passages),
        figures.mismatches(passages),
        vocabulary.banned_words(passages, rules.banned_words),
        manner.required_words(passages, rules.required_words),
        manner.long_sentences(passages, rules.longest_sentence),
        playbook.departures(passages, rules.playbook),
        vocabulary.twice_defined(document, glossary),
        vocabulary.unused_terms(glossary),
        undefined_terms(document, glossary),
        unfilled.blanks(passages),
    )
    return _in_order(document, findings)


def blanks(document: Document) -> list[Finding]:
    """The places still to be filled in."""
    return list(unfilled.blanks(passages_of(document)))


def empty_sections(document: Document) -> list[Finding]:
    return list(structure.empty_sections(passages_of(document)))


def _in_order(document: Document, findings: Iterable[Finding]) -> list[Finding]:
    places: dict[int | None, int] = {section.id: place for place, section in enumerate(document.walk())}
    return sorted(findings, key=lambda finding: places.get(finding.section, -1))
