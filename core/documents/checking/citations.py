"""References that lead nowhere, to a repealed unit, or to a unit with another title."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz, utils

from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.passages import Passage
from core.documents.references import Reference, references_in
from core.documents.references.index import Index
from core.documents.restructuring import is_repealed
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase

_SAME_TITLE = 85  # of 100: a caption may shorten its title or change an ending


def faulty_references(document: Document, passages: Sequence[Passage]) -> Iterator[Finding]:
    index = Index(document)
    sections = {section.id: section for section in index.sections}
    seen = set()
    for reference in references_in(passages, index):
        key = reference.section, reference.cited, reference.caption
        if key not in seen and (finding := _fault(reference, sections, index.parents)):
            seen.add(key)
            yield finding


def _fault(reference: Reference, sections: dict[int, Section], parents: dict[int, Section]) -> Finding | None:
    words, cited, place = quoted(reference.text), reference.cited, reference.section
    if not reference.targets:
        return _dead(reference)
    targets = [sections[target] for target in reference.targets]
    if all(map(is_repealed, targets)) and not is_repealed(sections[place]):
        message = Phrase("check-repealed-reference", words=words, cited=cited)
        return Finding("repealed-reference", Severity.WARNING, place, message)
    if not reference.exact:
        return _dead(reference)
    # A clause may be cited under the title of any section that holds it.
    titles = [title for target in targets for title in _titles(target, parents)]
    if reference.caption and titles and not any(_agree(reference.caption, title) for title in titles):
        message = Phrase(
            "check-wrong-caption", words=words, cited=cited, caption=reference.caption, title=titles[0]
        )
        return Finding("caption", Severity.WARNING, place, message)
    return None


def _dead(reference: Reference) -> Finding:
    message = Phrase("check-dead-reference", words=quoted(reference.text), cited=reference.cited)
    return Finding("dead-reference", Severity.ERROR, reference.section, message)


def _titles(section: Section, parents: dict[int, Section]) -> Iterator[str]:
    if section.title:
        yield section.title
    if section.kind is Kind.CLAUSE and section.id in parents:
        yield from _titles(parents[section.id], parents)


def _agree(caption: str, title: str) -> bool:
    caption, title = (utils.default_process(text.replace("&", " and ")) for text in (caption, title))
    return fuzz.token_set_ratio(caption, title) >= _SAME_TITLE
