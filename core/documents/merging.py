"""Brings together what both sides did to one version."""

from dataclasses import replace
from itertools import pairwise, starmap

from core.documents.aligning import aligned
from core.documents.changes import Change, changes, clauses, differing, moved_parts, own_content, parts, units
from core.documents.citing import Citing, stale_references
from core.documents.diff import Step, steps, with_steps
from core.documents.parsing import parse
from core.documents.picking import Conflict, picked
from core.documents.readable import heading
from core.documents.restructuring.outcome import Outcome
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase, Refusal


def merged(base: Document, theirs: Document, ours: Document) -> Outcome:
    """Their changes on top of ours. Refused where both changed the same words."""
    if base.sections == ours.sections:
        result, warnings = replace(theirs, in_force=ours.in_force), list[Phrase]()
    elif _skeleton(base) in (_skeleton(theirs), _skeleton(ours)):
        result, warnings = _combined(base, theirs, ours)
    else:
        result, warnings = _woven(base, theirs, ours)
    warnings += Citing(ours).left_behind(ours, result)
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
        raise Conflict("merge-conflict", sections="; ".join(conflicts))
    written = {part.id for change in changed for part in parts(change.section)}
    warnings = list(stale_references(base, guest, frame, written))
    return aligned(ours, parse(result.source, result.markup, ours.title)), warnings


def _both(change: Change, host: Section) -> str | None:
    """The unit's source with both sides' changes; None if they touch."""
    assert change.before and change.after
    old, new = ((unit.number, _numbers(unit)) for unit in (change.before, change.after))
    if old != new and (host.number, _numbers(host)) not in (old, new):
        return None  # a clause added under numbers that the other side has changed
    base, *sides = (unit.head + own_content(unit) for unit in (change.before, change.after, host))
    taken = sorted({step for side in sides for step in steps(base, side)})
    return None if any(starmap(Step.touches, pairwise(taken))) else with_steps(base, taken)


def _woven(base: Document, theirs: Document, ours: Document) -> tuple[Document, list[Phrase]]:
    """Both have added or removed something, perhaps the same: some of their changes may have been taken."""
    if moved_parts(base, theirs) or theirs.markup is not ours.markup:
        return _combined(base, theirs, ours)
    try:
        outcome = picked(base, theirs, differing(base, theirs), onto=ours)
    except Conflict:
        raise
    except Refusal:  # a part of theirs does not fit in alone, but its whole unit may
        return _combined(base, theirs, ours)
    return outcome.document, list(outcome.warnings)


def _skeleton(document: Document) -> list[int]:
    return [part.id for part in document.walk()]


def _order(document: Document) -> list[tuple[int, str]]:
    return [(unit.id, unit.number) for unit in units(document).values()]


def _numbers(unit: Section) -> list[str]:
    return [part.number for clause in clauses(unit) for part in clause.walk()]
