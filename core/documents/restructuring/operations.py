"""The changes of structure that a person can ask for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from textwrap import shorten

from core.documents.readable import readable
from core.documents.references import references
from core.documents.repeals import is_repealed
from core.documents.restructuring import heads
from core.documents.restructuring.insertions import inserted_label
from core.documents.restructuring.naming import language, listed, name
from core.documents.restructuring.outcome import Outcome
from core.documents.restructuring.series import Numbering, Series
from core.documents.restructuring.settling import confirmed, settled
from core.documents.restructuring.stubs import repealed
from core.documents.restructuring.surgery import (
    attached,
    detached,
    indent_of,
    line_end,
    rebased,
    reindented,
    renumbered,
    written_out,
)
from core.documents.tree import Document, Kind, Markup, Section
from core.texts import Phrase, Refusal

_UNNUMBERED = (Kind.PREAMBLE, Kind.CLOSING)
_MODELS = 20  # how far to look for a neighbour to copy
_FILLER = "This is where its words will stand, once they have been written and agreed."


def insert(
    document: Document, *, anchor: int, before: bool, title: str, text: str, verbatim: bool = False
) -> Outcome:
    """Adds a sibling of the anchor. Unless `verbatim`, its text gets clause numbers if its peers' have."""
    neighbour, title = _unit(document, anchor), _one_line(title)
    if not title and not neighbour.number:
        raise Refusal("structure-needs-title")
    if not title and not text.strip():
        raise Refusal("structure-needs-text")
    numbering = Numbering(document)
    if document.in_force and anchor in numbering.of and numbering.of[anchor].is_lazy:
        document = written_out(document, numbering.of[anchor])  # or the new item would shift those below
        numbering, neighbour = Numbering(document), _unit(document, anchor)
    new = _drafted(document, _model(numbering, neighbour, title), title, text)
    if series := numbering.of.get(anchor):
        if document.in_force:
            label = inserted_label(numbering, neighbour, before, language(document) == "ru")
        else:
            label = series.label(series.open(new.id, series.place(anchor) + (not before)))
        head = (
            new.head
            if series.is_lazy
            else heads.relabelled(new.head + new.body, label).removesuffix(new.body)
        )
        new = replace(new, number=heads.number_with(neighbour, label), head=head)
        if not verbatim and (model := _numbered_peer(numbering, anchor, new)):
            text = _in_clauses(text, rebased(model, new.number).children[0], document.markup)
            new = replace(new, body=_drafted(document, model, title, text).body)
    labels = {section: label for section, label in numbering.labels().items() if section != new.id}

    def change(old: Document) -> Document:
        return attached(renumbered(old, numbering, labels), new, anchor, before)

    outcome = settled(document, change, new.id)
    if len(outcome.document.articles) > len(document.articles) + (new.kind is Kind.ARTICLE):
        return outcome.warning(Phrase("structure-own-articles"))
    return outcome


def vacancy(document: Document, *, anchor: int, before: bool, title: str) -> tuple[Document, Section]:
    """The document with a new section that has no text yet, and that section."""
    # The parser takes a label with no words after it for a stray number.
    filled = insert(document, anchor=anchor, before=before, title=title, text=_FILLER, verbatim=True).document
    old = {section.id for section in document.walk()}
    new = next(section for section in filled.walk() if section.id not in old)
    new = replace(new, body=new.body.replace(_FILLER, ""))
    return filled.replacing(new), new


def move(document: Document, *, section: int, anchor: int, before: bool) -> Outcome:
    """Makes the section a sibling of the anchor, which must be of its own kind."""
    if document.in_force:
        raise Refusal("structure-move-in-force")
    moved, neighbour = _unit(document, section), _unit(document, anchor)
    if any(inner.id == anchor for inner in moved.walk()):
        raise Refusal("structure-move-into-itself")
    numbering = Numbering(document)
    if moved.kind is not neighbour.kind or (section in numbering.of) != (anchor in numbering.of):
        raise Refusal("structure-move-unlike")
    order = [one.id for one in attached(detached(document, section), moved, anchor, before).walk()]
    if numbering.parents.get(section) is numbering.parents.get(anchor) and order == list(numbering.sections):
        raise Refusal("structure-move-nowhere")
    continued = numbering.take_out(moved)
    series, label = numbering.of.get(anchor), ""
    if series:
        label = series.label(series.open(section, series.place(anchor) + (not before)))
        numbering.of[section] = series
    places = {one: place for place, one in enumerate(order)}
    for inner in continued:
        run = numbering.of[inner]
        run.open(inner, sum(places[member.section] < places[inner] for member in run.members))
    labels = numbering.labels()

    def change(old: Document) -> Document:
        if series and (moved.kind is Kind.CLAUSE or series.members[0].prefix):
            # Its number will contain that of its new parent, which may itself have shifted.
            rest = renumbered(detached(old, section), numbering, labels)
            return attached(
                rest, _adapted(old.present(section), rest.present(anchor), series, label), anchor, before
            )
        shifted = renumbered(old, numbering, labels)
        return attached(detached(shifted, section), shifted.present(section), anchor, before)

    return settled(document, change, section).warning(*_tail(document, moved))


def delete(document: Document, *, section: int) -> Outcome:
    """From a text in force nothing is deleted: it is repealed."""
    if document.in_force:
        return repeal(document, section=section).warning(Phrase("structure-repealed-instead"))
    gone = document.present(section)
    if sum(inner.kind is Kind.ARTICLE for inner in gone.walk()) == len(document.articles):
        raise Refusal("structure-last-article")
    numbering = Numbering(document)
    numbering.take_out(gone)
    labels = numbering.labels()
    outcome = settled(document, lambda old: detached(renumbered(old, numbering, labels), section))
    return outcome.warning(*_tail(document, gone))


def repeal(document: Document, *, section: int) -> Outcome:
    """Leaves the number, the title and a stub. References stay as they are, and are reported."""
    unit, tongue = _unit(document, section), language(document)
    if is_repealed(unit):
        raise Refusal("structure-already-repealed", section=name(unit, tongue))
    inside = {inner.id for inner in unit.walk()}
    citing = {
        reference.section
        for reference in references(document)
        if reference.section not in inside and not inside.isdisjoint(reference.targets)
    }
    result, warnings = confirmed(document, document.replacing(repealed(document, unit)))
    if citing:
        places = listed((one for one in document.walk() if one.id in citing), tongue)
        warnings.append(Phrase("structure-cited-repealed", places=places))
    return Outcome(result).warning(*warnings, *_tail(document, unit))


def retitle(document: Document, *, section: int, title: str) -> Outcome:
    """Captions in references, as in "Section 8 (Liability)", follow."""
    unit, title = document.present(section), _one_line(title)
    if not title:
        raise Refusal("structure-needs-title")
    if not unit.head:
        raise Refusal("structure-no-heading")
    if title == unit.title:
        raise Refusal("structure-same-title")

    def change(old: Document) -> Document:
        own = old.present(section)
        head = heads.retitled(own.head, own.title, title, old.markup)
        return old.replacing(replace(own, head=head, title=title))

    outcome = settled(document, change, section)
    if outcome.document.present(section).title in (unit.title, ""):
        raise Refusal("structure-title-misread")
    return outcome


def renumber(document: Document) -> Outcome:
    """Numbers every series consecutively, so gaps, duplicates and inserted numbers all go."""
    numbering = Numbering(document)
    for series in numbering.all:
        first = series.members[0]
        # An extract, or a code's second volume, may well begin at article 454.
        is_extract = numbering.sections[first.section].kind is not Kind.CLAUSE and first.value > 2
        series.straighten(first.value if is_extract or (first.value == 0 and not first.suffix) else 1)
    labels = numbering.labels()
    if not labels:
        raise Refusal("structure-in-order")
    return settled(document, lambda old: renumbered(old, numbering, labels))


def _unit(document: Document, section: int) -> Section:
    found = document.present(section)
    if found.kind in _UNNUMBERED or not found.head:
        raise Refusal("structure-not-a-unit")
    return found


def _one_line(title: str) -> str:
    return " ".join(title.split()).rstrip(".")


def _tail(document: Document, section: Section) -> Iterator[Phrase]:
    """The tree gives the words after a list to its last item, though they may close the whole provision."""
    parent = next((one for one in document.walk() if one.children[-1:] == (section,)), None)
    if parent is None or section.kind is not Kind.CLAUSE or len(parent.children) < 2:
        return
    *others, own = (
        readable(list(one.walk())[-1].body, document.markup).splitlines() for one in parent.children
    )
    if len(own) > 1 and all(len(lines) <= 1 for lines in others):
        yield Phrase("structure-tail", words=shorten(own[-1], 60, placeholder="…"))


def _adapted(section: Section, beside: Section, series: Series, label: str) -> Section:
    """The section with the indent and style of its new neighbour, and with that one's prefix on its label."""
    depth = series.members[0].prefix.count(".")
    label = ".".join([*heads.label_of(beside).split(".")[:depth], label.split(".", depth)[depth]])
    section = reindented(section, indent_of(section), indent_of(beside))
    head = heads.relabelled(heads.restyled(section.head, beside), "1" if series.is_lazy else label)
    return replace(rebased(section, heads.number_with(beside, label)), head=head)


def _model(numbering: Numbering, anchor: Section, title: str) -> Section:
    """The nearest neighbour that is in force and, like the new section, has a title or has none."""
    peers = _peers(numbering, anchor.id) if anchor.id in numbering.of else [anchor]
    return min(peers, key=lambda one: (is_repealed(one), bool(one.title) != bool(title)))


def _peers(numbering: Numbering, anchor: int) -> list[Section]:
    """Of its series, the nearest first."""
    series = numbering.of[anchor]
    place = series.place(anchor)
    nearest = sorted(enumerate(series.members), key=lambda pair: abs(pair[0] - place))[:_MODELS]
    return [numbering.sections[one.section] for _, one in nearest if one.section in numbering.sections]


def _numbered_peer(numbering: Numbering, anchor: int, new: Section) -> Section | None:
    """The nearest article, if nearly all number even their first paragraph, as 7.1."""
    if new.kind is not Kind.ARTICLE or not new.head.endswith("\n"):
        return None
    peers = [one for one in _peers(numbering, anchor) if one.content.strip() and not is_repealed(one)]
    numbered = [
        one
        for one in peers
        if one.head.endswith("\n")
        and not one.body.strip()
        and one.children[0].kind is Kind.CLAUSE
        and one.children[0].number.endswith(".1")
    ]
    return numbered[0] if numbered and 4 * len(numbered) >= 3 * len(peers) else None


def _in_clauses(text: str, first: Section, markup: Markup) -> str:
    """Each paragraph under a label like the first's. A text with numbers of its own stays as it is."""
    lines = text.strip().splitlines()
    markers = [heads.marker_of(line) for line in lines]
    if not lines or markers[0] or any(one and one.label[:1].isdigit() for one in markers):
        return text
    head, stem = heads.modelled_on(first, "", markup).strip(), heads.label_of(first).removesuffix("1")
    labels = (heads.relabelled(f"{head} ", f"{stem}{value}") for value in count(1))
    numbered = [next(labels) + lines[0]]
    for line, found in zip(lines[1:], markers[1:], strict=True):
        above = "\n".join(numbered)
        is_new = not found and line[:1].isupper() and re.search(r"\.\s*\n\s*\Z", above)
        numbered.append(next(labels) + line if is_new else line)
    return "\n".join(numbered)


def _drafted(document: Document, model: Section, title: str, text: str) -> Section:
    head = heads.modelled_on(model, title, document.markup)
    below = model.content if model.head.endswith("\n") else model.content.partition("\n")[2]
    indent = re.sub(r"\A\s*\n|\S.*", "", below, flags=re.DOTALL) if below.strip() else indent_of(model)
    first, *others = text.strip().splitlines() or [""]
    lines = [indent + first if head.endswith("\n") and first else first]
    lines += [indent + line if line.strip() else "" for line in others]
    new_id = max(section.id for section in document.walk()) + 1
    return Section(new_id, model.kind, "", title, head, line_end(document.source).join(lines))
