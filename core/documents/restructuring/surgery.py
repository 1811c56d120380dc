"""Cuts sections out of the tree and into it. The space after a list's last member belongs to the list."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from rapidfuzz.distance import Prefix

from core.documents.parsing.labels import order
from core.documents.prose import Span
from core.documents.restructuring.heads import label_in, label_of, label_span, number_with, relabelled
from core.documents.restructuring.series import Numbering, Series
from core.documents.tree import Document, Kind, Section

Patches = dict[int, dict[Span, str]]  # by section: replacements in its head and body

_LINE_START = re.compile(r"(?<=\n)(?=[^\r\n]*\S)")


def patched(document: Document, patches: Patches) -> Document:
    def visit(section: Section) -> Section:
        section = replace(section, children=tuple(map(visit, section.children)))
        changes, size = sorted(patches.get(section.id, {}).items()), len(section.head)
        head = _spliced(section.head, 0, (change for change in changes if change[0][0] < size))
        body = _spliced(section.body, size, (change for change in changes if change[0][0] >= size))
        return replace(section, head=head, body=body)

    return replace(document, sections=tuple(map(visit, document.sections)))


def attached(document: Document, new: Section, anchor: int, before: bool) -> Document:
    def attach(parent: Section, place: int) -> Section:
        siblings = list(parent.children)
        neighbour = siblings[place]
        between = _usual_gap(parent, place)
        if not before and _is_last(parent, place):
            siblings[place] = with_gap(neighbour, between)
        siblings.insert(place + (not before), with_gap(new, between if before else gap(neighbour)))
        return replace(parent, children=tuple(siblings))

    return _around(document, anchor, attach)


def detached(document: Document, section: int) -> Document:
    def detach(parent: Section, place: int) -> Section:
        earlier, gone, later = parent.children[:place], parent.children[place], parent.children[place + 1 :]
        kept = replace(parent, children=earlier)
        opening = (parent.head + parent.body)[-1:]
        shared_line = (
            not earlier and opening not in ("", "\n") and later and not later[0].head.startswith("(")
        )
        if (_is_last(parent, place) and kept.source) or shared_line:
            kept = with_gap(kept, gap(gone))
        return replace(kept, children=kept.children + later)

    return _around(document, section, detach)


def gap(section: Section) -> str:
    """The line ends that close the section."""
    source = section.source
    return source[len(source.rstrip()) :].lstrip(" \t\xa0")


def with_gap(section: Section, space: str) -> Section:
    if section.children:
        return replace(section, children=(*section.children[:-1], with_gap(section.children[-1], space)))
    text = section.source.removesuffix(gap(section)) + space
    size = len(section.head) if section.body.strip() else len(text)
    return replace(section, head=text[:size], body=text[size:])


def indent_of(section: Section) -> str:
    line = section.source.lstrip("\r\n")
    return line[: len(line) - len(line.lstrip(" \t"))]


def reindented(section: Section, old: str, new: str) -> Section:
    """With the indent `new` in place of `old` on every line."""
    if old == new:
        return section
    starts_line = True

    def shifted(text: str) -> str:
        nonlocal starts_line
        first, *others = _LINE_START.split(text)
        moved = new + first.removeprefix(old) if starts_line and first.strip() else first
        starts_line = text.endswith("\n") if text else starts_line
        return moved + "".join(new + line.removeprefix(old) for line in others)

    def visit(one: Section) -> Section:
        head, body = shifted(one.head), shifted(one.body)
        return replace(one, head=head, body=body, children=tuple(map(visit, one.children)))

    return visit(section)


def renumbered(document: Document, numbering: Numbering, labels: dict[int, str]) -> Document:
    """With these labels, and with the numbers that contain them: 4.2 follows 4."""

    def visit(section: Section, parent: Section | None, parent_number: str) -> Section:
        number = number_with(section, labels[section.id]) if section.id in labels else section.number
        series = numbering.of.get(section.id)
        has_prefix = section.kind is Kind.CLAUSE or bool(
            series and series.members and series.members[0].prefix
        )
        if parent and has_prefix:
            number = _carried(number, parent, parent_number)
        outer = (section, number) if section.number else (parent, parent_number)
        children = tuple(visit(child, *outer) for child in section.children)
        head, label = section.head, label_in(section, number)
        if label != label_of(section) and not (series and series.is_lazy):
            head = relabelled(head + section.body, label).removesuffix(section.body)
        return replace(section, number=number, head=head, children=children)

    return replace(document, sections=tuple(visit(section, None, "") for section in document.sections))


def written_out(document: Document, series: Series) -> Document:
    """A Markdown list with "1." at every item, now with the numbers that its reader saw."""
    labels = {member.section: series.label(member) for member in series.members}
    patches = {
        section.id: {span: labels[section.id]}
        for section in document.walk()
        if section.id in labels and (span := label_span(section.head))
    }
    return patched(document, patches)


def rebased(section: Section, number: str) -> Section:
    """A section that is to stand elsewhere under this number, with its clauses. Its own head is unchanged."""

    def carried(child: Section) -> Section:
        new = _carried(child.number, section, number) if child.kind is Kind.CLAUSE else child.number
        label = label_in(child, new)
        head = child.head if label == label_of(child) else relabelled(child.head, label)
        return replace(rebased(child, new), head=head)

    return replace(section, number=number, children=tuple(map(carried, section.children)))


def under_label_of(model: Section, section: Section) -> Section:
    """The section's words under the model's number. Its children are unchanged."""
    if label_of(model) == label_of(section) or not (model.number and section.number):
        return replace(section, number=model.number)
    head = relabelled(section.head + section.body, label_of(model)).removesuffix(section.body)
    return replace(section, number=model.number, head=head)


def with_wording(section: Section, text: str) -> Section:
    """The section with this text for its head and body. A head that has changed ends with its line."""
    if text.startswith(section.head):
        return replace(section, body=text.removeprefix(section.head))
    if text.endswith(section.body):
        return replace(section, head=text.removesuffix(section.body))
    line = re.match(r"\s*.*\s*", text)
    size = line.end() if line and section.head.endswith("\n") else Prefix.similarity(section.head, text)
    return replace(section, head=text[:size], body=text[size:])


def _carried(number: str, parent: Section, new: str) -> str:
    if parent.number == new or (parent.kind is Kind.ANNEX and parent.number[0].isdigit()):
        return number
    for before, after in ((parent.number, new), (_in_figures(parent.number), _in_figures(new))):
        if number.startswith((before + "(", before + ".")):
            return after + number.removeprefix(before)
    return number


def _in_figures(number: str) -> str:
    """Article IV has Sections 4.1 and 4.2."""
    return ".".join(map(str, order(number)))


def _spliced(text: str, offset: int, changes: Iterable[tuple[Span, str]]) -> str:
    pieces, position = [], 0
    for (start, end), replacement in changes:
        pieces += [text[position : start - offset], replacement]
        position = max(position, end - offset)
    return "".join(pieces) + text[position:]


def _around(document: Document, section: int, change: Callable[[Section, int], Section]) -> Document:
    """Applies a change to the section's parent, which is told the section's place among its children."""
    root = Section(-1, Kind.PREAMBLE, "", "", "", "", document.sections)
    parent, place = next(
        (one, place) for one in root.walk() for place, child in enumerate(one.children) if child.id == section
    )
    changed = change(parent, place)
    return replace(document, sections=changed.children) if parent is root else document.replacing(changed)


def _is_last(parent: Section, place: int) -> bool:
    return all(one.kind is not parent.children[place].kind for one in parent.children[place + 1 : place + 2])


def _usual_gap(parent: Section, place: int) -> str:
    """What stands between the siblings here."""
    neighbour = parent.children[place]
    if not _is_last(parent, place):
        return gap(neighbour)
    above = parent.children[place - 1] if place else replace(parent, children=())
    if "\n" in gap(above) and (above.kind is neighbour.kind or neighbour.kind is Kind.CLAUSE):
        return gap(above)
    return gap(neighbour) if gap(neighbour).count("\n") > 1 else line_end(parent.source) * 2


def line_end(source: str) -> str:
    return "\r\n" if "\r\n" in source else "\n"
