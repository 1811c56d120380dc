"""Completes a change of structure: references and contents follow, and the parser confirms the result."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from core.documents.parsing import parse
from core.documents.references import Reference, references
from core.documents.restructuring.contents import follow_contents
from core.documents.restructuring.following import Following
from core.documents.restructuring.naming import language, name
from core.documents.restructuring.outcome import Outcome
from core.documents.restructuring.surgery import patched
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase, Refusal


def settled(document: Document, change: Callable[[Document], Document], placed: int | None = None) -> Outcome:
    """`change` alters the tree, and no reference. `placed` is the section that it inserts or moves."""
    plan = change(document)
    root = plan.get(placed) if placed is not None else None
    moved = {section.id for section in root.walk()} if root else set()
    found = references(document)
    following = Following(document, plan, found, moved)
    patches, has_pages = follow_contents(document, plan, found, moved)
    for section, changes in following.patches.items():
        patches.setdefault(section, {}).update(changes)
    # References are known by their place in the old text: rewrite them, then make the change again.
    result, warnings = confirmed(document, change(patched(document, patches)), placed)
    warnings += following.warnings()
    if has_pages:
        warnings.append(Phrase("structure-contents"))
    warnings += _surprises(document, result, found)
    return Outcome(result, tuple(_renumbered(document, result)), tuple(warnings))


def confirmed(before: Document, after: Document, placed: int | None = None) -> tuple[Document, list[Phrase]]:
    """`after` as the parser reads it, with the same ids. A section that is out of place there is refused."""
    if read := _reread(after, placed, count(max(one.id for one in (*before.walk(), *after.walk())) + 1)):
        return read, []
    if _reread(before, None, count()) is None:
        return after, []  # earlier edits have already given it a structure that its text alone does not show
    if placed is not None:
        raise Refusal("structure-misread")
    return after, [Phrase("structure-reads-differently")]


def _reread(document: Document, placed: int | None, new_ids: Iterator[int]) -> Document | None:
    parsed = parse(document.source, document.markup)
    expected = {_identity(start, section): section.id for start, section in document.starts()}
    ids = {section.id: expected.pop(_identity(start, section), None) for start, section in parsed.starts()}
    own_parents = {child: parent.id for child, parent in document.parents().items()}
    agrees = not expected

    def identified(section: Section, parent: int | None, is_new: bool) -> Section:
        nonlocal agrees
        known = ids[section.id]
        agrees &= is_new if known is None else own_parents.get(known) == parent
        own = next(new_ids) if known is None else known
        children = tuple(identified(child, own, is_new or own == placed) for child in section.children)
        return replace(section, id=own, children=children)

    sections = tuple(identified(section, None, False) for section in parsed.sections)
    return replace(document, sections=sections) if agrees else None


def _identity(start: int, section: Section) -> tuple[int, Kind, str]:
    return start, section.kind, section.number


def _renumbered(before: Document, after: Document) -> Iterator[tuple[str, str]]:
    old, tongue = {section.id: section for section in before.walk()}, language(before)
    parents = after.parents()
    for section in after.walk():
        was, parent = old.get(section.id), parents.get(section.id)
        if was is None or was.number == section.number:
            continue
        is_carried = (
            section.kind is Kind.CLAUSE
            and parent is not None
            and any(child.id == section.id for child in old[parent.id].children)
            and _last_step(was.number) == _last_step(section.number)
        )
        if not is_carried:
            yield name(was, tongue), name(section, tongue)


def _last_step(number: str) -> str:
    return number.rpartition("(" if number.endswith(")") else ".")[2]


def _surprises(before: Document, after: Document, found: list[Reference]) -> Iterator[Phrase]:
    """Reads the references afresh, for any whose meaning has changed although its words were right."""
    old, tongue = {section.id: section for section in before.walk()}, language(before)
    new = {section.id: section for section in after.walk()}
    was: dict[int, list[Reference]] = defaultdict(list)
    now: dict[int, list[Reference]] = defaultdict(list)
    for by_section, those in ((was, found), (now, references(after))):
        for reference in those:
            by_section[reference.section].append(reference)
    for section, current in now.items():
        if section not in old:
            # New wording goes in verbatim, though its author may have had the old numbers in mind.
            doubtful = [
                one
                for one in current
                if any(
                    target not in old or old[target].number != new[target].number for target in one.targets
                )
                and any(
                    number.label == article.number for number in one.numbers[:1] for article in old.values()
                )
            ]
        else:
            pairs = zip(was[section], current, strict=True) if len(was[section]) == len(current) else ()
            doubtful = [
                one for former, one in pairs if one.targets != former.targets and not former.range_end
            ]
        for reference in {one.text: one for one in doubtful if one.targets}.values():
            target = new[reference.targets[0]]
            yield Phrase(
                "structure-now-means",
                place=name(new[section], tongue),
                wording=reference.text,
                section=f"{target.number} {target.title}".strip(),
            )
