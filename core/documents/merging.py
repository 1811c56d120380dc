"""Brings together what both sides did to one version."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, starmap

from core.documents.aligning import aligned
from core.documents.changes import Change, changes, clauses, own_content, parts, units
from core.documents.diff import Step, steps, with_steps
from core.documents.parsing import parse
from core.documents.readable import heading
from core.documents.references import references
from core.documents.restructuring.outcome import Outcome
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase, Refusal


def merged(base: Document, theirs: Document, ours: Document) -> Outcome:
    """Their changes on top of ours. Refused where both changed the same words, or both the structure."""
    untouched = base.sections == ours.sections
    result, warnings = (
        (replace(theirs, in_force=ours.in_force), []) if untouched else _combined(base, theirs, ours)
    )
    if ours.in_force and any(change.renumbered or not change.after for change in changes(ours, result)):
        warnings.append(Phrase("merge-in-force"))
    return Outcome(result, warnings=tuple(warnings))


def _combined(base: Document, theirs: Document, ours: Document) -> tuple[Document, list[Phrase]]:
    # The side that changed the structure gives the frame, and the other's wording is written into it.
    frame, guest = (ours, theirs) if _order(theirs) == _order(base) else (theirs, ours)
    if _order(guest) != _order(base) or frame.markup is not guest.markup:
        raise Refusal("merge-restructured")
    result, conflicts, changed = frame, [], changes(base, guest)
    for change in changed:
        host = units(frame).get(change.section.id)
        text = _both(change, host) if host else None
        if host is None or text is None:
            conflicts.append(heading(units(ours).get(change.section.id) or change.section))
        else:
            inner = tuple(child for child in units(result)[host.id].children if child.kind is not Kind.CLAUSE)
            result = result.replacing(replace(host, head="", body=text, children=inner))
    if conflicts:
        raise Refusal("merge-conflict", sections="; ".join(conflicts))
    written = {part.id for change in changed for part in parts(change.section)}
    warnings = list(stale_references(base, guest, frame, written))
    return aligned(ours, parse(result.source, result.markup, ours.title)), warnings


def _both(change: Change, host: Section) -> str | None:
    """The unit's source with both sides' changes; None if they touch."""
    assert change.before and change.after
    if host.number != change.before.number and _numbers(change.before) != _numbers(change.after):
        return None  # a clause added under the old number
    base, *sides = (unit.head + own_content(unit) for unit in (change.before, change.after, host))
    taken = sorted({step for side in sides for step in steps(base, side)})
    return None if any(starmap(Step.touches, pairwise(taken))) else with_steps(base, taken)


def stale_references(
    base: Document,
    guest: Document,
    frame: Document,
    written: Collection[int],
    placed: Mapping[int, int] | None = None,
) -> Iterator[Phrase]:
    """A reference that the guest wrote by its own numbers, where the frame has others.

    `placed` gives the frame's ids for the guest's, if they differ.
    """
    known = {(one.section, one.cited) for one in references(base)}
    old, new = ({section.id: section for section in version.walk()} for version in (guest, frame))
    if placed is not None:
        new = {key: new[own] for key, own in placed.items() if own in new}
    for reference in references(guest):
        # A part taken whole brings its old references too, which in the frame had followed.
        is_new = placed is not None or (reference.section, reference.cited) not in known
        if reference.section in written and is_new:
            for target in reference.targets[:1]:
                if target not in new or new[target].number != old[target].number:
                    now = new[target].number if target in new else "—"
                    yield Phrase(
                        "merge-stale-reference", text=reference.text, meant=heading(old[target]), now=now
                    )


def _order(document: Document) -> list[tuple[int, str]]:
    return [(unit.id, unit.number) for unit in units(document).values()]


def _numbers(unit: Section) -> list[str]:
    return [part.number for clause in clauses(unit) for part in clause.walk()]
