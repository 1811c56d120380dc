"""Recognising our sections in a separately read file."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from rapidfuzz import fuzz, process

from core.documents.changes import clauses, own_content, units
from core.documents.readable import readable
from core.documents.tree import Document, Markup, Section

ALIKE = 60  # percent of their words that two wordings share if they are one section
MOST_COMPARISONS = 250_000  # past this, what is left unmatched is matched by number alone


def aligned(ours: Document, theirs: Document, taken: Collection[int] = ()) -> Document:
    """Their document, with our ids on the sections that are ours, and unused ids on the others."""
    ids: dict[int, int] = {}

    def match(old: Sequence[Section], new: Sequence[Section]) -> None:
        for was, now in _pairs(old, new, ours.markup, theirs.markup):
            ids[now.id] = was.id
            match(clauses(was), clauses(now))

    match(list(units(ours).values()), list(units(theirs).values()))
    highest = max((*taken, *(section.id for section in ours.walk())), default=0)
    return replace(with_ids(theirs, ids, highest), in_force=ours.in_force)


def with_ids(document: Document, ids: Mapping[int, int], highest: int) -> Document:
    """The sections that `ids` does not name are numbered on from `highest`."""
    fresh = count(highest + 1)

    def identified(section: Section) -> Section:
        own = ids[section.id] if section.id in ids else next(fresh)
        return replace(section, id=own, children=tuple(map(identified, section.children)))

    return replace(document, sections=tuple(map(identified, document.sections)))


def likeness(ours: Document, theirs: Document) -> float:
    """The share of the longer document's runs of three words that the other has too."""
    words = (re.findall(r"\w+", readable(one.source, one.markup)) for one in (ours, theirs))
    first, second = (set(zip(each, each[1:], each[2:], strict=False)) for each in words)
    return len(first & second) / max(len(first), len(second), 1)


def _pairs(
    old: Sequence[Section], new: Sequence[Section], old_markup: Markup, new_markup: Markup
) -> Iterator[tuple[Section, Section]]:
    ours = {section.id: (section, _words(own_content(section), old_markup)) for section in old}
    theirs = {section.id: (section, _words(own_content(section), new_markup)) for section in new}

    def same(key: Callable[[Section, str], object]) -> Iterator[tuple[Section, Section]]:
        waiting: defaultdict[object, deque[int]] = defaultdict(deque)
        for section, words in ours.values():
            waiting[section.kind, key(section, words)].append(section.id)
        for section, words in list(theirs.values()):
            if (value := key(section, words)) and (found := waiting[section.kind, value]):
                yield ours.pop(found.popleft())[0], theirs.pop(section.id)[0]

    yield from same(lambda section, words: (section.number, section.title, words))
    yield from same(lambda section, words: words and (section.title, words))
    yield from same(lambda section, _: section.title and (section.number, section.title))
    yield from same(lambda section, _: section.title.casefold())
    yield from same(lambda _, words: words)
    for section, words in list(theirs.values()) if len(ours) * len(theirs) <= MOST_COMPARISONS else ():
        choices = {
            key: text.split() for key, (one, text) in ours.items() if one.kind is section.kind and text
        }
        if best := process.extractOne(words.split(), choices, scorer=fuzz.ratio, score_cutoff=ALIKE):
            yield ours.pop(best[2])[0], theirs.pop(section.id)[0]
    yield from same(lambda section, _: section.number or section.kind)


def _words(source: str, markup: Markup) -> str:
    return " ".join(readable(source, markup).split())
