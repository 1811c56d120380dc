"""Takes new words for one section back into the tree."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, takewhile

from core.documents.parsing.markers import read_marker
from core.documents.parsing.openings import fold
from core.documents.parsing.outline import outline
from core.documents.readable import inline
from core.documents.tree import Document, Kind, Markup, Section


def with_content(document: Document, section: Section, content: str) -> Section:
    """The section with this content below its head. Clauses that survive keep their ids.

    The whole edited text is read again, so the result is what `parse` would give. Anything in `content`
    that would open a unit beside or above the section stays in it as plain text.
    """
    if content[:1].strip() and section.head[-1:].strip() and not section.content:
        content = "\n\n" + content  # the head was the file's last line and has no line end
    source = document.source
    start, current = next(place for place in document.starts() if place[1].id == section.id)
    before = source[:start] + section.head + content
    ending = "" if before.endswith("\n") else "\n"
    _, openings = outline(before + ending + source[start + len(current.source) :], document.markup)

    content_start = len(before) - len(content)
    depth = next((opening.depth for opening in openings if opening.start == start), None)
    later = [opening for opening in openings if max(start + 1, content_start) <= opening.start < len(before)]
    inside = [] if depth is None else list(takewhile(lambda opening: opening.depth > depth, later))
    if section.kind not in (Kind.PART, Kind.CHAPTER):
        inside = list(takewhile(lambda opening: opening.kind is Kind.CLAUSE, inside))
    body = before[content_start : inside[0].start if inside else None]
    fresh = replace(section, body=body, children=fold(before, inside, len(before), count(-1, -1)))
    return _with_ids(fresh, section, count(max(other.id for other in document.walk()) + 1), document.markup)


def _with_ids(fresh: Section, old: Section, new_ids: Iterator[int], markup: Markup) -> Section:
    def words(section: Section) -> str:
        marker = read_marker(section.head)
        return inline(section.head[marker.end if marker else 0 :] + section.body, markup)

    ids = {fresh.id: old.id}
    likenesses: list[Callable[[Section], object]] = [
        lambda section: (section.number, words(section)),
        words,
        lambda section: section.number,
    ]
    for likeness in likenesses:
        taken = set(ids.values())
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for section in old.walk():
            if section.id not in taken and (key := likeness(section)):
                waiting[key].append(section.id)
        for section in fresh.walk():
            if section.id not in ids and (matches := waiting.get(likeness(section))):
                ids[section.id] = matches.popleft()

    def identified(section: Section) -> Section:
        section_id = ids[section.id] if section.id in ids else next(new_ids)
        return replace(section, id=section_id, children=tuple(map(identified, section.children)))

    return identified(fresh)
