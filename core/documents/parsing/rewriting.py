"""Takes new words for one section back into the tree."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, takewhile

from core.documents.parsing.asides import set_aside
from core.documents.parsing.labels import follows, order
from core.documents.parsing.lines import BOLD, Line, scan
from core.documents.parsing.markers import DIVISIONS
from core.documents.parsing.openings import fold
from core.documents.parsing.outline import outline
from core.documents.parsing.titles import clean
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
    start, current = next(place for place in _offsets(document) if place[1].id == section.id)
    before = source[:start] + section.head + content
    ending = "" if before.endswith("\n") else "\n"
    _, openings = outline(before + ending + source[start + len(current.source) :], document.markup)

    content_start = len(before) - len(content)
    depth = next((opening.depth for opening in openings if opening.start == start), None)
    later = [opening for opening in openings if opening.start > start and opening.start >= content_start]
    inside = list(
        takewhile(
            lambda opening: depth is not None and opening.depth > depth and opening.start < len(before), later
        )
    )
    if section.kind not in (Kind.PART, Kind.CHAPTER):
        inside = list(takewhile(lambda opening: opening.kind is Kind.CLAUSE, inside))
    body = before[content_start : inside[0].start if inside else None]
    fresh = replace(section, body=body, children=fold(before, inside, len(before), count(-1, -1)))
    return _with_ids(fresh, section, count(max(other.id for other in document.walk()) + 1), document.markup)


def _offsets(document: Document) -> Iterator[tuple[int, Section]]:
    offset = 0
    for section in document.walk():
        yield offset, section
        offset += len(section.head) + len(section.body)


def _with_ids(fresh: Section, old: Section, new_ids: Iterator[int], markup: Markup) -> Section:
    def words(section: Section) -> str:
        return inline(section.title + " " + section.body, markup).strip()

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


def cut_at_other_unit(document: Document, section: Section, text: str) -> str:
    """A model's rewrite of `section`, less its repetition of the head and anything from another unit on."""
    lines = scan(text, Markup.MARKDOWN)  # models write Markdown whatever the document is in
    set_aside(lines)
    around = [other for other in document.walk() if any(inner.id == section.id for inner in other.walk())]
    heads = [head for other in around if (head := _head_line(other))]
    own = _head_line(section)
    start = 0
    for line in lines[:5]:
        if _repeats(line, section, own):
            start = _content_start(line, section, text)
            break
        is_context = line.alone and (
            _same_words(line.title, document.title) or any(_is_same_head(line, head) for head in heads)
        )
        if not is_context:
            break
        start = line.head_end

    inside = {inner.id for inner in section.walk()}
    others = [
        head
        for other in document.walk()
        if other.id not in inside
        and (other.kind is not Kind.CLAUSE or section.kind is Kind.CLAUSE)
        and (head := _head_line(other))
    ]
    last: dict[object, str] = {}
    for line in lines:
        if line.start < start or line.inert or line.wrapped:
            continue
        in_list = line.marker is not None and follows(last.get(line.marker.form, ""), line.label)
        if _opens_other(line, section, heads, others, in_list):
            return text[start : line.start].rstrip()
        if line.marker and "." not in line.label:
            last[line.marker.form] = line.label
    return text[start:]


def _head_line(section: Section) -> Line | None:
    return next(iter(scan(section.head, Markup.MARKDOWN)), None)


def _same_words(one: str, other: str) -> bool:
    return bool(one) and list(filter(str.isalnum, one.casefold())) == list(
        filter(str.isalnum, other.casefold())
    )


def _is_same_head(line: Line, head: Line) -> bool:
    if line.word and head.word:
        return (line.word, line.label) == (head.word, head.label)
    return line.label in ("", head.label) and _same_words(line.title, head.title)


def _repeats(line: Line, section: Section, own: Line | None) -> bool:
    if own is None:
        return False
    if not line.marker:
        return _same_words(clean(line.source[:500].lstrip("# "), Markup.MARKDOWN), section.title) or bool(
            _run_in_title(line, section)
        )
    if line.label != section.number and order(line.label) != order(own.label):
        return False
    if line.word or line.level <= BOLD or _same_words(line.title, section.title):
        return True
    # A bare "1." under Article 1 is its first paragraph.
    return (
        own.marker is not None
        and (line.marker.form == own.marker.form or "." in line.label)
        and (section.kind is Kind.CLAUSE or line.alone or not section.children)
    )


def _run_in_title(line: Line, section: Section) -> int:
    """The length of the section's title where it opens the line, set off by emphasis or a full stop."""
    opening = line.source.lstrip("*_ ")
    if not section.title or not opening.casefold().startswith(section.title.casefold()):
        return 0
    after = opening[len(section.title) :]
    if not after.lstrip("*_").startswith((".", ":")):
        return 0
    return len(line.source) - len(after.lstrip(".:*_").lstrip())


def _content_start(line: Line, section: Section, text: str) -> int:
    if line.marker and line.title and not section.title and line.level > BOLD and not line.word:
        return line.start + line.marker.rest  # short first words only looked like a title
    if line.marker or line.alone:
        return line.head_end
    if length := _run_in_title(line, section):
        if length < len(line.source):
            return line.start + length
    rest = text[line.end :]
    return line.end + rest.rfind("\n", 0, len(rest) - len(rest.lstrip())) + 1


def _opens_other(line: Line, section: Section, heads: list[Line], others: list[Line], in_list: bool) -> bool:
    own = heads[-1] if heads and section.head else None
    if (line.word or line.level <= BOLD or (line.label and not in_list)) and any(
        _is_same_head(line, other) for other in others
    ):
        return bool(line.word or line.title)
    if not line.marker:
        return (
            own is not None
            and line.level <= own.level < BOLD
            and not section.number
            and line.title != section.title
        )
    if line.word == "annex" or (line.word in DIVISIONS and section.kind is not Kind.PART):
        return line.alone and section.kind is not Kind.ANNEX and line.source not in section.content
    for head in heads:
        if not head.marker or line.label.startswith(head.label + ".") and line.word not in ("article", "§"):
            continue
        if (
            line.word
            and line.word == head.word
            and (line.word in ("article", "§") or line.label.count(".") <= head.label.count("."))
        ):
            return line.label != head.label
        alike = line.marker.form == head.marker.form and line.label.count(".") == head.label.count(".")
        if alike and not in_list and line.indent <= head.indent + 1 and follows(head.label, line.label):
            return True
    return (
        line.label.count(".") == section.number.count(".") > 0
        and follows(section.number, line.label)
        and section.kind is Kind.CLAUSE
    )
