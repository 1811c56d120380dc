"""Takes some of the other side's changes, and leaves the rest."""

import re
from collections.abc import Collection
from dataclasses import replace

from core.documents import restructuring
from core.documents.changes import differing, moved_parts
from core.documents.merging import stale_references
from core.documents.numbers import split_citation
from core.documents.parsing import with_content
from core.documents.restructuring.naming import language, listed, name
from core.documents.restructuring.outcome import Outcome
from core.documents.restructuring.surgery import gap, rebased, under_label_of, with_gap
from core.documents.tree import Document, Section
from core.texts import Phrase, Refusal

_BETWEEN = re.compile(r"\A[\s,;]*(?:(?:and|и)\s+)?", re.IGNORECASE)


def cited_changes(ours: Document, theirs: Document, words: str) -> set[int]:
    """The changed parts within the cited sections: by their numbers, or by ours for what they removed."""
    changed, kept = differing(ours, theirs), {part.id for part in theirs.walk()}
    chosen: set[int] = set()
    while words := _BETWEEN.sub("", words):
        (found, rest), (own, own_rest) = split_citation(theirs, words), split_citation(ours, words)
        rest = rest if found else own_rest
        cited = {one.id for one in found} | {one.id for one in own if one.id not in kept or not found}
        roots = [one for text in (ours, theirs) for one in text.walk() if one.id in cited]
        if not (inside := {part.id for root in roots for part in root.walk()} & changed.keys()):
            citation = words.removesuffix(rest).strip(" ,;") if cited else words.split()[0][:40]
            raise Refusal("merge-unchanged", cited=citation, places=listed(changed.values(), language(ours)))
        chosen, words = chosen | inside, rest
    return chosen


def picked(ours: Document, theirs: Document, chosen: Collection[int]) -> Outcome:
    """Ours with the chosen parts as they have them. Numbers and references follow, as in any edit."""
    own, their = ({part.id: part for part in text.walk()} for text in (ours, theirs))
    document, warnings, placed = ours, list[Phrase](), {key: key for key in own}
    parents = theirs.parents()
    for part in theirs.walk():
        parent = parents.get(part.id)
        if part.id in chosen and part.id not in own and (parent is None or parent.id in own):
            outcome = _added(document, part, parent, parent.children if parent else theirs.sections, placed)
            known = {one.id for one in document.walk()}
            fresh = (one.id for one in outcome.document.walk() if one.id not in known)
            placed |= zip((one.id for one in part.walk()), fresh, strict=False)
            document, warnings = outcome.document, [*warnings, *outcome.warnings]
    for part in ours.walk():
        if part.id in chosen and part.id not in their and document.get(part.id):
            if any(inner.id in their for inner in part.walk()):
                raise Refusal("merge-not-apart", section=name(part, language(ours)))
            outcome = restructuring.delete(document, section=part.id)
            document, warnings = outcome.document, [*warnings, *outcome.warnings]
    # Their wording comes last: its references are already by their numbers, and must not follow again.
    for key in own.keys() & their.keys() & set(chosen):
        current = document.present(key)
        worded, bare = under_label_of(current, their[key]), replace(current, children=())
        worded = with_gap(replace(worded, children=()), gap(bare)) if gap(bare) else worded
        document = document.replacing(replace(worded, children=current.children))
    warnings += stale_references(ours, theirs, document, chosen, placed)
    if moved := moved_parts(ours, theirs):
        warnings.append(Phrase("merge-moves-left", places=listed(moved, language(ours))))
    return Outcome(document, warnings=tuple(warnings))


def _added(
    document: Document,
    new: Section,
    parent: Section | None,
    siblings: tuple[Section, ...],
    placed: dict[int, int],
) -> Outcome:
    """After the nearest sibling above it that we have, or else before the nearest below."""
    place = siblings.index(new)
    beside = [(one, False) for one in reversed(siblings[:place])] + [(one, True) for one in siblings[place:]]
    for anchor, before in beside:
        if anchor.id in placed and anchor.kind is new.kind and new.head:
            return _beside(document, new, placed[anchor.id], before)
    if parent and not (own := document.present(parent.id)).children:
        first = rebased(replace(parent, children=(new,)), own.number).children[0]
        content = with_gap(replace(parent, head="", body=own.body, children=(first,)), gap(own)).content
        if len((divided := with_content(document, own, content)).children) == 1:
            return Outcome(document.replacing(divided))
    raise Refusal("merge-not-apart", section=name(new, language(document)))


def _beside(document: Document, new: Section, anchor: int, before: bool) -> Outcome:
    def inserted(text: str) -> Outcome:
        return restructuring.insert(
            document, anchor=anchor, before=before, title=new.title, text=text, verbatim=True
        )

    if not new.children:
        return inserted(new.body)
    number = restructuring.vacancy(document, anchor=anchor, before=before, title=new.title)[1].number
    return inserted(rebased(new, number).content)
