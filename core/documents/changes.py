"""What differs between two versions, unit by unit. A unit is any section but a clause."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from core.documents.readable import heading, readable
from core.documents.tree import Document, Kind, Markup, Section


@dataclass(frozen=True)
class ClauseChange:
    """Of one clause's own words, or, with no number, of the unit's words before its first clause."""

    number: str
    old_text: str
    new_text: str
    moved_from: str = ""


@dataclass(frozen=True)
class Change:
    before: Section | None
    after: Section | None
    old_text: str  # as a reader sees it, below the heading
    new_text: str
    moved: bool = False
    by_clause: tuple[ClauseChange, ...] = ()  # where a unit with clauses was reworded

    @property
    def section(self) -> Section:
        section = self.after or self.before
        assert section is not None
        return section

    @property
    def only_renumbered(self) -> bool:
        if not (self.before and self.after) or self.moved or self.before.number == self.after.number:
            return False
        return _without_labels(self.before) == _without_labels(self.after)


def units(document: Document) -> dict[int, Section]:
    return {section.id: section for section in document.walk() if section.kind is not Kind.CLAUSE}


def clauses(unit: Section) -> tuple[Section, ...]:
    return tuple(child for child in unit.children if child.kind is Kind.CLAUSE)


def own_content(unit: Section | None) -> str:
    """A unit's text with its clauses, but without the units inside it."""
    return unit.body + "".join(clause.source for clause in clauses(unit)) if unit else ""


def changes(old: Document, new: Document) -> list[Change]:
    """In the order of the new version, with removed units where they stood."""
    before, after = units(old), units(new)
    moved = _moved(before, after)
    found = []
    for key in _in_order(before, after):
        was, now = before.get(key), after.get(key)
        if key in moved or _wording(was) != _wording(now):
            texts = readable(own_content(was), old.markup), readable(own_content(now), new.markup)
            found.append(Change(was, now, *texts, key in moved, _by_clause(was, old.markup, now, new.markup)))
    return found


def reworded(old: Document, new: Document) -> list[Change]:
    """The changes that a reader would notice: those of markup and white space are left out."""

    def noticed(change: Change) -> bool:
        if not (change.before and change.after) or change.moved:
            return True
        return (
            f"{heading(change.before)} {change.old_text}".split()
            != f"{heading(change.after)} {change.new_text}".split()
        )

    return list(filter(noticed, changes(old, new)))


def same_effect(first: tuple[Document, Document], second: tuple[Document, Document]) -> bool:
    """Whether two steps remove the same words and add the same words, whatever else differs around them."""
    return _effect(*first) == _effect(*second)


def _effect(old: Document, new: Document) -> tuple[Counter[str], Counter[str]]:
    before, after = (Counter(part.head + part.body for part in version.walk()) for version in (old, new))
    return before - after, after - before


def _by_clause(
    was: Section | None, old_markup: Markup, now: Section | None, new_markup: Markup
) -> tuple[ClauseChange, ...]:
    if not (was and now and clauses(was) and clauses(now)):
        return ()
    before, after = ({part.id: part for part in _parts(unit)} for unit in (was, now))
    moved, found = _moved(before, after), []

    def words(part: Section | None, markup: Markup) -> str:
        title = f"{part.title}. " if part and part.title and part.kind is Kind.CLAUSE else ""
        return title + readable(part.body, markup) if part else ""

    for key in _in_order(before, after):
        old, new, part = (
            words(before.get(key), old_markup),
            words(after.get(key), new_markup),
            after.get(key) or before[key],
        )
        if old != new or key in moved:
            number = part.number if part.kind is Kind.CLAUSE else ""
            found.append(ClauseChange(number, old, new, before[key].number if key in moved else ""))
    return tuple(found)


def _in_order(before: Collection[int], after: Collection[int]) -> list[int]:
    places: dict[int, float] = {key: place for place, key in enumerate(after)}
    last = -1.0
    for key in before:
        last = places.setdefault(key, last + 1 / (len(before) + 1))
    return sorted(places, key=places.__getitem__)


def _moved(before: Collection[int], after: Collection[int]) -> set[int]:
    """The fewest sections whose moving explains the new order."""
    old, new = [key for key in before if key in after], [key for key in after if key in before]
    return {new[step.dest_pos] for step in LCSseq.editops(old, new) if step.tag == "insert"}


def _parts(unit: Section) -> list[Section]:
    return [unit, *(part for clause in clauses(unit) for part in clause.walk())]


def _wording(unit: Section | None) -> str | None:
    # The white space at its end belongs to the gap before the next unit, which an insertion may widen.
    return (unit.head + own_content(unit)).rstrip() if unit else None


def _without_labels(unit: Section) -> list[tuple[str, str]]:
    return [(part.title, part.body.strip()) for part in _parts(unit)]
