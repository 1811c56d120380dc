"""References that lead nowhere, to a repealed unit, or to a unit with another title."""

from collections.abc import Iterator, Sequence

from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.passages import Passage
from core.documents.references import Reference, references_in
from core.documents.references.index import Index
from core.documents.repeals import is_in_repealed_range, is_repealed
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase

_SAME_TITLE = 85  # of 100: a caption may shorten its title or change an ending


def faulty_references(document: Document, passages: Sequence[Passage]) -> Iterator[Finding]:
    index = Index(document)
    first: dict[tuple[int, str, str], Reference] = {}
    for reference in references_in(passages, index):
        first.setdefault((reference.section, reference.cited, reference.caption), reference)
    cited = {target for reference in first.values() for target in reference.targets}
    repealed = {target for target in cited if is_repealed(index.section(target))}
    for reference in first.values():
        if finding := _fault(reference, index, repealed):
            yield finding


def _fault(reference: Reference, index: Index, repealed: set[int]) -> Finding | None:
    words, cited, place = quoted(reference.text), reference.cited, reference.section
    if reference.stray:
        message = Phrase("check-stray-reference", words=words, cited=cited)
        return Finding("stray-reference", Severity.WARNING, place, message)
    if (reference.targets and repealed.issuperset(reference.targets)) or _was_repealed(reference, index):
        message = Phrase("check-repealed-reference", words=words, cited=cited)
        finding = Finding("repealed-reference", Severity.WARNING, place, message)
        return None if is_repealed(index.section(place)) else finding
    if not reference.exact:
        message = Phrase("check-dead-reference", words=words, cited=cited)
        return Finding("dead-reference", Severity.ERROR, place, message)
    if title := _other_title(reference, index):
        message = Phrase(
            "check-wrong-caption", words=words, cited=cited, caption=reference.caption, title=title
        )
        return Finding("caption", Severity.WARNING, place, message)
    return None


def _was_repealed(reference: Reference, index: Index) -> bool:
    """Whether every number that is missing went with a range that left one stub."""
    if reference.exact:
        return False
    for numbers in (reference.numbers, reference.range_end):
        place = next((place for place, number in enumerate(numbers) if number.section is None), None)
        if place is None:
            continue
        outer = numbers[place - 1].section if place else next(iter(reference.targets), None)
        series = index.articles if outer is None else index.section(outer).children
        if not is_in_repealed_range(numbers[place].label, series):
            return False
    return True


def _other_title(reference: Reference, index: Index) -> str:
    """The target's title if the caption differs. A clause may go by the title of any section around it."""
    if not reference.caption:
        return ""
    titles = [title for target in reference.targets for title in _titles(index.section(target), index)]
    return titles[0] if titles and not any(_agree(reference.caption, title) for title in titles) else ""


def _titles(section: Section, index: Index) -> Iterator[str]:
    if section.title:
        yield section.title
    if section.kind is Kind.CLAUSE and section.id in index.parents:
        yield from _titles(index.parents[section.id], index)


def _agree(caption: str, title: str) -> bool:
    from rapidfuzz import fuzz, utils  # slow to import, and few documents give captions

    caption, title = (utils.default_process(text.replace("&", " and ")) for text in (caption, title))
    return fuzz.token_set_ratio(caption, title) >= _SAME_TITLE
