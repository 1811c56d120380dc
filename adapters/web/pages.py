"""A document's text for reading: the blocks that an export would set, with its references as links."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from adapters.formats.writing.blocks import LINE_BREAK, Block, Paragraph, Runs, Table, cut, paragraphs
from adapters.formats.writing.layout import lay_out
from adapters.web.shapes import Json, span
from core.documents.readable import heading, inline
from core.documents.references import Reference, references
from core.documents.tree import Document, Kind, Markup, Section
from core.richtext import excerpt

_LOOKS = ("bold", "italic", "underline", "strike", "raised", "blank", "note")
_SPACES = str.maketrans(dict.fromkeys(f"\xa0\u202f{LINE_BREAK}", " "))


class _Link(NamedTuple):
    start: int
    end: int
    target: int | None  # None if it leads nowhere


def pages(document: Document) -> Json:
    layout = lay_out(document)
    every = list(paragraphs(layout.blocks))
    homes = _homes(document, every)
    links = _links(document, every, homes)

    def paragraph(one: Paragraph) -> Json:
        found = links.get(one, [])
        if one.target and one.target.section:  # an entry of the text's own contents
            found = [_Link(0, len(one.words), one.target.section.id)]
        return {
            "role": one.role,
            "level": one.level,
            "label": one.label,
            "section": one.section and one.section.id,
            "spans": list(_linked(one.runs, found)),
        }

    def block(one: Block) -> Json:
        if isinstance(one, Table):
            rows = [[paragraph(cell) for cell in one.shown(row)] for row in one.rows]
            return {"role": "table", "section": rows[0][0]["section"], "rows": rows}
        return paragraph(one)

    return {
        "language": layout.language,
        "titled": layout.shows_title,
        "inForce": document.in_force,
        "outline": list(_outline(document.sections, 0)),
        "blocks": list(map(block, layout.blocks)),
        "homes": {section: home for section, home in homes.items() if section != home},
    }


def _outline(sections: Sequence[Section], depth: int) -> Iterator[Json]:
    for section in sections:
        if section.kind in (Kind.PART, Kind.CHAPTER, Kind.ARTICLE, Kind.ANNEX):
            name = heading(section) or excerpt(inline(section.content[:200], Markup.MARKDOWN))
            yield {"section": section.id, "name": name, "depth": depth, "kind": section.kind}
            yield from _outline(section.children, depth + 1)


def _homes(document: Document, every: Sequence[Paragraph]) -> dict[int, int]:
    """A section that starts in mid-line, as in "(a)(1) The", stands in the paragraph of the one before."""
    set_apart = {one.section.id for one in every if one.section}
    homes, last = {}, None
    for section in document.walk():
        last = section.id if section.id in set_apart or last is None else last
        homes[section.id] = last
    return homes


def _links(
    document: Document, every: Sequence[Paragraph], homes: dict[int, int]
) -> dict[Paragraph, list[_Link]]:
    """References have their places in the source, so their words are sought, in order, in what is shown."""
    sections = {one.id: one for one in document.walk()}
    shown: defaultdict[int, list[Paragraph]] = defaultdict(list)
    for one in every:
        if one.section:
            shown[one.section.id].append(one)
    links: defaultdict[Paragraph, list[_Link]] = defaultdict(list)
    for home, held in groupby(references(document), lambda one: homes[one.section]):
        texts, place = [one.words.translate(_SPACES) for one in shown[home]], (0, 0)
        for members in _citations(list(held)):
            words = members[0].text.translate(_SPACES)
            if found := _seek(texts, words, *place):
                index, start = found
                links[shown[home][index]] += _parted(members, sections[members[0].section], words, start)
                place = index, start + len(words)
    return links


def _citations(held: Sequence[Reference]) -> Iterator[list[Reference]]:
    """The members of a list together. The same citation twice is two."""
    members: list[Reference] = []
    for one in held:
        if members and (one.text != members[0].text or one.cited == members[0].cited):
            yield members
            members = []
        members.append(one)
    yield members


def _seek(texts: Sequence[str], words: str, first: int, offset: int) -> tuple[int, int] | None:
    for index in range(first, len(texts) if words else 0):
        if (start := _find(texts[index], words, offset if index == first else 0)) >= 0:
            return index, start
    return None


def _find(text: str, words: str, start: int) -> int:
    """Not "Article 1" in "Article 12", nor "3" in "4.3"."""
    while (start := text.find(words, start)) >= 0:
        before, after = text[max(start - 2, 0) : start], text[start + len(words) : start + len(words) + 2]
        begins_inside = words[0].isalnum() and before.removesuffix(".")[-1:].isdigit()
        ends_inside = words[-1].isalnum() and after.removeprefix(".")[:1].isdigit()
        if not (begins_inside or ends_inside):
            break
        start += 1
    return start


def _parted(members: Sequence[Reference], holder: Section, words: str, start: int) -> Iterator[_Link]:
    """A lone citation is one link. In a list, each member's own number is."""
    source, offset = holder.head + holder.body, 0
    for one in members:
        target = one.targets[0] if one.targets else None
        if len(members) == 1:
            yield _Link(start, start + len(words), target)
            continue
        shared = {number for other in members if other is not one for number in other.numbers}
        for number in [number for number in one.numbers if number not in shared][:1] or one.numbers[-1:]:
            written = source[number.start : number.end]
            if written and (at := _find(words, written, offset)) >= 0:
                offset = at + len(written)
                yield _Link(start + at, start + offset, target)


def _linked(runs: Runs, links: Sequence[_Link]) -> Iterator[Json]:
    offset = 0
    for start, end, target in links:
        yield from _spans(cut(runs, offset, start))
        yield from (one | {"target": target} for one in _spans(cut(runs, start, end)))
        offset = end
    yield from _spans(cut(runs, offset))


def _spans(runs: Runs) -> Iterator[Json]:
    for text, look in runs:
        yield span(text.replace(LINE_BREAK, "\n"), [name for name in _LOOKS if getattr(look, name)], look.url)
