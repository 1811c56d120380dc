"""Relating a separately read file to our version of it, so that only real changes show."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from rapidfuzz import fuzz, process

from core.documents.changes import clauses, own_content, reworded, units
from core.documents.parsing import parse
from core.documents.readable import heading, readable
from core.documents.tree import Document, Kind, Markup, Section
from core.texts import Refusal

ALIKE = 60  # percent of their words that two wordings share if they are one section
MOST_COMPARISONS = 250_000  # past this, what is left unmatched is matched by number alone
_PARAGRAPH = re.compile(r"(?<=\n\n)(?=[^\n])")


def aligned(ours: Document, theirs: Document) -> Document:
    """Their document, with our ids on the sections that are recognisably ours."""
    ids: dict[int, int] = {}

    def match(old: Sequence[Section], new: Sequence[Section]) -> None:
        for was, now in _pairs(old, new, ours.markup, theirs.markup):
            ids[now.id] = was.id
            match(clauses(was), clauses(now))

    match(list(units(ours).values()), list(units(theirs).values()))
    fresh = count(max((section.id for section in ours.walk()), default=0) + 1)

    def identified(section: Section) -> Section:
        own = ids[section.id] if section.id in ids else next(fresh)
        return replace(section, id=own, children=tuple(map(identified, section.children)))

    return replace(theirs, sections=tuple(map(identified, theirs.sections)), in_force=ours.in_force)


def adopted(ours: Document, theirs: Document) -> Document:
    """Their words, in our bytes wherever the words are the same."""
    theirs, own = aligned(ours, theirs), {section.id: section for section in ours.walk()}

    def carried(source: str) -> str:
        """Markdown's marks would be literal in a text file."""
        if ours.markup is Markup.MARKDOWN or theirs.markup is Markup.TEXT:
            return source
        return readable(source, theirs.markup) + source[len(source.rstrip()) :]

    def kept(section: Section) -> Section:
        children, old = tuple(map(kept, section.children)), own.get(section.id)
        if old is None or _words(heading(old), Markup.TEXT) != _words(heading(section), Markup.TEXT):
            head = (
                old.head.replace(old.title, section.title)
                if old and _retitled(old, section)
                else carried(section.head)
            )
        else:
            head = old.head
        if old is None:
            return replace(section, head=head, body=carried(section.body), children=children)
        if _words(old.body, ours.markup) == _words(section.body, theirs.markup):
            return replace(section, head=head, body=old.body, children=children)
        known = {_words(part, ours.markup): part.rstrip() for part in _PARAGRAPH.split(old.body)}
        parts = [
            known.get(_words(p, theirs.markup), carried(p).rstrip()) for p in _PARAGRAPH.split(section.body)
        ]
        ending = old.body[len(old.body.rstrip()) :] or "\n\n"
        return replace(section, head=head, body="\n\n".join(filter(None, parts)) + ending, children=children)

    mixed = replace(ours, sections=tuple(map(kept, theirs.sections)))
    # Two layouts need not mix: a new "4.3" may not fit into a nested list. Then theirs is taken whole.
    return mixed if _skeleton(parse(mixed.source, mixed.markup)) == _skeleton(theirs) else theirs


def merged(base: Document, theirs: Document, ours: Document) -> Document:
    """Their changes to `base` on top of ours. Refused where both changed a unit, or both the structure."""
    if base.sections == ours.sections:
        return replace(theirs, in_force=ours.in_force)
    both = {c.section.id for c in reworded(base, theirs)} & {c.section.id for c in reworded(base, ours)}
    if both:
        known = units(base) | units(ours)
        raise Refusal(
            "merge-conflict", sections="; ".join(heading(known[key]) for key in sorted(both) if key in known)
        )
    for frame, source in ((ours, theirs), (theirs, ours)):
        if _order(source) == _order(base) and frame.markup is source.markup:
            for change in reworded(base, source):
                inner = (
                    child
                    for child in units(frame)[change.section.id].children
                    if child.kind is not Kind.CLAUSE
                )
                frame = frame.replacing(replace(change.section, children=(*clauses(change.section), *inner)))
            return aligned(ours, parse(frame.source, frame.markup, ours.title))
    raise Refusal("merge-restructured")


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


def _retitled(old: Section, new: Section) -> bool:
    return old.number == new.number and bool(old.title) and old.head.count(old.title) == 1


def _words(source: str, markup: Markup) -> str:
    return " ".join(readable(source, markup).split())


def _skeleton(document: Document) -> list[tuple[Kind, str]]:
    return [(section.kind, section.number) for section in document.walk() if section.number]


def _order(document: Document) -> list[tuple[int, str]]:
    return [(unit.id, unit.number) for unit in units(document).values()]
