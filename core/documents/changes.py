"""What differs between two versions, unit by unit. A unit is any section but a clause."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from core.documents.diff import word_diff
from core.documents.evident import evident, own_words, unlabelled, unseen
from core.documents.tree import Document, Kind, Markup, Section


@dataclass(frozen=True)
class ClauseChange:
    """Of one clause's own words, or, with no number, of the unit's words before its first clause."""

    number: str
    old_text: str
    new_text: str
    was: str = ""  # its old number, if it moved or was renumbered other than with its parent


@dataclass(frozen=True)
class Wording:
    """One side of a change, as a reader sees it."""

    head: str = ""  # without the label
    text: str = ""
    unseen: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Change:
    before: Section | None
    after: Section | None
    old: Wording
    new: Wording
    moved: bool
    by_clause: tuple[ClauseChange, ...] | None  # None unless the unit has clauses in both versions

    @property
    def section(self) -> Section:
        section = self.after or self.before
        assert section is not None
        return section

    @property
    def renumbered(self) -> bool:
        return bool(self.before and self.after and self.before.number != self.after.number)

    @property
    def substantive(self) -> bool:
        """More than a new number, markup or white space."""
        if not (self.before and self.after):
            return bool(self.section.head or self.old.text or self.new.text)
        if self.moved or self.new.unseen - self.old.unseen:
            return True
        reworded = (
            self.old.text.split() != self.new.text.split() if self.by_clause is None else self.by_clause
        )
        return bool(reworded) or self.old.head != self.new.head

    @property
    def only_renumbered(self) -> bool:
        return self.renumbered and not self.substantive


def units(document: Document) -> dict[int, Section]:
    return {section.id: section for section in document.walk() if section.kind is not Kind.CLAUSE}


def clauses(unit: Section) -> tuple[Section, ...]:
    return tuple(child for child in unit.children if child.kind is Kind.CLAUSE)


def parts(unit: Section) -> list[Section]:
    """The unit, then its clauses at every depth."""
    return [unit, *(part for clause in clauses(unit) for part in clause.walk())]


def own_content(unit: Section) -> str:
    """A unit's text with its clauses, but without the units inside it."""
    return unit.body + "".join(clause.source for clause in clauses(unit))


def changes(old: Document, new: Document) -> list[Change]:
    """In the order of the new version, with removed units where they stood."""
    before, after = units(old), units(new)
    old_parents, new_parents = _parents(before.values()), _parents(after.values())
    moved = _moved(before, after) | {
        key for key in old_parents.keys() & new_parents.keys() if old_parents[key] != new_parents[key]
    }
    found = []
    for key in _in_order(before, after):
        was, now = before.get(key), after.get(key)
        if key in moved or _source(was) != _source(now):
            sides = _wording(was, old.markup), _wording(now, new.markup)
            found.append(Change(was, now, *sides, key in moved, _by_clause(was, old.markup, now, new.markup)))
    return found


def reworded(old: Document, new: Document) -> list[Change]:
    """The changes that a reader would notice."""
    return [change for change in changes(old, new) if change.substantive or change.renumbered]


def differing(old: Document, new: Document) -> dict[int, Section]:
    """The units and clauses whose own words differ, or that only one has; as in `new`, if it has them."""
    before, after = ({part.id: part for part in version.walk()} for version in (old, new))

    def differs(was: Section | None, now: Section | None) -> bool:
        if not (was and now):
            return True
        sources = was.head + was.body, now.head + now.body
        return sources[0] != sources[1] and (
            own_words(was, old.markup).split() != own_words(now, new.markup).split()
            or not unseen(sources[1], new.markup) <= unseen(sources[0], old.markup)
        )

    keys = (key for key in _in_order(before, after) if differs(before.get(key), after.get(key)))
    return {key: after.get(key) or before[key] for key in keys}


def moved_parts(old: Document, new: Document) -> list[Section]:
    moved = _moved([part.id for part in old.walk()], [part.id for part in new.walk()])
    return [part for part in new.walk() if part.id in moved]


def same_effect(first: tuple[Document, Document], second: tuple[Document, Document]) -> bool:
    """Whether two steps remove the same words and add the same words, whatever else differs around them."""
    return _effect(*first) == _effect(*second)


def same_words_changed(first: tuple[Document, Document], second: tuple[Document, Document]) -> bool:
    """Like `same_effect`, but other words of the sections that they change may differ too."""
    return _word_effect(*first) == _word_effect(*second)


def _word_effect(old: Document, new: Document) -> Counter[tuple[int | None, str, str]]:
    before, after = ({part.id: part.head + part.body for part in one.walk()} for one in (old, new))
    return Counter(
        (key if key in before else None, piece.old, piece.new)
        for key in before | after
        if before.get(key) != after.get(key)
        for piece in word_diff(before.get(key, ""), after.get(key, ""))
        if not piece.same
    )


def _effect(old: Document, new: Document) -> tuple[Counter[str], Counter[str]]:
    before, after = (Counter(part.head + part.body for part in version.walk()) for version in (old, new))
    return before - after, after - before


def _wording(unit: Section | None, markup: Markup) -> Wording:
    if unit is None:
        return Wording()
    head, content = " ".join(evident(unit.head, markup).split()), own_content(unit)
    hidden = frozenset(unseen(unit.head + content, markup))
    return Wording(unlabelled(head) if unit.number else head, evident(content, markup), hidden)


def _by_clause(
    was: Section | None, old_markup: Markup, now: Section | None, new_markup: Markup
) -> tuple[ClauseChange, ...] | None:
    if not (was and now and clauses(was) and clauses(now)):
        return None
    before, after = ({part.id: part for part in parts(unit)} for unit in (was, now))
    moved, found = _moved(before, after), []

    def words(part: Section | None, markup: Markup) -> str:
        if part is None:
            return ""
        return own_words(part, markup) if part.kind is Kind.CLAUSE else evident(part.body, markup)

    for key in _in_order(before, after):
        old, new = before.get(key), after.get(key)
        part, texts = new or before[key], (words(old, old_markup), words(new, new_markup))
        is_clause = part.kind is Kind.CLAUSE
        shifted = is_clause and old and new and (key in moved or _last_step(old) != _last_step(new))
        if texts[0].split() != texts[1].split() or shifted or not (old and new):
            found.append(
                ClauseChange(part.number if is_clause else "", *texts, old.number if old and shifted else "")
            )
    return tuple(found)


def _last_step(clause: Section) -> tuple[int, list[str]]:
    steps = re.findall(r"\w+", clause.number)
    return len(steps), steps[-1:]


def _parents(sections: Collection[Section]) -> dict[int, int]:
    return {
        child.id: section.id
        for section in sections
        for child in section.children
        if child.kind is not Kind.CLAUSE
    }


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


def _source(unit: Section | None) -> tuple[str, str] | None:
    # The white space at its end belongs to the gap before the next unit, which an insertion may widen.
    return (unit.number, (unit.head + own_content(unit)).rstrip()) if unit else None
