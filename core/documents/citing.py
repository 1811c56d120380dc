"""References in a text that two sides have changed, each by its own numbers."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from core.documents.diff import Step
from core.documents.readable import heading
from core.documents.references import Number, Reference, references
from core.documents.restructuring.naming import language, name
from core.documents.tree import Document, Section
from core.texts import Phrase

MOST_STALE = 10


class Citing:
    def __init__(self, document: Document) -> None:
        self._of: defaultdict[int, list[Reference]] = defaultdict(list)
        for reference in references(document):
            self._of[reference.section].append(reference)

    def without_numbers(self, part: Section) -> str:
        """Its head and body, less the numbers that it cites."""
        text = list(part.head + part.body)
        for one in (number for reference in self._of[part.id] for number in _numbers(reference)):
            text[one.start : one.end] = [""] * (one.end - one.start)
        return "".join(text)

    def only_follows(self, part: Section, step: Step, later: "Citing") -> bool:
        """Whether this change of the part merely keeps references pointing at what they did."""
        meant = {_ends(one) for one in later._of[part.id]}
        spans = {
            (max(one.start, step.start), min(one.end, step.end))
            for reference in self._of[part.id]
            if reference.targets and _ends(reference) in meant
            for one in _numbers(reference)
            if one.start < step.end and step.start < one.end
        }
        text, position, pattern = part.head + part.body, step.start, ""
        for start, end in sorted(spans):
            pattern, position = pattern + re.escape(text[position:start]) + r"[\w.()-]+", end
        return bool(spans and re.fullmatch(pattern + re.escape(text[position : step.end]), step.words))

    def left_behind(self, document: Document, later: Document) -> list[Phrase]:
        """References that `later` has unchanged, though their targets have other numbers or are gone.

        Word renumbers clauses by itself, but not the references to them.
        """
        old, new = ({part.id: part for part in one.walk()} for one in (document, later))
        now, found = Citing(later)._of, []
        for key, own in self._of.items():
            for reference in (one for one in own if one.targets):
                target = reference.targets[0]
                is_kept = any((one.text, one.cited) == (reference.text, reference.cited) for one in now[key])
                is_shifted = target not in new or new[target].number != old[target].number
                if is_kept and is_shifted and all(target not in one.targets for one in now[key]):
                    found.append(_stale(reference, name(new[key], language(later)), old, new))
        more = [Phrase("list-more", count=len(found) - MOST_STALE)] if found[MOST_STALE:] else []
        return found[:MOST_STALE] + more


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
    known = {(one.section, key) for one in references(base) for key in (one.cited, _ends(one)) if one.targets}
    old, new = ({section.id: section for section in version.walk()} for version in (guest, frame))
    if placed is not None:
        new = {key: new[own] for key, own in placed.items() if own in new}
    cited = {(one.section, one.cited) for one in references(frame)}
    for reference in references(guest):
        key, holder = reference.section, new.get(reference.section) or old[reference.section]
        if key not in written or (key, reference.cited) in known:
            continue
        if (key, _ends(reference)) in known and placed and (holder.id, reference.cited) not in cited:
            continue  # it has followed the frame's numbers instead
        for target in reference.targets[:1]:
            if target not in new or new[target].number != old[target].number:
                yield _stale(reference, name(holder, language(frame)), old, new)


def _stale(
    reference: Reference, place: str, old: Mapping[int, Section], new: Mapping[int, Section]
) -> Phrase:
    target = reference.targets[0]
    return Phrase(
        "merge-stale-reference" if target in new else "merge-lost-reference",
        place=place,
        text=reference.text,
        meant=heading(old[target]),
        now=new[target].number if target in new else "",
    )


def _ends(reference: Reference) -> tuple[int, ...]:
    return reference.targets[:1] + reference.targets[-1:]


def _numbers(reference: Reference) -> tuple[Number, ...]:
    return reference.numbers + reference.range_end
